import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../../../common/object.ts';
import { markTrimmed } from '../../../../../model/snapshot/trimmed.ts';
import { movedRequests } from '../../../compare/moved-requests.ts';
import { listHosts, sourcesOf } from '../../../overview/hosts.ts';
import { ruleTablesOf } from '../../../overview/rule-tables.ts';
import { nginxIngress as ingress, ingressClass, nginx, nginxConfig, TLS, workload } from '../../../testing/nginx.ts';
import { object, planned, stateWith } from '../../../testing/objects.ts';
import { explainTrace } from '../../../trace/explain.ts';
import { traceRequest } from '../../../trace/trace.ts';

function traceIn(objects: KubeObject[], url: string, more = {}) {
  const state = stateWith(...objects);
  return explainTrace(state, traceRequest(state, { url, ...more }));
}
const trace = (objects: KubeObject[], url: string, more = {}) => traceIn([...nginx(), ...objects], url, more);
const fates = (objects: KubeObject[], ...urls: string[]) => urls.map((url) => trace(objects, url).summary);
const causes = (objects: KubeObject[], url: string) =>
  trace(objects, url).steps[0]?.influences.map(({ origin }) => origin.object.metadata.name);
const moves = (stored: KubeObject[], drafted: KubeObject[]) =>
  movedRequests(...planned([...nginx(), ...stored], drafted)).moves.map(({ summary }) => summary);

const NONE = 'no route (404)';
const site = ingress('site', ['/ one']);
const api = ingress('api', ['~/api(/|$)(.*) two'], { 'rewrite-target': '/$2' }, { age: 2 });
const canary = (annotations: Record<string, string>, paths = ['/ two']) =>
  ingress('next', paths, { canary: 'true', ...annotations }, { age: 3 });

describe('paths', () => {
  it('are whole segments, and a missing final slash is added by a redirect', () => {
    const objects = [ingress('site', ['/ one', '~/a two', '/docs/ three'])];
    expect(fates(objects, 'a.test/a/b', 'a.test/ab', 'a.test/docs?v=1')).toEqual([
      'two',
      'one',
      '301 to http://a.test/docs/?v=1',
    ]);
  });

  it('are matched decoded and resolved, and forwarded as sent', () => {
    const objects = [ingress('site', ['/ one', '/admin two'])];
    expect(trace(objects, 'a.test/x/..//%61dmin')).toMatchObject({
      summary: 'two',
      forwarded: { path: '/x/..//%61dmin' },
    });
    expect(fates(objects, 'a.test/../a', 'a.test/%zz')).toEqual(['status 400', 'status 400']);
  });

  it('all become regexes by one Ingress, which the trace names', () => {
    const objects = [ingress('status', ['=/status one', '=/ three']), api];
    expect(fates(objects, 'a.test/STATUS/x', 'a.test/')).toEqual(['one', NONE]);
    expect(causes(objects, 'a.test/STATUS/x')).toEqual(['api']);
    expect(causes(objects, 'a.test/api')).toEqual([]);
  });

  it.each([
    ['/api', '/'],
    ['/API//a%2Fb', '/a/b'],
    ['/api/%41%20%C3%A9%3F%FF', '/A%20%C3%A9%3F%FF'],
  ])('rewrite %s to %s', (sent, path) => {
    expect(trace([api], `a.test${sent}`).forwarded?.path).toBe(path);
  });

  it('fail where a rewrite leaves nothing', () => {
    const objects = [ingress('api', ['~/api(.*) one'], { 'rewrite-target': '$1' }, TLS)];
    expect(fates(objects, 'https://a.test/api', 'a.test/api', 'https://a.test/api/x')).toEqual([
      'status 500',
      'status 500',
      'one',
    ]);
  });

  it.each(['/a(?!b)', '/a++', '/a|/b'])('leave %s open, but only for requests that it could take', (pattern) => {
    const objects = [site, ingress('odd', [`~/x${pattern} two`], { 'use-regex': 'true' })];
    expect(trace(objects, 'a.test/x/a')).toMatchObject({ outcome: 'UNKNOWN', backends: [{ service: 'two' }] });
    expect(trace(objects, 'a.test/y').outcome).toBe(pattern.includes('|') ? 'UNKNOWN' : 'FORWARD');
  });
});

