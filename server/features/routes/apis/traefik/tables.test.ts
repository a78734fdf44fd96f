import { describe, expect, it } from 'vitest';
import { type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import { ruleTablesOf } from '../../overview/rule-tables.ts';
import { backend, httpRoute, ingressPath, object, planned, service, stateWith } from '../../testing/objects.ts';
import {
  codesOn,
  findingsOn,
  ingressRoute,
  middleware,
  movesOf,
  router,
  traced,
  traefik,
  traefikIngress,
} from '../../testing/proxies.ts';
import { traefikClaims } from './claims.ts';

const workload = (name: string, container: object, replicas = 1) =>
  object('apps/v1', 'Deployment', name, {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name, ...container }] } },
  });
const running = (...args: string[]) =>
  workload('traefik', {
    image: 'traefik:v3.7.1',
    args: ['--entryPoints.web.address=:80', '--providers.kubernetescrd', ...args],
  });
const release = (values: object) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge/traefik', { chart: { spec: { chart: 'traefik' } }, values });
const site = (...routes: object[]) => ingressRoute('site', routes, { entryPoints: ['web'] });
const weighted = (name: string, ...services: object[]) => traefik('TraefikService', name, { weighted: { services } });
const toPool = { ...router('', ''), services: [{ name: 'pool', kind: 'TraefikService' }] };
const login = middleware('login', { forwardAuth: { address: 'http://auth' } });
const secure = middleware('secure', { redirectScheme: { scheme: 'https' } });

describe('a broken route', () => {
  const routes = site(router('PathPrefix(`/admin`)', 'two', 'login'), router('', 'one'));

  it('gives way to the next, and says why', () => {
    expect(traced([routes], 'a.test/admin')).toMatchObject({
      summary: 'one',
      steps: [{ rivals: [{ reason: 'Traefik drops it. There is no Middleware app/login.' }] }],
    });
    expect(codesOn(routes)).toEqual(['traefik/reference-not-found']);
    expect(movesOf([routes, login], [], [login])[0]).toMatch(/^a\.test\/admin: two → one; no longer requires a login/);
  });

  it('is one whose Middleware is of the old group, under Traefik 3', () => {
    const old = { ...login, apiVersion: 'traefik.containo.us/v1alpha1' };
    expect([[running()], []].map((it) => codesOn(routes, old, ...it))).toEqual([['traefik/reference-not-found'], []]);
    const [before, after] = planned([routes, login], [old], [login]);
    const doubts = traefikClaims.map(
      (it) => it.kinds?.includes(kindIdOf(old)) && it.doubt?.({ after: old } as never, { before, after } as never),
    );
    expect(doubts).toContainEqual(expect.stringContaining('version is not in view'));
  });

  it('is one whose transport is missing, and is undecided where it connects in another way', () => {
    const connecting = (more: object) => site({ ...router('', ''), services: [{ name: 'one', port: 80, ...more }] });
    const [plain, carried] = [connecting({}), connecting({ serversTransport: 'own' })];
    const transport = traefik('ServersTransport', 'own', {});
    expect(movesOf([plain], [carried])).toEqual(['a.test/: one → no route (404)']);
    expect(movesOf([carried, transport], [], [transport])).toEqual(['a.test/: one → no route (404)']);
    expect(movesOf([plain], [connecting({ scheme: 'https' })]).join()).toContain(
      'not modelled: gains TLS to the backend',
    );
    expect(codesOn(connecting({ scheme: 'ftp' }))).toEqual(['traefik/route-not-served']);
  });

  it('is not called broken for what may be out of view', () => {
    const crossing = site({
      ...router('', 'one'),
      middlewares: [{ name: 'sso', namespace: 'auth' }, { name: 'x@file' }],
    });
    expect(codesOn(crossing)).toEqual([]);
    expect(traced([crossing]).summary).toMatch(/^one, unless the middleware sso/);
    expect(codesOn(crossing, running())).toEqual(['traefik/reference-not-permitted']);
  });

  it('is one whose Service has no endpoints, unless that is allowed', () => {
    const objects = [
      site(router('PathPrefix(`/b`)', 'two'), router('', 'one')),
      workload('two', {}, 0),
      workload('one', {}),
    ];
    const allowing = running('--providers.kubernetescrd.allowEmptyServices=true');
    expect([running(), allowing].map((it) => traced([...objects, it], 'a.test/b').summary)).toEqual(['one', 'two']);
  });

  it('names the entry points that there are', () => {
    const lost = ingressRoute('site', [router('', 'one')], { entryPoints: ['http'] });
    expect(findingsOn(lost, running())).toMatchObject([
      { message: expect.stringContaining('no entry point http; it has web.') },
    ]);
    expect(traced([lost]).summary).toBe('one');
  });
});

