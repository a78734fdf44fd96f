import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { KubeObject } from '../../common/object.ts';
import { adapterOf } from '../../server/features/events/adapter.ts';
import { type Access, grantsOf, mayAccess } from '../../server/features/events/rbac/grants.ts';
import { confinementOf, rightsOf } from '../../server/features/events/safety.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';

const RBAC = 'rbac.authorization.k8s.io';
const NAMESPACES = ['north', 'south'];
const ACCOUNTS = NAMESPACES.flatMap((namespace) => ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => ({ namespace, name })));
const ROLES = ['r0', 'r1', 'r2', 'r3', 'r4'];

const some = (...values: string[]) => fc.subarray(values, { minLength: 1, maxLength: 2 });
const rule = fc.record({
  verbs: some('get', 'list', 'watch', 'create', '*'),
  apiGroups: some('', 'apps', '*'),
  resources: some('pods', 'secrets', 'deployments', 'pods/log', '*'),
  resourceNames: fc.constantFrom([], [], [], ['one']),
});
const account = fc.constantFrom(...ACCOUNTS);
const subject = fc.oneof(
  { weight: 8, arbitrary: account.map((named) => ({ kind: 'ServiceAccount', ...named })) },
  {
    weight: 3,
    arbitrary: account.map(({ namespace, name }) => ({
      kind: 'User',
      name: `system:serviceaccount:${namespace}:${name}`,
    })),
  },
  { weight: 1, arbitrary: account.map(({ name }) => ({ kind: 'User', name })) },
  {
    weight: 1,
    arbitrary: account.map(({ namespace }) => ({ kind: 'Group', name: `system:serviceaccounts:${namespace}` })),
  },
);
const binding = fc.record({
  namespace: fc.constantFrom(...NAMESPACES, ...NAMESPACES, undefined),
  role: fc.constantFrom(...ROLES),
  ofClusterRole: fc.boolean(),
  subjects: fc.array(subject, { minLength: 1, maxLength: 2 }),
  leavesNamespaceOut: fc.boolean(),
});
const question = fc.record({
  account,
  withGroups: fc.boolean(),
  verb: fc.constantFrom('get', 'list', 'watch', 'create'),
  apiGroup: fc.constantFrom('', 'apps'),
  resource: fc.constantFrom('pods', 'secrets', 'deployments', 'events'),
  namespace: fc.constantFrom(...NAMESPACES, undefined),
});

const rbacObject = (kind: string, namespace: string | undefined, name: string, content: object): KubeObject => ({
  apiVersion: `${RBAC}/v1`,
  kind: namespace ? kind : `Cluster${kind}`,
  metadata: { name, namespace },
  ...content,
});

function randomRbac(seed: number): KubeObject[] {
  const rules = fc.sample(fc.array(rule, { minLength: 1, maxLength: 3 }), { seed, numRuns: ROLES.length * 3 });
  const roles = [...NAMESPACES, undefined].flatMap((namespace) =>
    ROLES.map((name) => rbacObject('Role', namespace, name, { rules: rules.pop() })),
  );
  const bindings = fc.sample(binding, { seed, numRuns: 30 }).map(({ namespace, role, ...chosen }, index) =>
    rbacObject('RoleBinding', namespace, `b${index}`, {
      roleRef: { apiGroup: RBAC, kind: chosen.ofClusterRole || !namespace ? 'ClusterRole' : 'Role', name: role },
      subjects: chosen.subjects.map((each) =>
        namespace && chosen.leavesNamespaceOut ? { ...each, namespace: undefined } : each,
      ),
    }),
  );
  return [...roles, ...bindings];
}