describe('hosts', () => {
  it('give the oldest Ingress’s annotations to every path that no rule takes', () => {
    const objects = [
      ingress('old', ['/old one'], { 'permanent-redirect': '/new' }),
      ingress('cart', ['/cart two'], {}, { age: 2 }),
    ];
    expect(fates(objects, 'a.test/cart', 'a.test/other')).toEqual(['two', '301 to http://a.test/new']);
    expect(causes(objects, 'a.test/other')).toEqual(['old']);
  });

  it('are redirected by a wildcard’s certificate, though they never fall back to its paths', () => {
    const all = ingress('all', ['/ two'], {}, { host: '*.test', tls: [{ hosts: ['*.test'], secretName: 'cert' }] });
    const objects = [ingress('site', ['/a one']), all];
    expect(fates(objects, 'a.test/a/', 'https://a.test/b', 'https://b.test/')).toEqual([
      '308 to https://a.test/a',
      NONE,
      'two',
    ]);
    expect(causes(objects, 'a.test/a')).toEqual(['all']);
  });

  it('have aliases and a www twin, which are listed', () => {
    const objects = [ingress('site', ['/a one'], { 'server-alias': 'b.test', 'from-to-www-redirect': 'true' })];
    expect(fates(objects, 'b.test./a', 'b.test/b', 'www.a.test/x/')).toEqual([
      'one',
      NONE,
      '308 to http://a.test:80/x',
    ]);
    expect(listHosts(stateWith(...nginx(), ...objects), {})).toEqual(['a.test', 'b.test', 'www.a.test']);
  });

  it('are served over HTTPS with no certificate, which is not listed', () => {
    expect(trace([site], 'https://a.test').delivery?.status).toBe('BLOCKED');
    expect(traceIn([ingressClass(), site], 'https://a.test').delivery?.status).toBe('UNKNOWN');
    const withDefault = nginx({}, { args: ['--default-ssl-certificate=app/cert'] });
    expect(traceIn([...withDefault, site], 'https://a.test').delivery?.status).toBe('REACHES');
    const portsOf = (it: KubeObject) =>
      ruleTablesOf(stateWith(...nginx(), it), 'a.test').map(({ entries }) => entries[0]?.ports);
    expect([site, ingress('site', ['/ one'], {}, TLS)].map(portsOf)).toEqual([
      [['HTTP 80']],
      [['HTTP 80'], ['HTTPS 443']],
    ]);
  });

  it('say why an Ingress is dropped', () => {
    const { outcome, steps } = trace([ingress('site', ['/ one'], { 'limit-rps': 'many' })], 'a.test');
    expect([outcome, steps[0]?.rivals[0]?.reason]).toEqual([
      'NO_ROUTE',
      expect.stringContaining('drops the whole Ingress'),
    ]);
  });
});

describe('a canary', () => {
  it('goes by header, then cookie, then weight', () => {
    const objects = [
      site,
      canary({
        'canary-by-header': 'X-Beta',
        'canary-by-cookie': 'b',
        'canary-weight': '5',
        'canary-weight-total': '10',
      }),
    ];
    const sent = [{}, { 'x-beta': 'always' }, { 'x-beta': 'never', cookie: 'b=always' }, { cookie: 'a=1; B=always' }];
    expect(sent.map((headers) => trace(objects, 'a.test', { headers }).summary)).toEqual([
      '95% one, 5% two',
      'two',
      'one',
      'two',
    ]);
  });

  it('gets nothing with no pods, or with one path that has no match', () => {
    const all = { 'canary-weight': '100' };
    expect(fates([site, canary(all), workload('one'), workload('two', {}, 0)], 'a.test')).toEqual(['one']);
    expect(fates([site, canary(all, ['/ two', '/new two'])], 'a.test')).toEqual(['one']);
  });
});

