// cases/envoy-gateway has what the real proxy answered. These are the parts that no request through it shows.
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../../common/object.ts';
import { envoy, fateOf, faultsIn, filteredBy, gatewayOn, listener, on } from '../../testing/gateways.ts';
import { backend, httpRoute, object, path } from '../../testing/objects.ts';

const ENVOY = gatewayOn('envoy');
const site = httpRoute('site', [{ name: 'all', ...backend('one') }]);
const filtered = httpRoute('site', [{ ...filteredBy('filter'), ...backend('one') }, backend('two')]);
const filter = (spec: object) => envoy('HTTPRouteFilter', 'filter', spec);
const replacing = (pattern: string, substitution: string) =>
  filter({ urlRewrite: { path: { type: 'ReplaceRegexMatch', replaceRegexMatch: { pattern, substitution } } } });
const security = (name: string, spec: object, target = on('HTTPRoute', 'site'), age?: number) =>
  envoy('SecurityPolicy', name, { ...target, ...spec }, age);
const BASIC = { basicAuth: { users: { name: 'users' } } };
const onGateway = security('login', BASIC, on('Gateway', 'main'));
const users = (stringData: object): KubeObject => ({ ...object('v1', 'Secret', 'users', {}), stringData });
const client = (name: string, spec: object, section?: string) =>
  envoy('ClientTrafficPolicy', name, { ...on('Gateway', 'main', section), ...spec });
const twoPlain = gatewayOn('envoy', [listener('any'), listener('tests', 'HTTP', 80, { hostname: '*.test' })]);

it.each([
  ['canary=always', 'always', 'Exact', 'one'],
  ['a=1; canary=always; b=2', 'always', 'Exact', 'one'],
  ['can=1; canary2=1; canary=always', 'always', 'Exact', 'one'],
  ['canary=never; canary=always', 'always', 'Exact', 'two'],
  ['xcanary=always', 'always', 'Exact', 'two'],
  ['canary=v12', '^v[0-9]+$', 'RegularExpression', 'one'],
  ['canary=a; b=z', 'a.*z', 'RegularExpression', 'two'],
  ['canary=a; b=z', 'a[^x]*z', 'RegularExpression', 'two'],
])('reads the cookies %s against %s', (cookie, value, type, winner) => {
  const objects = [...ENVOY, filtered, filter({ matches: [{ cookies: [{ name: 'canary', value, type }] }] })];
  expect(fateOf(objects, 'a.test', { headers: { cookie } })).toBe(`${winner} /`);
});

it.each([
  ['a group that the pattern lacks', replacing('^/(a)', '/\\2')],
  ['an empty result', replacing('^/a(.*)', '\\1')],
])('leaves the path alone for %s', (_, rewrite) => {
  expect(fateOf([...ENVOY, filtered, rewrite], 'a.test/a')).toBe('one /a');
});

describe('what is not known', () => {
  const proxy = envoy('EnvoyProxy', 'proxy', { preserveRouteOrder: true });
  const parametersRef = { kind: 'EnvoyProxy', name: 'proxy' };

  it.each([
    ['the order of routes', [...gatewayOn('envoy', undefined, { infrastructure: { parametersRef } }), proxy], '/'],
    ['a patch', [envoy('EnvoyPatchPolicy', 'patch', on('Gateway', 'main'))], '/'],
    [
      'replaced responses',
      [envoy('BackendTrafficPolicy', 'pages', { ...on('Gateway', 'main'), responseOverride: [] })],
      '/',
    ],
    [
      'injected errors',
      [
        envoy('BackendTrafficPolicy', 'chaos', {
          ...on('Gateway', 'main'),
          faultInjection: { abort: { httpStatus: 503 } },
        }),
      ],
      '/',
    ],
    ['a semicolon', [], '/a;b'],
    ['a table that two listeners freeze', twoPlain, '/'],
    [
      'another host’s empty substitution',
      [httpRoute('b', [filteredBy('filter')], { hostnames: ['b.test'] }), replacing('^/a', '')],
      '/',
    ],
  ])('keeps the likely backend: %s', (_, more, target) => {
    expect(fateOf([...ENVOY, site, ...more], `a.test${target}`)).toMatch(/^one, unless/);
  });

  it('is the delivery, where it hangs on a location or on an address that is found otherwise', () => {
    const allowing = (principal: object) =>
      security('office', { authorization: { rules: [{ action: 'Allow', principal }] } });
    const ranges = [
      allowing({ clientCIDRs: ['10.0.0.0/8'] }),
      client('header', { clientIPDetection: { customHeader: { name: 'x-ip' } } }),
    ];
    expect([
      fateOf([...ENVOY, site, allowing({ clientIPGeoLocations: [{ country: 'DE' }] })], 'a.test'),
      fateOf([...ENVOY, site, ...ranges], 'a.test', { from: { ip: '10.0.0.1' } }),
      fateOf([...ENVOY, site, ...ranges], 'a.test'),
    ]).toEqual(['one /, UNKNOWN', 'one /, UNKNOWN', 'one /, CONDITIONAL']);
  });
});