describe('references that loop', () => {
  const chain = (name: string, ...members: string[]) =>
    middleware(name, { chain: { middlewares: members.map((it) => ({ name: it })) } });

  it.each([
    ['chains', [site(router('', 'one', 'a')), chain('a', 'b'), chain('b', 'a')]],
    [
      'TraefikServices',
      [site(toPool), weighted('pool', { name: 'b', kind: 'TraefikService' }), weighted('b', ...toPool.services)],
    ],
  ])('end with a finding on each of the %s', (_, objects) => {
    expect(traced(objects).outcome).toBe('NO_ROUTE');
    expect(codesOn(...objects)).toEqual(['traefik/reference-loop', 'traefik/reference-loop']);
  });

  it('are not spelled out for ever where each names the next twice', () => {
    const chains = Array.from({ length: 40 }, (_, at) => chain(`c${at}`, `c${at + 1}`, `c${at + 1}`));
    expect(traced([site(router('', 'one', 'c0')), ...chains, middleware('c40', { compress: {} })]).outcome).toBe(
      'UNKNOWN',
    );
  });
});

describe('Middlewares', () => {
  it('guard only what no earlier redirect has answered', () => {
    const moved = middleware('moved', { redirectRegex: { regex: '/old$', replacement: '/new' } });
    const objects = [site(router('', 'one', 'moved', 'login')), moved, login];
    expect(['/old', '/new'].map((path) => traced(objects, `a.test${path}`).headline)).toEqual([
      '302 to http://a.test/new',
      'one, if a guard lets it through',
    ]);
  });

  it('judge the caller’s address', () => {
    const objects = [
      site(router('', 'one', 'lan')),
      middleware('lan', { ipAllowList: { sourceRange: ['10.0.0.0/8'] } }),
    ];
    expect(['10.1.1.1', '192.0.2.1'].map((ip) => traced(objects, 'a.test', { from: { ip } }).delivery.status)).toEqual([
      'REACHES',
      'BLOCKED',
    ]);
  });

  it('run for an HTTPRoute and an Ingress too', () => {
    const strip = middleware('strip', { stripPrefix: { prefixes: ['/a'] } });
    const filters = [
      { type: 'ExtensionRef', extensionRef: { group: 'traefik.io', kind: 'Middleware', name: 'strip' } },
    ];
    const routes = [
      httpRoute('site', [{ ...backend('one'), filters }]),
      traefikIngress('site', [ingressPath('/', 'one')], { 'router.middlewares': 'app-strip@kubernetescrd' }),
    ];
    expect(routes.map((route) => traced([route, strip], 'a.test/a/b').forwarded.path)).toEqual(['/b', '/b']);
  });

  it.each([
    [{ stripPrefix: { prefixes: ['/deep/x'] } }, /^a\.test\/deep\/x: path `\/deep\/x` → `\/`/],
    [
      { redirectRegex: { regex: '^https?://[^/]+/old/(.*)', replacement: 'https://b.test/$1' } },
      /^a\.test\/old\/: one → 302/,
    ],
  ])('are compared where they apply: %j', (spec, move) => {
    const stored = [site(router('', 'one', 'm')), middleware('m', { headers: {} })];
    expect(movesOf(stored, [middleware('m', spec)])).toEqual([expect.stringMatching(move)]);
  });

  it('are found to redirect in a loop', () => {
    const back = middleware('back', { redirectScheme: { scheme: 'http' } });
    const objects = [
      site(router('', 'one', 'secure')),
      ingressRoute('tls', [router('', 'one', 'back')], { tls: {} }),
      secure,
      back,
    ];
    expect(codesOn(...objects)).toContain('route/redirect-loop');
  });
});

describe('a plan', () => {
  it('follows a Service through TraefikServices', () => {
    const stored = [
      site(toPool),
      weighted('pool', { name: 'inner', kind: 'TraefikService' }),
      weighted('inner', { name: 'two', port: 80 }),
    ];
    expect(movesOf(stored, [], [service('two')])).toEqual(['a.test/: two → no route (404)']);
  });

  it('compares every host when Traefik’s own options change', () => {
    const stored = [site(router('', 'one')), workload('one', {}), running()];
    const redirecting = running('--entryPoints.web.http.redirections.entryPoint.to=:443');
    expect(movesOf(stored, [redirecting])).toEqual(['a.test/: one → 301 to https://a.test/']);
  });

  it('sees a change behind a HostRegexp', () => {
    const any = (name: string) => site({ ...router('', name), match: 'HostRegexp(`^api-.+\\.test$`)' });
    expect(movesOf([any('one')], [any('two')])).toEqual([expect.stringMatching(/^api-.*\.test\/: one → two$/)]);
  });
});