describe('a source range', () => {
  const ranges = { 'allowlist-source-range': '10.0.0.0/8', 'denylist-source-range': '10.9.0.0/16' };
  const from = (objects: KubeObject[], headers = {}) =>
    [undefined, '10.1.1.1', '10.9.1.1', '192.0.2.1'].map(
      (ip) => traceIn(objects, 'a.test', { from: ip && { ip }, headers }).delivery?.status,
    );

  it('decides by the caller’s address', () => {
    expect(from([...nginx(), ingress('site', ['/ one'], ranges)])).toEqual([
      'CONDITIONAL',
      'REACHES',
      'BLOCKED',
      'BLOCKED',
    ]);
  });

  it('is one of two ways in under satisfy: any', () => {
    const either = ingress('site', ['/ one'], { ...ranges, satisfy: 'any', 'auth-url': 'https://login.test' });
    expect(from([...nginx(), either])).toEqual(['CONDITIONAL', 'REACHES', 'CONDITIONAL', 'CONDITIONAL']);
  });

  it('believes X-Forwarded-For from the proxies that it trusts', () => {
    const behind = nginx({ 'use-forwarded-headers': 'true', 'proxy-real-ip-cidr': '192.0.2.0/24' });
    const statuses = from([...behind, ingress('site', ['/ one'], ranges)], { 'x-forwarded-for': '10.2.2.2' });
    expect(statuses).toEqual(['CONDITIONAL', 'REACHES', 'BLOCKED', 'REACHES']);
  });
});

describe('what is not known leaves the backend shown:', () => {
  const snippet = { 'configuration-snippet': 'return 418;' };
  const [, controller] = nginx() as [KubeObject, KubeObject];
  const provider = workload('traefik', { args: ['--providers.kubernetesIngressNGINX'] });
  it.each<[string, KubeObject[]]>([
    ['configuration-snippet', [ingressClass(), ingress('site', ['/ one'], snippet)]],
    [
      'server-snippet of Ingress app/other',
      [ingressClass(), site, ingress('other', ['/o two'], { 'server-snippet': 'x;' })],
    ],
    ['upstream-vhost', [...nginx(), ingress('site', ['/ one'], { 'upstream-vhost': '$host' })]],
    ['key http-snippet', [...nginx({ 'http-snippet': 'x;' }), site]],
    ['ConfigMap ingress-nginx/settings is not known', [ingressClass(), controller, markTrimmed(nginxConfig({})), site]],
    ['in Ingress app/other', [...nginx(), site, ingress('other', ['/a one', '/a/ one'], {}, { host: 'b.test' })]],
    ['Traefik’s ingress-nginx provider', [ingressClass(), provider, site]],
    [
      'meant for ingress-nginx',
      [ingressClass('nginx', 'nginx.org/ingress-controller'), ingress('site', ['/ one'], { 'auth-url': 'https://x' })],
    ],
    ['F5’s', [workload('f5', { args: ['-nginx-plus=false'] }), site, ingress('other', ['/o two'])]],
  ])('%s', (cause, objects) => {
    expect(traceIn(objects, 'a.test')).toMatchObject({
      outcome: 'UNKNOWN',
      reason: expect.stringContaining(cause),
      backends: [{ service: 'one' }],
    });
  });

  it('custom-http-errors, but only for an error', () => {
    const objects = [ingress('site', ['/a one', '/b gone'], { 'custom-http-errors': '404,503' })];
    expect(['a', 'b', 'c'].map((path) => trace(objects, `a.test/${path}`).outcome)).toEqual([
      'FORWARD',
      'UNKNOWN',
      'UNKNOWN',
    ]);
  });
});

