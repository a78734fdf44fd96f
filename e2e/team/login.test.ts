import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { refOf } from '../../common/object.ts';
import { WATCHED_KINDS } from '../../server/features/index.ts';
import { eventually } from '../cluster/connect.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { type Server, signalbox, tempFolder } from '../support/signalbox.ts';
import { subscribe } from '../support/subscription.ts';
import { installChart, podTemplateIn, RELEASE_NAMESPACE, renderChart, tokenOfAccount } from './chart.ts';

const KEY = { SIGNALBOX_SESSION_KEY: 'k'.repeat(32) };
const SERVICES = `{ state { objects(kind: "Service") { items { ref { namespace name } } }
  own: coverage(kind: "Pod", namespace: "team") other: coverage(kind: "Pod", namespace: "other") } }`;

it.each([
  [['--host', '0.0.0.0', '--dir', tempFolder()], {}, 'Add --login'],
  [['--login'], {}, 'needs $SIGNALBOX_SESSION_KEY'],
  [['--login'], { SIGNALBOX_SESSION_KEY: 'short' }, 'at least 32'],
  [['--login'], KEY, 'No cluster was found'],
  [['--login', '--dir', tempFolder()], KEY, 'cannot be used with'],
  [['--login', '--share', 'Secret/a/b'], KEY, 'Secrets never are'],
  [['--impersonate'], {}, '--impersonate needs --oidc-issuer'],
])('refuses to serve with %j', (args, env, message) => {
  const { status, stderr } = signalbox(['serve', ...args], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe.skipIf(lacks('login', 'helm', ...CONTROL_PLANE))("two replicas under the chart's service account", () => {
  let plane: ControlPlane;
  let chart: Awaited<ReturnType<typeof installChart>>;
  let one: Server;
  let two: Server;
  const as = (user: string) => ({ authorization: `Bearer ${plane.tokenOf(user)}` });
  const ask = async (server: Server, headers: object, query = SERVICES) =>
    (await server.post('/graphql', { query }, headers)).json();
  const namespacesIn = ({ data }: { data: { state: { objects: { items: { ref: { namespace: string } }[] } } } }) => [
    ...new Set(data.state.objects.items.map(({ ref }) => ref.namespace)),
  ];
  async function apply(server: Server, headers: object, object: object) {
    const draft = { manifests: JSON.stringify(object) };
    const plan = await (await server.post('/api/v1/plan', draft, headers)).json();
    return { plan, applied: await server.post('/api/v1/apply', { ...draft, planId: plan.id }, headers) };
  }

  beforeAll(async () => {
    plane = await startControlPlane({ users: { dana: [], lee: ['readers'], kim: [], max: [], eve: [] } });
    const custom = WATCHED_KINDS.filter(
      (kind) =>
        /\.(app|aws|dev|io|com|org|us)$/.test(kind) && !/(?<!(gateway|policy)\.networking)\.k8s\.io$/.test(kind),
    );
    await plane.installCrds(custom.map((id) => smallCrd(id.slice(id.indexOf('.') + 1), `${id.split('.')[0]}`, ['v1'])));
    await plane.apply([
      ...['team', 'other'].map(namespace),
      ...['team', 'other'].map((name) => service('web', name)),
      ...['public', 'private'].map((name) => ({
        apiVersion: 'networking.istio.io/v1',
        kind: 'Gateway',
        metadata: { name, namespace: 'other' },
      })),
      ...grant({ name: 'dana', namespace: 'team', subject: { kind: 'User', name: 'dana' }, verbs: ['*'] }),
      ...grant({
        name: 'read',
        namespace: 'other',
        subject: { kind: 'Group', name: 'readers' },
        verbs: ['get', 'list'],
      }),
    ]);
    chart = await installChart(plane, { share: ['Gateway.networking.istio.io/other/public'] });
    [one, two] = await Promise.all([chart.startReplica(), chart.startReplica()]);
  });
  afterAll(async () => {
    await Promise.all([one?.stop(), two?.stop()]);
    await plane?.stop();
  });

  it('reads every kind that Signalbox knows, but no Secret, and may write nothing', async () => {
    const { data } = await ask(one, as('admin'), '{ source { phase kinds { kind coverage } } }');
    expect(data.source.phase).toBe('LIVE');
    const unread = data.source.kinds.filter(({ coverage }: { coverage: string }) => coverage !== 'READ');
    expect(unread).toEqual([{ kind: 'Secret', coverage: 'NOT_READ' }]);
    const { token } = chart;
    const secrets = await plane.request('GET', '/api/v1/namespaces/team/secrets', { token });
    const write = await plane.request('POST', '/api/v1/namespaces/team/services', {
      token,
      body: service('a', 'team'),
    });
    expect([secrets.status, write.status]).toEqual([403, 403]);
    expect(JSON.stringify(renderChart())).not.toContain('impersonate');
  });

  it('has a pod that the restricted Pod Security Standard admits', async () => {
    const metadata = { name: RELEASE_NAMESPACE, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
    await plane.apply([{ ...namespace(RELEASE_NAMESPACE), metadata }]);
    const spec = podTemplateIn(renderChart()).at('spec').value;
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'trial', namespace: RELEASE_NAMESPACE }, spec };
    expect(await plane.apply([pod], { dryRun: true })).toHaveLength(1);
  });

  it('shows each user their own namespaces, where forbidden is not empty, and what is shared', async () => {
    const [dana, lee, kim] = await Promise.all(['dana', 'lee', 'kim'].map((user) => ask(one, as(user))));
    expect([dana, lee, kim].map(namespacesIn)).toEqual([['team'], ['other'], []]);
    expect(dana.data.state).toMatchObject({ own: 'READ', other: 'FORBIDDEN' });
    const gateways = await ask(
      one,
      as('dana'),
      '{ state { objects(kind: "Gateway.networking.istio.io") { items { ref { name } } } } }',
    );
    expect(gateways.data.state.objects.items).toEqual([{ ref: { name: 'public' } }]);
  });

  it('gives users who have the same rights one Snapshot, until the rights of one change', async () => {
    const revisionFor = async (user: string) =>
      (await ask(one, as(user), '{ source { revision } }')).data.source.revision;
    const [eve, kim, dana] = await Promise.all(['eve', 'kim', 'dana'].map(revisionFor));
    expect(eve).toBe(kim);
    expect(eve).not.toBe(dana);

    await plane.apply(
      grant({ name: 'eve', namespace: 'other', subject: { kind: 'User', name: 'eve' }, verbs: ['list'] }),
    );
    await eventually(async () => expect(namespacesIn(await ask(one, as('eve')))).toEqual(['other']));
    expect(namespacesIn(await ask(one, as('kim')))).toEqual([]);
    expect(await revisionFor('kim')).toBe(kim);
  });

  it('serves one session from both, in a cookie that tells nothing and cannot be altered', async () => {
    const login = await one.post('/auth/token', { token: plane.tokenOf('dana') });
    const [setCookie = ''] = login.headers.getSetCookie();
    const cookie = `${setCookie.split(';')[0]}`;
    expect(setCookie).toMatch(/HttpOnly.*SameSite=Lax/);
    expect(
      cookie
        .split('.')
        .map((part) => Buffer.from(part, 'base64url'))
        .join(),
    ).not.toContain(plane.tokenOf('dana'));
    expect(namespacesIn(await ask(two, { cookie }))).toEqual(['team']);

    const status = async (server: Server, headers: object) => (await server.post('/api/v1/check', {}, headers)).status;
    expect(await status(two, { cookie, origin: two.url })).toBe(200);
    expect(await status(two, { cookie, origin: one.url })).toBe(403);
    expect(await status(two, { cookie: `${cookie.slice(0, -8)}AAAAAAAA` })).toBe(401);
    const rekeyed = await chart.startReplica([], KEY);
    onTestFinished(() => rekeyed.stop());
    expect(await status(rekeyed, { cookie })).toBe(401);
  });

  it('writes as the user, with an audit line and a history that both replicas share', async () => {
    const { applied } = await apply(one, as('dana'), service('made', 'team'));
    expect(applied.status).toBe(200);
    const line = one
      .output()
      .split('\n')
      .find((each) => each.includes('"audit"'));
    expect(JSON.parse(`${line}`)).toMatchObject({
      user: 'dana',
      action: 'CREATE',
      object: { name: 'made' },
      outcome: 'WRITTEN',
    });
    const { changeId } = await applied.json();
    const history = async (user: string) => (await two.post('/api/v1/history', {}, as(user))).text();
    expect(await history('dana')).toContain(changeId);
    expect(await history('lee')).not.toContain(changeId);

    const refused = await apply(one, as('lee'), service('made', 'other'));
    expect(refused.plan.changes).toMatchObject([{ verdict: 'UNVERIFIED' }]);
    expect(JSON.stringify(refused.plan.warnings)).toMatch(/may not/);
    expect(refused.applied.status).toBe(403);
    expect(await plane.get(refOf(service('made', 'other')))).toBeUndefined();
  });

  it('writes nothing with --read-only', async () => {
    const server = await chart.startReplica(['--read-only']);
    onTestFinished(() => server.stop());
    const { plan, applied } = await apply(server, as('admin'), service('unwritten', 'team'));
    expect(plan.changes).toMatchObject([{ action: 'CREATE', verdict: 'ACCEPTED' }]);
    expect(await applied.json()).toMatchObject({ status: 403, detail: expect.stringContaining('--read-only') });
    expect(await plane.get(refOf(service('unwritten', 'team')))).toBeUndefined();
  });

  it('gives metrics on their own port only', async () => {
    const metrics = await (await fetch(`${/(?<=Metrics are at )\S+/.exec(one.output())}`)).text();
    expect(metrics).toMatch(/^signalbox_findings\{severity="ERROR"\} \d+$/m);
    expect(metrics).toMatch(/^signalbox_cache_age_seconds 0$/m);
    expect((await fetch(`${one.url}/metrics`)).status).toBe(404);
  });

  it('tells a subscriber only of what they may see, and follows a role and a token that are revoked', async () => {
    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'robot', namespace: 'team' } };
    const [role, binding] = grant({
      name: 'kim',
      subject: { kind: 'User', name: 'kim' },
      verbs: ['list'],
      resources: ['nodes'],
    });
    await plane.apply([account, role, binding]);
    const robot = await subscribe(two.url, { authorization: `Bearer ${await tokenOfAccount(plane, 'team', 'robot')}` });
    const kim = await subscribe(two.url, as('kim'), 'kinds { kind coverage }');
    onTestFinished(kim.close);
    await eventually(() => expect(kim.events.at(-1)).toContain('"Node","coverage":"READ"'));
    expect([robot.isOpen, robot.events.length]).toEqual([true, 1]);

    await plane.apply([service('unseen', 'other')]);
    await plane.delete(refOf(account));
    // The role, not the binding, so that only the periodic review can notice.
    await plane.apply([{ ...role, rules: [] }]);
    await eventually(() => {
      expect(kim.events.at(-1)).toContain('"Node","coverage":"FORBIDDEN"');
      expect(robot.isOpen).toBe(false);
    });
    expect(robot.events).toHaveLength(1);
  });

  it("limits one user's rate, and failed logins, without locking others out", async () => {
    async function statusesOf(count: number, headers: (index: number) => object) {
      const send = (_: unknown, index: number) => one.post('/graphql', { query: '{ contexts }' }, headers(index));
      const answers = await Promise.all(Array.from({ length: count }, send));
      await Promise.all(answers.map((answer) => answer.text()));
      return answers.map(({ status, headers }) => `${status}${headers.has('retry-after') ? ' later' : ''}`);
    }
    expect(await statusesOf(1, () => as('max'))).toEqual(['200']);
    expect(await statusesOf(1300, () => as('max'))).toContain('429 later');
    const guesses = await statusesOf(40, (index) => ({ authorization: `Bearer wrong-${index}` }));
    expect(new Set(guesses)).toEqual(new Set(['401', '429 later']));
    expect(await statusesOf(1, () => as('dana'))).toEqual(['200']);
  });
});