describe.skipIf(lacks('event source safety', ...CONTROL_PLANE))('against a real API server', () => {
  let plane: ControlPlane;
  const namespace = (name: string, labels = {}) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name, labels },
  });
  beforeAll(async () => {
    plane = await startControlPlane({ apiServerFlags: ['--allow-privileged'] });
    await plane.apply(NAMESPACES.map((name) => namespace(name)));
  });
  afterAll(() => plane?.stop());

  async function review(who: { namespace: string; name: string }, { apiGroup, ...access }: Access, withGroups = false) {
    const groups = withGroups ? ['system:serviceaccounts', `system:serviceaccounts:${who.namespace}`] : [];
    const spec = {
      user: `system:serviceaccount:${who.namespace}:${who.name}`,
      groups,
      resourceAttributes: { ...access, group: apiGroup },
    };
    const { body } = await plane.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', {
      body: { spec },
    });
    return body.status.allowed ? 'YES' : 'NO';
  }

  /** The authorizer has a cache for each kind. Once it honours a last object of each, it has seen all before them. */
  async function store(objects: readonly KubeObject[], mark: string) {
    const who = { namespace: 'north', name: mark };
    const marks = ['north', undefined].flatMap((scope) => [
      rbacObject('Role', scope, mark, { rules: [{ verbs: ['get'], apiGroups: [''], resources: [`${scope}`] }] }),
      rbacObject('RoleBinding', scope, mark, {
        roleRef: { apiGroup: RBAC, kind: scope ? 'Role' : 'ClusterRole', name: mark },
        subjects: [{ kind: 'ServiceAccount', ...who }],
      }),
    ]);
    await plane.apply([...objects, ...marks]);
    for (const scope of ['north', undefined]) {
      const access = { verb: 'get', apiGroup: '', resource: `${scope}`, namespace: scope };
      await expect.poll(() => review(who, access), { timeout: 60_000 }).toBe('YES');
    }
  }

  test('our answers are those of SubjectAccessReview, with and without groups', async () => {
    const objects = randomRbac(8);
    await store(objects, 'random');
    const snapshot = Snapshot.of(objects);
    const answers: string[] = [];
    for (const { account, withGroups, ...access } of fc.sample(question, { seed: 8, numRuns: 400 })) {
      const grants = grantsOf(snapshot, account.namespace, account.name).filter(({ group }) => withGroups || !group);
      answers.push(await review(account, access, withGroups));
      expect(mayAccess(snapshot, grants, access), JSON.stringify({ account, withGroups, access })).toBe(answers.at(-1));
    }
    for (const answer of ['YES', 'NO']) expect(answers.filter((each) => each === answer).length).toBeGreaterThan(40);
  });

  test('the least Role grants what a source needs, and no more', async () => {
    const who = { namespace: 'north', name: 'watcher' };
    const resources = [
      { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy' },
      { apiVersion: 'v1', kind: 'Node' },
    ];
    const source = {
      apiVersion: 'sources.knative.dev/v1',
      kind: 'ApiServerSource',
      metadata: who,
      spec: { serviceAccountName: 'watcher', resources },
    };
    const snapshot = Snapshot.of([source]);
    await store(rightsOf(snapshot, source, adapterOf(snapshot, source)).accounts[0]?.leastRole?.objects ?? [], 'least');
    const policies = { verb: 'watch', apiGroup: 'networking.k8s.io', resource: 'networkpolicies', namespace: 'north' };
    expect(await review(who, policies)).toBe('YES');
    expect(await review(who, { verb: 'list', apiGroup: '', resource: 'nodes', namespace: undefined })).toBe('YES');
    expect(await review(who, { ...policies, namespace: 'south' })).toBe('NO');
    expect(await review(who, { ...policies, verb: 'delete' })).toBe('NO');
  });

  test('a template meets the standard under which Pod Security admission lets it in', async () => {
    const levels = ['restricted', 'baseline'];
    await plane.apply(levels.map((level) => namespace(level, { 'pod-security.kubernetes.io/enforce': level })));
    const strict = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
    const confined = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
    const inContext = (changes: object) => [{}, { securityContext: { ...strict, ...changes } }];
    const variants = [
      [{}, {}],
      [{}, { securityContext: {} }],
      [{ securityContext: {} }, {}],
      ...['hostNetwork', 'hostPID', 'hostIPC'].map((key) => [{ [key]: true }, {}]),
      ...[{ hostPath: { path: '/' } }, { nfs: { server: 'nas', path: '/' } }, { emptyDir: {} }].map((volume) => [
        { volumes: [{ name: 'v', ...volume }] },
        {},
      ]),
      ...['net.ipv4.tcp_syncookies', 'kernel.msgmax'].map((name) => [
        { securityContext: { ...confined, sysctls: [{ name, value: '1' }] } },
        {},
      ]),
      [{}, { ports: [{ containerPort: 80, hostPort: 80 }] }],
      [{}, { livenessProbe: { tcpSocket: { host: 'other.test', port: 80 } } }],
      [{}, { securityContext: { privileged: true } }],
      ...['NET_BIND_SERVICE', 'CHOWN', 'NET_ADMIN'].map((added) =>
        inContext({ capabilities: { drop: ['ALL'], add: [added] } }),
      ),
      ...[
        { runAsUser: 0 },
        { runAsNonRoot: false },
        { seccompProfile: { type: 'Unconfined' } },
        { seLinuxOptions: { type: 'spc_t' } },
      ].map(inContext),
    ];
    for (const [pod, container] of variants) {
      const spec = {
        securityContext: confined,
        containers: [{ name: 'main', image: 'app', securityContext: strict, ...container }],
        ...pod,
      };
      const body = { metadata: { name: 'tried' }, spec };
      const admitted = [];
      for (const level of levels) {
        const { status } = await plane.request('POST', `/api/v1/namespaces/${level}/pods?dryRun=All`, { body });
        expect([201, 403]).toContain(status);
        if (status === 201) admitted.push(level);
      }
      const source = {
        apiVersion: 'sources.knative.dev/v1',
        kind: 'ContainerSource',
        metadata: body.metadata,
        spec: { template: { spec } },
      };
      const { level } = confinementOf(source, adapterOf(Snapshot.empty, source));
      expect(level?.toLowerCase(), JSON.stringify(spec)).toBe(admitted[0] ?? 'privileged');
    }
  });
});