describe('findings', () => {
  const asking = (name: string, more = {}) => ({ extAuth: { http: { backendRefs: [{ name, port: 80 }] }, ...more } });
  const oidc = (more = {}) => security('sso', { oidc: { clientSecret: { name: 'client' }, ...more } });
  const admin = httpRoute('site', [{ ...path('/admin'), ...backend('one') }]);
  const overTls = gatewayOn('envoy', [listener('https', 'HTTPS', 443)]);
  const rootTo = (replacePrefixMatch: string) =>
    httpRoute('site', [
      {
        ...backend('one'),
        filters: [{ type: 'URLRewrite', urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch } } }],
      },
    ]);

  it.each([
    ['a login on the Gateway', [onGateway, users({ '.htpasswd': 'a:{SHA}x' })]],
    ['a policy that merges', [onGateway, security('cors', { cors: {}, mergeType: 'StrategicMerge' })]],
    ['a route that is open on purpose', [onGateway, security('open', { authorization: { defaultAction: 'Allow' } })]],
    ['a callback under the policy', [admin, oidc({ redirectURL: 'https://a.test/admin/back' })]],
    [
      'a selector that selects nothing',
      [
        envoy('SecurityPolicy', 'some', {
          ...BASIC,
          targetSelectors: [{ kind: 'HTTPRoute', matchLabels: { a: 'b' } }],
        }),
      ],
    ],
    [
      'a range in a variable',
      [
        security('office', {
          authorization: { rules: [{ action: 'Allow', principal: { clientCIDRs: [`$${'{LAN}'}`] } }] },
        }),
      ],
    ],
    ['a root that is rewritten to itself', [rootTo('/')]],
    [
      'a route that names one of two plain listeners',
      [...twoPlain, httpRoute('site', [backend('one')], { parentRefs: [{ name: 'main', sectionName: 'tests' }] })],
    ],
    [
      'another controller’s filters',
      [...gatewayOn('other'), httpRoute('site', [{ ...filteredBy('gone'), ...backend('one') }])],
    ],
  ])('are not raised for %s', (_, objects) => {
    expect(faultsIn(...ENVOY, site, ...objects)).toEqual([]);
  });

  it.each([
    [['envoy-gateway/invalid-policy login'], [onGateway, users({ auth: 'a:$apr1$x' })]],
    [['envoy-gateway/invalid-policy login'], [onGateway, users({ '.htpasswd': 'a:$2y$05$x' })]],
    [
      ['envoy-gateway/invalid-policy ask', 'route/backend-not-found ask'],
      [security('ask', asking('gone', { failOpen: true }))],
    ],
    [
      ['envoy-gateway/policy-not-applied new'],
      [security('old', BASIC, undefined, 1), security('new', BASIC, undefined, 2)],
    ],
    [['envoy-gateway/policy-not-applied rule'], [security('rule', BASIC, on('HTTPRoute', 'site', 'al'))]],
    [['envoy-gateway/policy-not-applied sso'], [oidc({ passThroughAuthHeader: true })]],
    [
      ['envoy-gateway/guard-overridden cors'],
      [security('route', BASIC), security('cors', { cors: {} }, on('HTTPRoute', 'site', 'all'))],
    ],
    [
      ['envoy-gateway/guard-overridden limits'],
      [...overTls, client('mutual', { tls: { clientValidation: {} } }), client('limits', {}, 'https')],
    ],
    [['envoy-gateway/callback-not-routed sso'], [admin, oidc()]],
    [['envoy-gateway/configuration-frozen site'], twoPlain],
    [['envoy-gateway/substitution-group filter'], [replacing('^/a', '/\\1')]],
    [['envoy-gateway/prefix-rewrite-joins site'], [rootTo('/v/')]],
    [
      ['envoy-gateway/invalid-filter site', 'route/invalid-regex filter'],
      [httpRoute('site', [filteredBy('filter')]), replacing('(?!a)', '/')],
    ],
  ])('%s', (codes, objects) => {
    expect(faultsIn(...ENVOY, site, ...objects)).toEqual(codes);
  });
});