it('takes the options from the values of a chart that is not rendered', () => {
  const values = { ports: { web: { redirections: { entryPoint: { to: 'websecure', scheme: 'https' } } } } };
  const objects = [ingressRoute('site', [router('', 'one')]), release(values)];
  expect(['http', 'https'].map((it) => traced(objects, `${it}://a.test`).summary)).toEqual([
    '301 to https://a.test/',
    'one',
  ]);
});

it('leaves a tie open, and reports it', () => {
  const tied = site({ ...router('', 'one'), priority: 5 }, { ...router('Path(`/b`)', 'two'), priority: 5 });
  expect(['/a', '/b'].map((path) => traced([tied], `a.test${path}`).outcome)).toEqual(['FORWARD', 'UNKNOWN']);
  expect(findingsOn(tied)).toMatchObject([
    { code: 'traefik/equal-priority', message: expect.stringContaining('a.test/b') },
  ]);
});

describe('a guard', () => {
  const guarded = site(router('PathPrefix(`/admin`)', 'two', 'guard'), router('', 'one'));
  const allowing = (...sourceRange: string[]) => middleware('guard', { ipAllowList: { sourceRange } });
  const asking = (address: string) => middleware('guard', { forwardAuth: { address } });

  it.each([[['10.0.0.0/33']], [['10.0.0.0/8, 10.1.0.0/16']], [['10.0.0']], [[]]])(
    'drops its route with the ranges %j',
    (ranges) => {
      const objects = [guarded, allowing(...ranges)];
      expect([codesOn(...objects), traced(objects, 'a.test/admin').summary]).toEqual([
        ['traefik/invalid-middleware'],
        'one',
      ]);
    },
  );

  it('is shown beside its rule', () => {
    const [table] = ruleTablesOf(stateWith(guarded, allowing('10.0.0.0/8')), 'a.test');
    expect(table.rules(0, 2).map(({ effects }) => effects)).toEqual([
      ['needs an allowed source address (the middleware guard)'],
      [],
    ]);
  });

  it('takes an address, a range with host bits, and a variable', () => {
    expect(codesOn(guarded, allowing('10.0.0.1', '10.0.0.1/8', 'fd00::/8', `$${'{LAN}'}`))).toEqual([]);
  });

  it('is only lost, and not gained as well, when it comes to admit everyone', () => {
    expect(movesOf([guarded, allowing('10.0.0.0/8')], [allowing('0.0.0.0/0')])).toEqual([
      'a.test/admin: no longer requires an allowed source address (the middleware guard)',
    ]);
  });

  it.each([
    ['http://gone.app.svc.cluster.local/verify', 'BLOCKED'],
    ['http://one.app.svc:81', 'BLOCKED'],
    ['http://one.app/verify', 'CONDITIONAL'],
    ['https://gone.app/verify', 'CONDITIONAL'],
    ['http://login.elsewhere.svc', 'CONDITIONAL'],
  ])('that asks %s leaves delivery %s', (address, status) => {
    expect(traced([guarded, asking(address)], 'a.test/admin').delivery?.status).toBe(status);
  });

  it.each(['auth.app', 'auth.app.svc'])('stops its requests in a plan that deletes %s', (host) => {
    expect(movesOf([guarded, asking(`http://${host}`), service('auth')], [], [service('auth')])).toEqual([
      expect.stringContaining('gets no answer'),
    ]);
  });
});

describe('a change of entry points, where the options are not in view', () => {
  const at = (...entryPoints: string[]) => ingressRoute('site', [router('', 'one')], { entryPoints });
  const annotated = (names: string) =>
    traefikIngress('site', [ingressPath('/', 'one')], { 'router.entrypoints': names });
  const doubtsOf = (before: KubeObject, after: KubeObject) => {
    const [was, is] = planned([before], [after]);
    return traefikClaims
      .filter(({ kinds }) => kinds.includes(kindIdOf(after)))
      .flatMap(({ doubt }) => doubt?.({ before, after }, { before: was, after: is }) ?? []);
  };

  it.each([
    [at('websecure'), at('websecur')],
    [at('internal'), at('internal', 'public')],
    [annotated('internal'), annotated('web')],
  ])('is in doubt for a name that is not the chart’s', (before, after) => {
    expect(doubtsOf(before, after)).toEqual([expect.stringContaining('nothing is known of its entry point')]);
  });

  it('is in no doubt for the chart’s own', () => {
    expect(doubtsOf(at('internal', 'web'), at('internal', 'websecure'))).toEqual([]);
  });
});

it('sends no host to a Gateway that has no route for it', () => {
  const redirecting = [site(router('', 'one', 'secure')), secure];
  const elsewhere = httpRoute('other', [backend('two')], { hostnames: ['b.test'] });
  expect(movesOf([...redirecting, elsewhere], [], [redirecting[0]])).toEqual([
    'a.test/: 302 to https://a.test/ → no route (404)',
  ]);
});
