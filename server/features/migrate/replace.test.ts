import { expect, it } from 'vitest';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { convert, convertAll } from '../designs/convert.ts';
import { backend, gateway, gatewayApi, httpRoute, service, stateWith } from '../routes/testing/objects.ts';
import { ingressRoute, middleware, openShiftRoute, router, traefik } from '../routes/testing/proxies.ts';

const GATEWAY = gateway([
  { name: 'plain', port: 80, protocol: 'HTTP' },
  { name: 'secure', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'site' }] } },
]);
const REDIRECTING = { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' };
const ON_WEB = { entryPoints: ['web'] };

function converted(route: KubeObject, ...others: KubeObject[]) {
  const { objects, notCarriedOver } = convert(stateWith(GATEWAY, route, ...others), route, 'gateway-api', {});
  return {
    spec: objects[0] && Field.of(objects[0], 'spec').value,
    losses: notCarriedOver.map(({ reason }) => reason).filter((it) => !it.includes('must now arrive')),
  };
}

it('writes a stripped and an added prefix as one rewrite, and lists the requests that differ', () => {
  const { spec, losses } = converted(
    ingressRoute('site', [router('PathPrefix(`/api`)', 'two', 'strip', 'add'), router('', 'one')], ON_WEB),
    middleware('strip', { stripPrefix: { prefixes: ['/api'] } }),
    middleware('add', { addPrefix: { prefix: '/v1' } }),
  );
  expect(spec).toMatchObject({
    rules: [{ filters: [{}, { urlRewrite: { path: { replacePrefixMatch: '/v1' } } }] }, {}],
  });
  expect(losses).toEqual([expect.stringContaining('whole segments.'), expect.stringContaining('/apix: two → one')]);
});

it('gives no backend to a rule whose guard is not written', () => {
  const { spec, losses } = converted(
    ingressRoute('site', [router('', 'one', 'login')], ON_WEB),
    middleware('login', { forwardAuth: { address: 'http://login.app' } }),
  );
  expect(JSON.stringify(spec)).not.toContain('backendRefs');
  expect(losses).toContainEqual(expect.stringContaining('The middleware login is not written'));
});

it('compares routes that share a host as if all were converted', () => {
  const [narrow, broad] = [openShiftRoute('narrow', 'two', { path: '/a' }), openShiftRoute('broad', 'one')];
  expect([converted(narrow, broad).losses, converted(broad, narrow).losses]).toEqual([[], []]);
});

it('lists the requests for which a priority no longer decides', () => {
  const first = ingressRoute('first', [{ ...router('Header(`x`, `1`)', 'one'), priority: 100 }], ON_WEB);
  const second = ingressRoute('second', [router('Path(`/a`)', 'two')], ON_WEB);
  expect(converted(first, second).losses).toEqual(['a.test/a with `x: 1`: one → two']);
});

it('keeps a route for HTTPS off plain listeners', () => {
  const withPolicy = (insecureEdgeTerminationPolicy: string) =>
    converted(openShiftRoute('site', 'one', { tls: { termination: 'edge', insecureEdgeTerminationPolicy } }));
  expect(withPolicy('None')).toMatchObject({ spec: { parentRefs: [{ sectionName: 'secure' }] }, losses: [] });
  expect(withPolicy('Allow')).toEqual({
    spec: expect.objectContaining({ parentRefs: [{ name: 'main' }] }),
    losses: [],
  });
});

it.each([
  [openShiftRoute('site', 'one', { tls: REDIRECTING })],
  [openShiftRoute('site', 'one', { tls: REDIRECTING, path: '/a' })],
  [ingressRoute('site', [router('', 'one', 'secure')]), middleware('secure', { redirectScheme: { scheme: 'https' } })],
])('writes the redirect to HTTPS of a $kind as a route on the plain listener', (route, ...others) => {
  const { objects, notCarriedOver } = convert(stateWith(GATEWAY, route, ...others), route, 'gateway-api', {});
  const filters = [{ requestRedirect: { scheme: 'https', statusCode: 302 } }];
  expect(objects).toMatchObject([
    { metadata: { name: 'site' }, spec: { parentRefs: [{ sectionName: 'secure' }] } },
    { metadata: { name: 'site-redirect' }, spec: { parentRefs: [{ sectionName: 'plain' }], rules: [{ filters }] } },
  ]);
  expect(notCarriedOver.map(({ reason }) => reason).filter((it) => it.includes('404'))).toEqual([]);
});

it('lists the redirect as lost where the Gateway has no plain listener', () => {
  const route = openShiftRoute('site', 'one', { tls: REDIRECTING });
  const secureOnly = gateway([{ name: 'secure', port: 443, protocol: 'HTTPS' }]);
  const { objects, notCarriedOver } = convert(stateWith(secureOnly, route), route, 'gateway-api', {});
  expect(objects).toHaveLength(1);
  expect(notCarriedOver.map(({ reason }) => reason)).toContain('a.test/: 302 to https://a.test/ → no route (404)');
});

it('warns of an HTTPRoute that it would replace, and of a host that has to be filled in', () => {
  const namesake = httpRoute('site', [backend('two')], { hostnames: ['b.test'] });
  expect(converted(openShiftRoute('site', 'one'), namesake).losses).toContainEqual(
    expect.stringContaining('exists already'),
  );
  expect(converted(openShiftRoute('site', 'one', { host: undefined })).losses).toEqual([
    expect.stringContaining('router’s domain'),
  ]);
});

it('does not take the pods’ port for that of a Service that is not in view, and asks for the Service', () => {
  const { spec, losses } = converted(openShiftRoute('site', 'elsewhere', { port: { targetPort: 8080 } }));
  expect(JSON.stringify(spec)).not.toContain('8080');
  expect(losses).toContainEqual(expect.stringContaining('Bring that Service into view'));
});

it.each([
  [
    [90, 10],
    [9, 1],
  ],
  [
    [1, 2],
    [1, 2],
  ],
  [
    [1, 1008],
    [991, 999_009],
  ],
])('writes the weights %j of a TraefikService as the whole numbers %j', (weights, written) => {
  const services = ['one', 'two'].map((name, index) => ({ name, port: 80, weight: weights[index] }));
  const { spec } = converted(
    ingressRoute('site', [{ ...router('', ''), services: [{ name: 'pool', kind: 'TraefikService' }] }], ON_WEB),
    traefik('TraefikService', 'pool', { weighted: { services } }),
  );
  expect(spec).toMatchObject({ rules: [{ backendRefs: written.map((weight) => ({ weight })) }] });
});

it('finds the number of a named port', () => {
  const route = ingressRoute('site', [{ ...router('', ''), services: [{ name: 'web', port: 'api' }] }], ON_WEB);
  const { spec } = converted(route, service('web', { ports: [{ name: 'api', port: 81 }] }));
  expect(spec).toMatchObject({ rules: [{ backendRefs: [{ name: 'web', port: 81 }] }] });
});

it('writes nothing for TLS that is passed through', () => {
  expect(converted(openShiftRoute('site', 'one', { tls: { termination: 'passthrough' } }))).toEqual({
    spec: undefined,
    losses: [expect.stringContaining('TLSRoute')],
  });
});

it('compares at a stand-in for a Gateway that is not in view', () => {
  const route = openShiftRoute('site', 'one', { tls: { termination: 'edge' } });
  const { notCarriedOver } = convert(stateWith(route), route, 'gateway-api', { gateways: ['infra/public'] });
  expect(notCarriedOver.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('Gateway infra/public is not in view'),
    expect.stringContaining('must now arrive at Gateway infra/public'),
  ]);
});

