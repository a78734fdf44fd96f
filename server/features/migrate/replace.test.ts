import { expect, it } from 'vitest';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { convert, convertAll } from '../designs/convert.ts';
import { gateway, gatewayApi, service, stateWith } from '../routes/testing/objects.ts';
import { ingressRoute, middleware, openShiftRoute, router } from '../routes/testing/proxies.ts';

const GATEWAY = gateway([
  { name: 'plain', port: 80, protocol: 'HTTP' },
  { name: 'secure', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'site' }] } },
]);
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
  expect(losses).toEqual([expect.stringContaining('whole segments'), expect.stringContaining('/apix: two → one')]);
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
  expect(withPolicy('Redirect')).toMatchObject({
    spec: { parentRefs: [{ sectionName: 'secure' }] },
    losses: ['a.test/: 302 to https://a.test/ → no route (404)'],
  });
  expect(withPolicy('Allow')).toEqual({
    spec: expect.objectContaining({ parentRefs: [{ name: 'main' }] }),
    losses: [],
  });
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
