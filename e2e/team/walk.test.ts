import { setTimeout as sleep } from 'node:timers/promises';
import { buildClientSchema, type GraphQLSchema, getIntrospectionQuery } from 'graphql';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { withValueAt } from '../../common/field.ts';
import { authoredPart, type KubeObject, kindIdOf, LAST_APPLIED_ANNOTATION, refOf } from '../../common/object.ts';
import { MASK } from '../../server/model/secrets/secrets.ts';
import { objectsOf } from '../../server/model/testing.ts';
import { readPaths } from '../../server/stores/folder/read-paths.ts';
import { eventually } from '../cluster/connect.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, type Server } from '../support/signalbox.ts';
import { subscribe } from '../support/subscription.ts';
import { installChart } from './chart.ts';
import { type Aim, graphqlProbes, type Probe, restProbes } from './walk.ts';

const MARKER = 'planted-marker';
const PASSWORD = 'planted-password';

/** Several users with the same rights, as one would spend most of the test waiting for the rate limit. */
const TEAM = { dana: ['shop'], kim: ['shop'], lee: ['shop'], max: ['shop'] };
const ADMINS = { ada: ['system:masters'], bo: ['system:masters'], cy: ['system:masters'] };

/** A BGP password in each place where one can be. */
const passwordsIn = (where: string) =>
  objectsOf(`
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: peers
  namespace: ${where}
  annotations: {${LAST_APPLIED_ANNOTATION}: '{"password": "${PASSWORD}"}'}
spec:
  raw: {rawConfig: "router bgp 64512\\n neighbor 10.9.0.3 password ${PASSWORD}"}
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - {address: 10.9.0.1, asn: 1, password: ${PASSWORD}}
          - {address: 10.9.0.2, asn: 1, passwordSecret: {name: peers}}
---
{apiVersion: v1, kind: Secret, metadata: {name: peers, namespace: ${where}}, type: kubernetes.io/basic-auth,
  stringData: {password: ${PASSWORD}}}`);

const EVENTS = objectsOf(`
{apiVersion: eventing.knative.dev/v1, kind: Broker, metadata: {name: web, namespace: shop}, spec: {}}
---
{apiVersion: eventing.knative.dev/v1, kind: Trigger, metadata: {name: web, namespace: shop},
  spec: {broker: web, subscriber: {ref: {apiVersion: v1, kind: Service, name: cart}}}}
---
{apiVersion: sources.knative.dev/v1, kind: PingSource, metadata: {name: web, namespace: shop},
  spec: {schedule: '0 0 1 1 *', sink: {ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: web}}}}`);

/** For the fields and routes that want another object than the Service `web`. */
const pointing = (owners: string[], ref: object): Aim =>
  Object.fromEntries(
    owners.flatMap((owner) => Object.entries(ref).map(([name, value]) => [`${owner}.${name}`, value])),
  );

