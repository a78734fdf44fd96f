import { expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../common/object.ts';
import { envoy, filteredBy, gatewayOn, listener, on } from '../features/routes/testing/gateways.ts';
import { BASICS, backend, gatewayApi, httpRoute, object, service } from '../features/routes/testing/objects.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { reportOf } from './accounting/testing.ts';
import { verdictOf } from './verdict.ts';

const site = httpRoute('site', [backend('one')]);
const LISTENERS = [listener('http'), listener('https', 'HTTPS', 443), listener('db', 'TCP', 5432)];
const STORED = [
  ...BASICS,
  ...gatewayOn('envoy', LISTENERS, { allowedListeners: { namespaces: { from: 'Same' } } }),
  site,
];
const judge = (stored: KubeObject[], objects: KubeObject[], deleted: KubeObject[]) =>
  verdictOf(reportOf(Snapshot.of([...STORED, ...stored]), objects, deleted.map(refOf)), {});

const security = (name: string, spec: object, target = on('HTTPRoute', 'site')) =>
  envoy('SecurityPolicy', name, { ...target, ...spec });
const BASIC = { basicAuth: { users: { name: 'users' } } };
const login = security('login', BASIC);
const asking = (more = {}) =>
  security('ask', { extAuth: { http: { backendRefs: [{ name: 'two', port: 80 }] }, ...more } });
const rules = (defaultAction: string, ...list: object[]) =>
  security('rules', { authorization: { defaultAction, rules: list } });
const office = rules('Deny', { action: 'Allow', principal: { clientCIDRs: ['10.0.0.0/8'] } });
const noAdmin = rules('Allow', {
  action: 'Deny',
  principal: { clientCIDRs: ['0.0.0.0/0'] },
  operation: { path: { value: '/admin' } },
});
const mutual = envoy('ClientTrafficPolicy', 'mutual', { ...on('Gateway', 'main'), tls: { clientValidation: {} } });
const bySelector = envoy('SecurityPolicy', 'sso', {
  ...BASIC,
  targetSelectors: [{ kind: 'HTTPRoute', matchLabels: { auth: 'sso' } }],
});
const labelled = { ...site, metadata: { ...site.metadata, labels: { auth: 'sso' } } };
const filtered = httpRoute('site', [{ ...filteredBy('filter'), ...backend('one') }]);
const hostFrom = (header: string) =>
  envoy('HTTPRouteFilter', 'filter', { urlRewrite: { hostname: { type: 'Header', header } } });
const grant = gatewayApi('ReferenceGrant', 'auth/users', {
  from: [{ group: 'gateway.envoyproxy.io', kind: 'SecurityPolicy', namespace: 'app' }],
  to: [{ group: '', kind: 'Secret' }],
});
const users = object('v1', 'Secret', 'users', {});
const database = gatewayApi('TCPRoute', 'db', { parentRefs: [{ name: 'main' }], rules: [backend('three')] });
const set = gatewayApi('ListenerSet', 'more', {
  parentRef: { name: 'main' },
  listeners: [listener('a', 'HTTPS', 443, { hostname: 'a.test' })],
});

it.each([
  ['a login is deleted', [login], [], [login]],
  ['a login is made optional', [security('jwt', { jwt: {} })], [security('jwt', { jwt: { optional: true } })], []],
  [
    'a route’s CORS displaces the Gateway’s login',
    [security('login', BASIC, on('Gateway', 'main'))],
    [security('cors', { cors: {} })],
    [],
  ],
  ['a route loses the label that a login selects', [labelled, bySelector], [site], []],
  ['a route takes its login to a controller that ignores it', [login], gatewayOn('istio', LISTENERS), []],
  ['a source range is deleted', [office], [], [office]],
  ['a ban on one path is deleted', [noAdmin], [], [noAdmin]],
  ['a client certificate is no longer asked for', [mutual], [], [mutual]],
  ['a login that fails open loses its Service', [asking({ failOpen: true })], [], [service('two')]],
])('is an exposure: %s', (_, stored, objects, deleted) => {
  const { concerns } = judge(stored, objects, deleted);
  expect([concerns.includes('EXPOSURE'), concerns.includes('OUTAGE')]).toEqual([true, false]);
});

it.each([
  ['a login loses its Service', [asking()], [], [service('two')]],
  ['a login loses its Secret', [login, users], [], [users]],
  [
    'a login loses its grant',
    [security('login', { basicAuth: { users: { name: 'users', namespace: 'auth' } } }), grant],
    [],
    [grant],
  ],
  ['a policy refuses everyone', [], [rules('Deny')], []],
  ['a policy refuses one path', [], [noAdmin], []],
  ['a filter is deleted', [filtered, hostFrom('x-a')], [], [hostFrom('x-a')]],
  ['a TCPRoute is deleted', [database], [], [database]],
  ['a ListenerSet with no routes takes a host', [], [set], []],
])('is an outage: %s', (_, stored, objects, deleted) => {
  expect(judge(stored, objects, deleted).concerns).toContain('OUTAGE');
});

it.each([
  ['a policy is renamed', [login], [security('renamed', BASIC)], [login], false],
  ['a login moves to the Gateway', [login], [security('login', BASIC, on('Gateway', 'main'))], [], false],
  ['a host is taken from another header', [filtered, hostFrom('x-a')], [hostFrom('x-b')], [], true],
  [
    'a TCPRoute gets another backend',
    [database],
    [{ ...database, spec: { ...database.spec, rules: [backend('two')] } }],
    [],
    true,
  ],
])('is understood: %s', (_, stored, objects, deleted, hasEffects) => {
  expect(judge(stored, objects, deleted)).toMatchObject({ concerns: [], hasEffects });
});

it.each([
  [
    'a policy for a route that is not in view is deleted',
    [security('far', BASIC, on('HTTPRoute', 'far'))],
    [],
    [security('far', {})],
  ],
  [
    'a listener stops merging slashes',
    [mutual],
    [{ ...mutual, spec: { ...mutual.spec, path: { disableMergeSlashes: true } } }],
    [],
  ],
])('is undecided: %s', (_, stored, objects, deleted) => {
  expect(judge(stored, objects, deleted).concerns).toContain('UNDECIDED');
});

it('decides a change of ranges', () => {
  const narrower = rules('Deny', { action: 'Allow', principal: { clientCIDRs: ['10.0.0.0/9'] } });
  expect(judge([office], [narrower], [])).toMatchObject({ concerns: [], hasEffects: true });
});