describe('the controller', () => {
  it('has one table for all its classes, under any of their names', () => {
    const objects = [site, ingressClass('public'), ingress('other', ['/o two'], {}, { ingressClassName: 'public' })];
    expect(['/', '/o'].map((path) => trace(objects, `a.test${path}`, { gateway: 'ingress:public' }).summary)).toEqual([
      'one',
      'two',
    ]);
  });

  it('sees one namespace with --watch-namespace', () => {
    expect(traceIn([...nginx({}, { args: ['--watch-namespace', 'other'] }), site], 'a.test').outcome).toBe('NO_ROUTE');
  });

  it('has the defaults of its version', () => {
    const objects = [ingress('site', ['/ one'], { 'permanent-redirect': 'https://b.test$request_uri' })];
    const outcomes = ['1.11.5', '1.12.0'].map(
      (version) => traceIn([...nginx({}, { version }), ...objects], 'a.test').outcome,
    );
    expect(outcomes).toEqual(['UNKNOWN', 'NO_ROUTE']);
  });

  it('has the settings in the values of a chart that is not rendered', () => {
    const values = { controller: { config: { 'force-ssl-redirect': true } } };
    const release = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge/ingress-nginx', { values });
    expect(traceIn([release, site], 'a.test/x').summary).toBe('308 to https://a.test/x');
  });

  it('has the defaults of its chart’s version, and never drops a snippet on values alone', () => {
    const release = (version: string) =>
      object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge/ingress-nginx', {
        chart: { spec: { version } },
        values: { controller: {} },
      });
    const outcomes = (annotations: Record<string, string>) =>
      ['4.11.3', '4.12.0'].map(
        (it) => traceIn([release(it), ingress('site', ['/ one'], annotations)], 'a.test').outcome,
      );
    expect(outcomes({ 'limit-rps': 'many' })).toEqual(['FORWARD', 'NO_ROUTE']);
    expect(outcomes({ 'server-snippet': 'x;' })).toEqual(['UNKNOWN', 'UNKNOWN']);
  });

  it('gives each annotation a role', () => {
    const annotations = {
      'use-regex': 'yes',
      'auth-url': 'https://x',
      'proxy-body-size': '8m',
      'enable-modsecurity': 'true',
    };
    const [source] = sourcesOf(stateWith(...nginx(), ingress('site', ['/ one'], annotations)), 'a.test');
    expect(source?.annotations.map(({ role, ignored }) => `${role}${ignored ? ', ignored' : ''}`)).toEqual([
      'MODELLED, ignored',
      'GUARD',
      'TUNING',
      'UNKNOWN',
    ]);
  });
});

describe('a plan reaches', () => {
  const other = ingress('other', ['/ one'], {}, { host: 'b.test' });
  const tenth = canary({ 'canary-weight': '10' });

  it('every host to which a canary leaks, when it comes and when its pods go', () => {
    expect(moves([site, other], [tenth])).toEqual([
      'a.test/: one → 90% one, 10% two',
      'b.test/: one → 90% one, 10% two',
    ]);
    expect(moves([site, other, tenth, workload('one'), workload('two')], [workload('two', {}, 0)])).toEqual([
      'a.test/: 90% one, 10% two → one',
      'b.test/: 90% one, 10% two → one',
    ]);
  });

  it('a host whose stand-in gains pods', () => {
    const stored = [ingress('site', ['/ gone'], { 'default-backend': 'two' }), workload('two', {}, 0)];
    expect(moves(stored, [workload('two')])).toEqual([expect.stringMatching(/^a.test\/: status 503 → two/)]);
  });

  it('every host when the ConfigMap changes', () => {
    expect(moves([site, other], [nginxConfig({ 'force-ssl-redirect': 'true' })])).toEqual([
      'a.test/: one → 308 to https://a.test',
      'b.test/: one → 308 to https://b.test',
    ]);
  });

  it('every host when one table cannot load', () => {
    const broken = ingress('broken', ['~/a(b one'], { 'use-regex': 'true' }, { host: 'c.test' });
    const { undecided } = movedRequests(...planned([...nginx(), site, other], [broken]));
    expect(undecided.map(({ host }) => host)).toEqual(['a.test', 'b.test', 'c.test']);
  });
});