const yaml = (...objects: object[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');

function aimAt(where: string, changeId: string): Aim {
  const design = {
    apiVersion: 'signalbox.dev/v1alpha1',
    kind: 'RouteDesign',
    metadata: { name: 'trial', namespace: where },
    spec: {
      target: 'istio',
      hosts: ['api.example.com'],
      gateways: ['istio-system/public'],
      rules: [{ to: [{ service: 'web', port: 80 }] }],
    },
  };
  return {
    ...{ namespace: where, name: 'web', apiVersion: 'v1', kind: 'Service', id: changeId, view: {} },
    ...{ url: 'http://api.example.com/', host: 'api.example.com', selector: 'app', target: 'istio', percent: 100 },
    ...{ node: 'node-a1', peer: '10.9.0.1', prefix: '10.0.0.0/8', domain: 'trial.example.com' },
    manifests: yaml(design, service('checkout', where, { selector: { app: 'web' } })),
    ...pointing(['design', 'convert', 'routes/convert'], {
      apiVersion: 'networking.istio.io/v1',
      kind: 'VirtualService',
      name: 'api',
    }),
    ...pointing(['dnsPod', 'dns/pod'], { apiVersion: 'apps/v1', kind: 'Deployment' }),
    ...pointing(['eventKind', 'eventSource', 'eventTrace', 'events/source', 'events/trace'], {
      apiVersion: 'sources.knative.dev/v1',
      kind: 'PingSource',
    }),
    ...pointing(['eventRelay'], { apiVersion: 'eventing.knative.dev/v1', kind: 'Trigger' }),
    ...{ request: {}, 'routes/convert.object': {}, 'bgp/diff.other': 'node-b1' },
    gatewayClass: 'envoy',
    'node.name': 'node-a1',
    'form.manifest': 'spec: {}',
    'bgp/form.configuration': 'spec: {}',
    'knativeService.name': 'search',
    'workloadVertex.id': `Service/${where}/web`,
    'curlRequest.line': 'curl http://api.example.com/',
  };
}

/** The draft deletes the objects, so that a plan shows all that they hold. */
const aimAtPasswords = (where: string, changeId: string): Aim[] =>
  passwordsIn(where).map((object) => ({
    ...aimAt(where, changeId),
    ...refOf(object),
    ...{ manifests: '', 'plan.deletions': [], 'plan/download.deletions': [], 'objects.kind': kindIdOf(object) },
  }));

describe.skipIf(lacks('every field and route', 'helm', ...CONTROL_PLANE))('every GraphQL field and REST route', () => {
  let plane: ControlPlane;
  let server: Server;
  let schema: GraphQLSchema;
  let openApi: Parameters<typeof restProbes>[0];
  let example: KubeObject[];
  const as = (user: string) => ({ authorization: `Bearer ${plane.tokenOf(user)}` });
  const probesFor = (...aims: Aim[]) =>
    aims.flatMap((aim) => [...graphqlProbes(schema, aim).probes, ...restProbes(openApi, aim)]);

  async function send({ path, body }: Pick<Probe, 'path' | 'body'>, headers: object) {
    for (;;) {
      const answer = await server.post(path, body, headers);
      const text = await answer.text();
      if (answer.status !== 429) return { status: answer.status, text };
      await sleep(1000 * Number(answer.headers.get('retry-after')));
    }
  }

  async function walk(probes: Probe[], logins: object[]) {
    const answers: { name: string; status: number; text: string }[] = [];
    await Promise.all(
      logins.map(async (headers, turn) => {
        for (const [index, probe] of probes.entries()) {
          if (index % logins.length === turn) answers[index] = { name: probe.name, ...(await send(probe, headers)) };
        }
      }),
    );
    return answers;
  }

  const holding = (answers: { name: string; text: string }[], ...secrets: string[]) =>
    answers.filter(({ text }) => secrets.some((secret) => text.includes(secret))).map(({ name }) => name);

  /** With status and owners, which the API server would not take along with the object. */
  async function store(objects: readonly KubeObject[]) {
    const uids = new Map<string, string | undefined>();
    for (const object of objects) {
      const [stored] = await plane.apply([
        withValueAt(authoredPart(object), ['metadata', 'ownerReferences'], undefined),
      ]);
      uids.set(`${object.kind}/${object.metadata.name}`, stored?.metadata.uid);
    }
    for (const { status, ...object } of objects) {
      const ownerReferences = object.metadata.ownerReferences?.map((owner) => ({
        ...owner,
        uid: uids.get(`${owner.kind}/${owner.name}`) ?? 'gone',
      }));
      if (ownerReferences) await plane.patch(refOf(object), { metadata: { ownerReferences } });
      if (status) await plane.setStatus(refOf(object), status);
    }
  }

  async function applyAs(user: string, draft: object): Promise<string> {
    const plan = await (await server.post('/api/v1/plan', draft, as(user))).json();
    const applied = await (
      await server.post('/api/v1/apply', { ...draft, planId: plan.id, force: true }, as(user))
    ).json();
    expect(applied).toHaveProperty('changeId');
    return applied.changeId;
  }

  const isSeen = (user: string, where: string) =>
    eventually(async () => {
      const query = `{ state { objects(kind: "Service", namespace: "${where}") { items { ref { name } } } } }`;
      expect((await send({ path: '/graphql', body: { query } }, as(user))).text).toContain('applied');
    });

  let ownChange: string;
  beforeAll(async () => {
    const crds = [
      'knative-serving',
      'knative-eventing',
      'istio',
      'gateway-api',
      'frr-k8s',
      'metallb',
      'oam/runtime-v1alpha2',
    ] as const;
    plane = await startControlPlane({ crds: [...crds], users: { ...TEAM, ...ADMINS } });
    const { snapshot } = await readPaths([EXAMPLE], {});
    const served = async (object: KubeObject) =>
      plane.pathOf(refOf(object)).then(
        () => [object],
        () => [],
      );
    example = (
      await Promise.all(
        snapshot
          .kinds()
          .flatMap((kind) => snapshot.list(kind))
          .map(served),
      )
    ).flat();
    example.push(...EVENTS);
    await plane.apply([
      namespace('shop'),
      ...grant({ name: 'dana', namespace: 'shop', subject: { kind: 'Group', name: 'shop' }, verbs: ['*'] }),
    ]);
    await store(example.filter(({ metadata }) => metadata.namespace === 'shop'));
    await plane.apply([...passwordsIn('shop'), namespace('frr-k8s-system')]);
    server = await (await installChart(plane, { bgp: { secretsNamespace: 'frr-k8s-system' } })).startReplica();
    const introspection = await send({ path: '/graphql', body: { query: getIntrospectionQuery() } }, as('dana'));
    schema = buildClientSchema(JSON.parse(introspection.text).data);
    openApi = await (await fetch(`${server.url}/api/v1/openapi.json`, { headers: as('dana') })).json();
    ownChange = await applyAs('dana', { manifests: JSON.stringify(service('applied', 'shop')) });
    await isSeen('dana', 'shop');
  });
  afterAll(async () => {
    await server?.stop();
    await plane?.stop();
  });

  it('is reached by the walk', async () => {
    expect(graphqlProbes(schema, aimAt('shop', ownChange)).unreached).toEqual(['Subscription']);
    expect(Object.keys(schema.getSubscriptionType()?.getFields() ?? {})).toEqual(['changes']);
  });

  it('is refused without a login', async () => {
    const answers = await walk(probesFor(aimAt('shop', ownChange)), [{}]);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([401]));
    expect((await subscribe(server.url)).status).toBe(401);
  });

  /** The rest of the example, a copy of the shop in `vault` that claims the same hosts, and a change in the history. */
  async function fillRestOfCluster(): Promise<string> {
    const marked = (object: KubeObject) => withValueAt(object, ['metadata', 'labels', MARKER], 'yes');
    const isInShop = ({ metadata }: KubeObject) => metadata.namespace === 'shop';
    const copies = example.filter(isInShop).map((object): KubeObject => {
      const text = JSON.stringify(withValueAt(object, ['spec', 'clusterIP'], undefined));
      return JSON.parse(text.replace(/\bshop\b/g, 'vault').replaceAll('cart', MARKER));
    });
    await plane.apply([namespace('vault'), ...example.filter(({ kind }) => kind === 'Namespace').map(authoredPart)]);
    await store([...example.filter((object) => !isInShop(object)), ...copies].map(marked));
    const [peers] = (await plane.apply(passwordsIn('frr-k8s-system'))) as [KubeObject];
    const manifests = yaml(marked(service('applied', 'vault')), marked(authoredPart(peers)));
    const changeId = await applyAs('admin', { manifests });
    await isSeen('admin', 'vault');
    return changeId;
  }

  it('answers a user with one namespace alike, whatever the rest of the cluster holds, and with no password', async () => {
    const [team, admins] = [Object.keys(TEAM).map(as), Object.keys(ADMINS).map(as)];
    const probes = probesFor(aimAt('shop', ownChange), aimAt('vault', ownChange));
    const before = await walk(probes, team);
    expect(holding(before, 'GRAPHQL_VALIDATION_FAILED', 'Invalid input', '"INTERNAL"')).toEqual([]);

    const hiddenChange = await fillRestOfCluster();
    const after = await walk(probes, team);
    expect(after).toEqual(before);

    const passwords = [PASSWORD, btoa(PASSWORD).slice(0, 20)];
    const atOwnPasswords = await walk(probesFor(...aimAtPasswords('shop', hiddenChange).slice(0, 1)), team);
    expect(holding([...after, ...atOwnPasswords], MARKER, ...passwords)).toEqual([]);

    // The same walk does find the marker where it is allowed to, but never a password.
    const aims = [aimAt('vault', hiddenChange), ...aimAtPasswords('frr-k8s-system', hiddenChange)];
    const asAdmin = await walk(probesFor(...aims), admins);
    const [withMarker, withMask] = [holding(asAdmin, MARKER), holding(asAdmin, MASK)];
    expect(withMarker).toEqual(expect.arrayContaining(['State.object', '/api/v1/workloads', '/api/v1/history/change']));
    expect(withMask).toEqual(expect.arrayContaining(['State.object', '/api/v1/bgp/nodes', '/api/v1/plan']));
    expect(holding(asAdmin, '"INTERNAL"', ...passwords)).toEqual([]);
    expect(passwords.filter((password) => server.output().includes(password))).toEqual([]);
  }, 400_000);
});
