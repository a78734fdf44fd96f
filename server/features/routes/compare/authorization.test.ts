import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type KubeObject, keyOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import {
  ACCOUNTS,
  allow,
  claim,
  custom,
  deny,
  ISSUER,
  loginAt,
  ON_EDGE,
  ON_ONE,
  operation,
  principal,
  source,
  tokens,
  withAccount,
} from '../testing/authorization.ts';
import { callerNamed, peerAuthentication, workload } from '../testing/mesh.ts';
import { HOST, object, planned, prefix, service, to, virtualService } from '../testing/objects.ts';
import { deliveryOf } from '../trace/delivery.ts';
import { type TraceRequest, traceRequest } from '../trace/trace.ts';
import { hostsRejudged } from './direct-calls.ts';
import { requestsEffect } from './effect.ts';
import { movedRequests } from './moved-requests.ts';

const site = (uri = '/') => virtualService('site', [{ ...prefix('/api/'), rewrite: { uri }, ...to('one') }, to('two')]);
const GATEWAY = principal('istio-system/default');

function plan(stored: KubeObject[], drafted: KubeObject[], deleted: KubeObject[] = []) {
  const { moves, undecided } = movedRequests(...planned([...ACCOUNTS, site(), ...stored], drafted, deleted));
  const at = (host: string) => moves.filter((move) => move.host.startsWith(host));
  return { moves, undecided, outside: at(HOST), inside: at('one.') };
}