it('needs no Service in view for a numbered port, and says why a rule that is dropped is not written', () => {
  const { spec, losses } = converted(
    ingressRoute('site', [router('', 'elsewhere'), router('Path(`/a`)', 'one', 'gone')], ON_WEB),
  );
  expect(spec).toMatchObject({ rules: [{ backendRefs: [{ name: 'elsewhere', port: 80 }] }] });
  expect(losses).toEqual([expect.stringContaining('Traefik drops it')]);
});

it('finds an IngressRoute of the old group by its name', () => {
  const route = { ...ingressRoute('site', [router('', 'one')], ON_WEB), apiVersion: 'traefik.containo.us/v1alpha1' };
  const ref = { apiVersion: 'traefik.io/v1alpha1', kind: 'IngressRoute', namespace: 'app', name: 'site' };
  expect(convertAll(stateWith(route), [ref], 'gateway-api', {})).toMatchObject([{ objects: [{ kind: 'HTTPRoute' }] }]);
});

it('refuses another target, and asks which of several Gateways is meant', () => {
  const route = openShiftRoute('site', 'one');
  const state = stateWith(route, gatewayApi('Gateway', 'other', {}));
  expect(() => convert(state, route, 'istio', {})).toThrow('only to gateway-api');
  expect(() => convertAll(state, { objects: [route], deletions: [] }, 'gateway-api', {})).toThrow('Name the Gateway');
});