describe('a plan', () => {
  it('finds the request that a DENY catches only after a rewrite', () => {
    const { outside } = plan([], [deny('no-admin', [operation({ paths: ['/admin/{*}/keys'], methods: ['PUT'] })])]);
    expect(outside.map(({ kind, summary }) => [kind, summary])).toEqual([
      [
        'STOPS',
        'PUT a.test/api/admin/x/keys: one → refused with 403; rule 1 of AuthorizationPolicy app/no-admin refuses it at the sidecar of Deployment app/one; this holds for PUT to /admin/{*}/keys',
      ],
    ]);
  });

  it('calls it an exposure when a rewrite leads round a DENY', () => {
    const { outside } = plan([deny('no-admin', [operation({ paths: ['/admin*'] })])], [site('/v2/')]);
    expect(outside.filter(({ exposure }) => exposure).map(({ request }) => request.url)).toEqual([
      'http://a.test/api/admin',
    ]);
  });

  it('still sees a route go whose plainest request was refused', () => {
    const posts = allow('posts', [operation({ methods: ['POST'] })], {});
    expect(plan([posts], [], [site()]).outside.map(({ kind }) => kind)).toContain('STOPS');
  });

  it('finds the token that loses its way in', () => {
    const groups = (...names: string[]) => allow('staff', [claim('groups', ...names)]);
    const { outside } = plan([tokens('login'), groups('admins', 'support')], [groups('admins')]);
    expect(outside).toMatchObject([{ kind: 'STOPS', request: { jwt: { iss: ISSUER, groups: 'support' } } }]);
  });

  it('takes a caller who is let in by name for no exposure, unlike anyone', () => {
    const carts = (...rules: object[]) => allow('carts', [source({ principals: [GATEWAY] }), ...rules]);
    const named = plan([carts()], [carts(source({ principals: [principal('app/cart')] }))]);
    expect(named.moves).toMatchObject([{ kind: 'STARTS', exposure: undefined, request: { from: { name: 'cart' } } }]);
    expect(plan([carts()], [carts(source({ principals: ['*'] }))]).inside[0]?.exposure).toBeDefined();
    expect(plan([carts()], [], [carts()]).inside[0]?.exposure).toContain('no longer needs a rule');
  });

  it('is undecided about a caller that a policy named and that is not in view', () => {
    const carts = (...names: string[]) => allow('carts', [source({ principals: names.map(principal) })]);
    const { moves, undecided } = plan([carts('app/cart', 'billing/export')], [carts('app/cart')]);
    expect(moves.map(({ kind }) => kind)).toEqual(['GUARD']);
    expect(undecided.map(({ reason }) => reason)).toEqual([expect.stringContaining(principal('billing/export'))]);
  });

  it.each([
    ['an account', withAccount('cart', 'basket')],
    ['a port’s name', service('one', { ports: [{ name: 'tcp', port: 80 }] })],
    ['a label', workload('one', { tier: 'closed' })],
  ])('finds the outage that %s alone makes', (_, drafted) => {
    const stored = [
      allow('carts', [
        { ...source({ principals: [principal('app/cart'), GATEWAY] }), ...operation({ methods: ['GET'] }) },
      ]),
      deny('closed', [{}], { selector: { matchLabels: { tier: 'closed' } } }),
    ];
    expect(plan(stored, [drafted]).moves.map(({ kind }) => kind)).toContain('STOPS');
  });

  it.each([
    [{ methods: ['GET', 'DELETE'], paths: ['/a', '/b/*'] }, 'DELETE to /a and /b/*, plus GET to /b/*'],
    [{ paths: ['/a'] }, 'any method except GET to /a'],
    [{ methods: ['GET'], notPaths: ['/b*'] }, 'GET to any path except /a and /b*'],
    [{ methods: ['GET'], paths: ['/a', '/b*'], notPaths: ['/b/c'] }, 'GET to /b* except /b/c'],
  ])('names each method and path that %j adds or drops', (wide, extent) => {
    const [few, many] = [{ methods: ['GET'], paths: ['/a'] }, wide].map((it) => [allow('some', [operation(it)])]);
    for (const { inside } of [plan(few ?? [], many ?? []), plan(many ?? [], few ?? [])])
      expect(inside.flatMap(({ details }) => details)).toContain(`this holds for ${extent}`);
  });

  it('says once what one policy does to many callers and routes', () => {
    const { inside } = plan([], [deny('closed', [{}])]);
    expect(inside.map(({ matching }) => matching)).toContainEqual(expect.stringMatching(/app\/cart.*qa\/tester/));
    const { outside } = plan([], [deny('istio-system/closed', [{}], ON_EDGE)]);
    expect(requestsEffect.describe(outside)).toEqual([expect.stringMatching(/^a.test\/api\/: .*; likewise for \/$/)]);
  });

  describe('with a first ALLOW', () => {
    const till = withAccount('till', 'till', { env: [{ name: 'URL', value: 'http://one' }] });
    const reads = (name: string) => ({
      ...source({ principals: [principal(name)] }),
      ...operation({ methods: ['GET'] }),
    });
    const ofTill = (stored: KubeObject[], ...rules: object[]) =>
      plan([till, ...stored], [allow('first', rules)]).inside.filter(({ request }) => request.from?.name === 'till');

    it('says what a chosen caller keeps, and sees no outage', () => {
      expect(ofTill([], reads('app/till'))).toMatchObject([
        { kind: 'GUARD', details: [expect.anything(), 'the caller keeps GET, and loses all else'] },
      ]);
    });

    it('has the configured caller that it leaves out as the example of an outage', () => {
      expect(ofTill([], reads('app/cart'))).toMatchObject([{ kind: 'STOPS' }]);
      expect(ofTill([], reads('app/cart'), operation({ paths: ['/health'] }))).toMatchObject([{ kind: 'STOPS' }]);
    });

    it('knows that GET is of no use to gRPC', () => {
      const grpc = service('one', { selector: { app: 'one' }, ports: [{ name: 'grpc', port: 80 }] });
      expect(ofTill([grpc], reads('app/till'))).toMatchObject([{ kind: 'STOPS' }]);
    });
  });

  it('counts against STRICT only the requests that the policies let through', () => {
    const stopped = (...rules: object[]) =>
      plan([allow('some', rules)], [peerAuthentication('default', 'STRICT')]).inside.map(({ request }) => request.url);
    expect(stopped(source({ namespaces: ['app'] }))).toEqual([]);
    expect(stopped(operation({ paths: ['/metrics'] }))).toEqual(['http://one.app.svc.cluster.local/metrics']);
  });

  describe('with a new caller', () => {
    const only = (...names: string[]) => allow('only', [source({ principals: [GATEWAY, ...names.map(principal)] })]);
    const named = (name: string, object: KubeObject) => ({ ...object, metadata: { ...object.metadata, name } });
    const refused = [{ kind: 'STOPS', request: { from: { name: 'next' } } }];

    it('holds a renamed workload to the calls of the old one', () => {
      const [old, policy] = [withAccount('till', 'till', { image: 'till:1', args: ['serve'] }), only('app/till')];
      const next = (account: string) => withAccount('next', account, { image: 'till:2', args: ['serve'] });
      expect(plan([policy, old], [next('next')], [old]).moves).toMatchObject(refused);
      expect(plan([policy, old], [next('till'), only()], [old]).moves).toMatchObject(refused);
      expect(plan([policy, old], [next('till')], [old])).toMatchObject({ moves: [], undecided: [] });
      const followed = plan([policy, old], [next('next'), only('app/next')], [old]);
      expect(followed.moves.map(({ kind }) => kind)).not.toContain('STOPS');
    });

    it('holds one that joins a Service to the calls of its peers', () => {
      const joined = (account: string) => plan([only('app/default')], [named('next', withAccount('two', account))]);
      expect(joined('other').moves).toMatchObject(refused);
      expect(joined('other').moves[0]?.summary).toContain('taken to call as Deployment app/two did');
      expect(joined('default')).toMatchObject({ moves: [], undecided: [] });
    });

    it('holds an unrelated one to nothing', () => {
      expect(plan([only('app/default')], [withAccount('next', 'other')]).moves).toEqual([]);
    });
  });

  it('follows a login that comes, goes or breaks', () => {
    const login = custom('istio-system/login', [operation({ paths: ['/admin*'] })]);
    expect(plan([loginAt(80)], [login]).outside).toMatchObject([{ kind: 'GUARD', exposure: undefined }]);
    expect(plan([loginAt(80), login], [], [login]).outside[0]?.exposure).toContain('provider login');
    const closing = deny('closed', [operation({ ports: ['80'] })], { selector: { matchLabels: { app: 'two' } } });
    expect(plan([loginAt(80), login], [closing]).outside.map(({ details }) => `${details}`)).toContainEqual(
      expect.stringContaining('is itself refused'),
    );
  });

  it.each([
    ['a gateway', custom('istio-system/login', [{}]), { podSelector: { matchLabels: { app: 'two' } } }],
    ['a sidecar', custom('login', [{}], ON_ONE), { podSelector: { matchLabels: { app: 'two' } } }],
    [
      'a sidecar, by its egress,',
      custom('login', [{}], ON_ONE),
      { podSelector: ON_ONE.selector, policyTypes: ['Egress'] },
    ],
  ])('follows a network policy that cuts %s off from its provider', (_, login, spec) => {
    const cut = (settings: object) =>
      plan(
        [loginAt(80, settings), login],
        [object('networking.k8s.io/v1', 'NetworkPolicy', 'shut', spec)],
      ).outside.find(({ request }) => request.url.endsWith('/api/'));
    expect(cut({})).toMatchObject({ kind: 'STOPS', details: [expect.stringContaining('by NetworkPolicy app/shut')] });
    expect(cut({ failOpen: true })?.exposure).toBe('no longer needs a yes from the provider login');
  });

  describe('with a network policy that admits each caller to its own port', () => {
    const ports = [80, 9090].map((port) => ({ name: `http-${port}`, port }));
    const stored = [loginAt(80), custom('login', [{}], ON_ONE), service('one', { selector: { app: 'one' }, ports })];
    const split = object('networking.k8s.io/v1', 'NetworkPolicy', 'split', {
      podSelector: ON_ONE.selector,
      ingress: [
        { from: [{ podSelector: { matchLabels: { app: 'cart' } } }], ports: [{ port: 80 }] },
        { from: [{ namespaceSelector: {}, podSelector: { matchLabels: { app: 'tester' } } }], ports: [{ port: 9090 }] },
      ],
    });

    it('judges no call anew while the provider stays within reach', () => {
      expect(hostsRejudged(planned([...ACCOUNTS, ...stored], [split]), [split])).toEqual([]);
      expect(plan(stored, [split]).inside).toEqual([]);
    });

    it('compares each port for those whom it admits', () => {
      const { inside } = plan(stored, [split, deny('no-admin', [operation({ paths: ['/admin'] })])]);
      expect(inside.map(({ request }) => `${request.from?.name} ${request.url}`).sort()).toEqual([
        'cart http://one.app.svc.cluster.local/admin',
        'tester http://one.app.svc.cluster.local:9090/admin',
      ]);
    });
  });

  it('tries the addresses that a range tells apart', () => {
    const local = service('istio-system/edge', {
      type: 'LoadBalancer',
      externalTrafficPolicy: 'Local',
      selector: { istio: 'edge' },
      ports: [{ name: 'http', port: 80, targetPort: 8080 }],
    });
    const office = (...ipBlocks: string[]) => allow('istio-system/office', [source({ ipBlocks })], ON_EDGE);
    const stored = [local, office('203.0.113.0/24')];
    expect(plan(stored, [office('203.0.113.0/25')]).outside[0]).toMatchObject({
      kind: 'STOPS',
      request: { from: { ip: '203.0.113.129' } },
    });
    expect(plan(stored, [office('203.0.113.0/25', '203.0.113.128/25')])).toMatchObject({ moves: [], undecided: [] });
    const hidden = plan([office('203.0.113.0/24')], [office('203.0.113.0/25')]);
    expect([hidden.moves, hidden.undecided.length > 0]).toEqual([[], true]);
  });

  it('finds nothing where policies are split, or say the same in other words', () => {
    const whole = allow('whole', [operation({ paths: ['/a*', '/a/b', '/c'], methods: ['GET', 'PUT'] })]);
    const parts = ['GET', 'PUT'].map((it) =>
      allow(it.toLowerCase(), [operation({ methods: [it], paths: ['/c', '/a*'] })]),
    );
    expect(plan([whole], parts, [whole])).toMatchObject({ moves: [], undecided: [] });
  });
});

const maybe = <T>(...values: T[]) => fc.constantFrom(undefined, ...values);
const rule = fc
  .tuple(
    maybe<object>(
      source({ principals: [principal('app/cart'), GATEWAY] }),
      source({ notNamespaces: ['qa'] }),
      source({ requestPrincipals: [`${ISSUER}/*`] }),
    ),
    maybe<object>(
      operation({ paths: ['/a*'] }),
      operation({ notPaths: ['*/b'], methods: ['POST'] }),
      operation({ paths: ['/api/{*}'] }),
    ),
    maybe<object>(claim('groups', 'staff'), { when: [{ key: 'request.headers[x-user]', notValues: ['ann'] }] }),
  )
  .map((parts): object => Object.assign({}, ...parts));
const policy = (make: typeof allow, name: string, spec: object) =>
  fc.option(
    fc.array(rule, { minLength: 1, maxLength: 2 }).map((rules) => make(name, rules, spec)),
    { nil: undefined, freq: 3 },
  );
const PARTS: fc.Arbitrary<KubeObject | undefined>[] = [
  policy(allow, 'allow', ON_ONE),
  policy(deny, 'deny', ON_ONE),
  policy(deny, 'istio-system/deny', ON_EDGE),
  maybe(tokens('login'), tokens('login', { outputClaimToHeaders: [{ header: 'x-user', claim: 'sub' }] })),
  maybe(...[true, false].map((it) => tokens('istio-system/login', { forwardOriginalToken: it }, ON_EDGE))),
  fc.constantFrom(site(), site('/a/')),
];
const REQUESTS = [
  ...['/api/', '/api/a', '/api/b', '/a'].map((path) => ({ url: `http://${HOST}${path}` })),
  ...['cart', 'qa/tester', 'old/cron'].flatMap((name) =>
    ['/', '/a/b'].map((path) => ({ url: `http://one.app.svc.cluster.local${path}`, from: callerNamed(name) })),
  ),
].flatMap((request): TraceRequest[] =>
  [{}, { method: 'POST', headers: { 'x-user': 'ann' } }, { jwt: { iss: ISSUER, sub: 'ann', groups: ['staff'] } }].map(
    (more) => ({ ...request, ...more }),
  ),
);

/** The rule that refuses it, or nothing. */
function refusalOf(snapshot: Snapshot, request: TraceRequest) {
  const { origin } = deliveryOf(snapshot, traceRequest(snapshot, request))?.reasons[0] ?? {};
  return origin && `${keyOf(origin.object)} ${origin.path}`;
}

it('has an example for each way in which any request is newly refused or let through', () => {
  const seen = { refused: 0, letThrough: 0 };
  fc.assert(
    fc.property(fc.tuple(...PARTS), fc.tuple(...PARTS), fc.nat(PARTS.length - 1), (stored, other, index) => {
      const [was, is] = [stored[index], other[index]];
      const sides = planned(
        [...ACCOUNTS, ...stored.flatMap((it) => it ?? [])],
        is ? [is] : [],
        was && !is ? [was] : [],
      );
      const { moves, undecided } = movedRequests(...sides);
      const changeOf = (request: TraceRequest) => {
        const [before, after] = sides.map((side) => refusalOf(side, request));
        const what = after ? `refused by ${after}` : 'let through';
        return !before === !after ? undefined : `${new URL(request.url).hostname} ${what}`;
      };
      const listed = moves.map(({ request }) => changeOf(request));
      for (const change of new Set(REQUESTS.flatMap((request) => changeOf(request) ?? []))) {
        expect(listed).toContain(change);
        seen[change.includes('refused') ? 'refused' : 'letThrough'] += 1;
      }
      for (const { kind, request } of moves) if (kind === 'STOPS') expect(changeOf(request)).toContain('refused');
      expect(undecided).toEqual([]);
    }),
    { seed: 21, numRuns: 60 },
  );
  expect(Math.min(seen.refused, seen.letThrough)).toBeGreaterThan(8);
});
