import { describe, expect, it } from 'vitest';
import { backendUsesOf } from '../../lookup/backend-uses.ts';
import { tablesFor } from '../../lookup/tables.ts';
import { envoy, fateOf, faultsIn, gatewayOn, listener, on } from '../../testing/gateways.ts';
import { backend, gatewayApi, httpRoute, object, service, stateWith } from '../../testing/objects.ts';
import { explainTrace } from '../../trace/explain.ts';
import { traceRequest } from '../../trace/trace.ts';

const NONE = 'no route (404)';
const route = (kind: string, name: string, rules: object[], spec = {}, age?: number) => ({
  ...httpRoute(name, rules, spec, age),
  kind,
});

describe('a ListenerSet', () => {
  const open = gatewayOn('other', [listener('http')], { allowedListeners: { namespaces: { from: 'All' } } });
  const set = (name: string, age: number, own = listener('a', 'HTTP', 80, { hostname: 'a.test' })) =>
    gatewayApi('ListenerSet', name, { parentRef: { name: 'main' }, listeners: [own] }, age);
  const onSet = (name: string) => httpRoute(name, [backend(name)], { parentRefs: [{ kind: 'ListenerSet', name }] });

  it('serves only where its Gateway takes it', () => {
    const objects = [set('one', 1), onSet('one')];
    expect([fateOf([...open, ...objects], 'a.test'), fateOf(objects, 'a.test')]).toEqual(['one /', NONE]);
    expect([faultsIn(...open, ...objects), faultsIn(...objects)]).toEqual([[], ['route/listener-set-not-allowed one']]);
  });

  it('keeps its host from the routes of the Gateway itself', () => {
    expect(fateOf([...open, set('one', 1), httpRoute('site', [backend('two')])], 'a.test')).toBe(NONE);
  });

  it('loses a listener to an older one', () => {
    const objects = [...open, set('one', 2), onSet('one'), set('two', 1), onSet('two')];
    expect([fateOf(objects, 'a.test'), faultsIn(...objects)]).toEqual(['two /', ['route/listener-conflict one']]);
  });

  it('is named where it is missing', () => {
    expect(faultsIn(onSet('one'))).toEqual(['route/gateway-not-found one']);
  });
});

it('serves nothing on listeners of one Gateway that conflict, but lets TCP and UDP share a port', () => {
  const beside = (protocol: string) => [
    ...gatewayOn('other', [listener('http'), listener('raw', protocol)]),
    httpRoute('site', [backend('one')]),
  ];
  expect([fateOf(beside('TCP'), 'a.test'), fateOf(beside('UDP'), 'a.test')]).toEqual([NONE, 'one /']);
  expect(faultsIn(...gatewayOn('other', [listener('a', 'TCP'), listener('b', 'UDP')]))).toEqual([]);
});

it('attaches a route that asks for them to the default Gateways', () => {
  const site = httpRoute('site', [backend('one')], { parentRefs: undefined, useDefaultGateways: 'All' });
  const marked = gatewayOn('other', undefined, { defaultScope: 'All' });
  expect([fateOf([...marked, site], 'a.test'), fateOf([site], 'a.test')]).toEqual(['one /', NONE]);
});

describe('a GRPCRoute', () => {
  const calls = (method: object, name: string) => ({ matches: [{ method }], ...backend(name) });
  const rpc = route('GRPCRoute', 'rpc', [
    calls({ method: 'Get' }, 'one'),
    calls({ service: 'a.B' }, 'two'),
    calls({ service: 'a.B', method: 'Put' }, 'gone'),
  ]);
  const grpc = { method: 'POST', headers: { 'content-type': 'application/grpc' } };

  it.each([
    ['/a.B/Get', 'two /a.B/Get'],
    ['/a.C/Get', 'one /a.C/Get'],
    ['/a.C/GetAll', NONE],
    ['/a.B/Put', 'gRPC status UNAVAILABLE'],
  ])('takes %s by its service, then its method', (target, fate) => {
    expect(fateOf([rpc], `a.test${target}`, grpc)).toBe(fate);
  });

  it('takes only gRPC calls beside an HTTPRoute', () => {
    const objects = [...gatewayOn('envoy'), rpc, httpRoute('site', [backend('three')])];
    expect([fateOf(objects, 'a.test/a.B/Get', grpc), fateOf(objects, 'a.test/a.B/Get')]).toEqual([
      'two /a.B/Get',
      'three /a.B/Get',
    ]);
  });

  it('has its backends checked, and linked to', () => {
    expect(faultsIn(rpc)).toEqual(['route/backend-not-found rpc']);
    expect(backendUsesOf(rpc).map(({ name }) => name)).toEqual(['one', 'two', 'gone']);
  });
});

describe('connections', () => {
  const vault = listener('vault', 'TLS', 443, { hostname: 'vault.test', tls: { mode: 'Passthrough' } });
  const objects = [
    ...gatewayOn('other', [listener('https', 'HTTPS', 443), vault, listener('db', 'TCP', 5432)]),
    httpRoute('site', [backend('one')], { hostnames: ['a.test', 'vault.test'] }),
    route('TLSRoute', 'vault', [backend('two')], { hostnames: ['vault.test'] }),
    route('TCPRoute', 'new', [backend('one')], { hostnames: undefined }, 2),
    route('TCPRoute', 'old', [backend('three')], { hostnames: undefined }, 1),
  ];

  it.each([
    ['https://a.test', 'one /'],
    ['https://vault.test', 'two'],
    ['tls://vault.test', 'two'],
    ['tcp://a.test:5432', 'three'],
    ['tcp://b.test:5432', 'three'],
  ])('go by the SNI or the port: %s', (url, fate) => {
    expect(fateOf(objects, url)).toBe(fate);
  });

  it('list a TCPRoute under * alone', () => {
    const schemesOf = (host: string) => tablesFor(stateWith(...objects), host).map(({ scheme }) => scheme);
    expect([schemesOf('a.test'), schemesOf('*')]).toEqual([['https'], expect.arrayContaining(['tcp'])]);
  });
});

describe('a route on a Service', () => {
  const onOne = { parentRefs: [{ group: '', kind: 'Service', name: 'one', namespace: 'app' }] };
  const consumer = httpRoute('qa/canary', [backend('two', { namespace: 'app' })], onOne);
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'qa' } };
  const caller = (annotations: object) =>
    object('apps/v1', 'Deployment', 'qa/tester', { template: { metadata: { annotations }, spec: { containers: [] } } });
  const from = { from: { namespace: 'qa', kind: 'Deployment', name: 'tester' } };

  it.each([{ name: 'gone' }, { port: 81 }, { sectionName: 'admin' }, { group: undefined }])(
    'is reported where its parent has %o',
    (change) => {
      const site = httpRoute('site', [backend('two')], { parentRefs: [{ ...onOne.parentRefs[0], ...change }] });
      expect(faultsIn(site)).toEqual(['route/parent-service-not-found site']);
    },
  );

  it.each([{ port: 80 }, { group: 'core' }, { namespace: 'kept-elsewhere' }])('is sound with %o', (change) => {
    expect(
      faultsIn(httpRoute('site', [backend('two')], { parentRefs: [{ ...onOne.parentRefs[0], ...change }] })),
    ).toEqual([]);
  });

  it('needs no ReferenceGrant', () => {
    expect(faultsIn(consumer)).toEqual([]);
  });

  it('applies to a caller in Linkerd, and not to one in no mesh', () => {
    const fates = [{ 'linkerd.io/inject': 'enabled' }, {}].map((it) =>
      fateOf([namespace, consumer, caller(it)], 'one.app', from),
    );
    expect(fates).toEqual(['two /', 'one /']);
  });

  it('gives way to a GRPCRoute on its port', () => {
    const routes = [
      httpRoute('site', [backend('two')], onOne, 1),
      route('GRPCRoute', 'rpc', [backend('three')], onOne, 2),
    ];
    expect(fateOf(routes, 'one.app/a/b', { gateway: 'mesh' })).toBe('three /a/b');
  });

  it('takes a connection, if it is a TCPRoute', () => {
    const database = service('one', { ports: [{ name: 'tcp', port: 80 }] });
    expect(
      fateOf([database, route('TCPRoute', 'db', [backend('two')], onOne)], 'tcp://one.app:80', { gateway: 'mesh' }),
    ).toBe('two');
  });
});

describe('filters and policies', () => {
  const asking = (name: string) => ({ type: 'ExternalAuth', externalAuth: { backendRef: { name, port: 80 } } });
  const site = (...filters: object[]) => [httpRoute('site', [{ ...backend('one'), filters }])];
  const preflight = {
    method: 'OPTIONS',
    headers: { origin: 'https://b.test', 'access-control-request-method': 'PUT' },
  };

  it('answer a preflight before any login', () => {
    const objects = site({ type: 'CORS', cors: { allowOrigins: ['*'] } }, asking('two'));
    expect([fateOf(objects, 'a.test', preflight), fateOf(objects, 'a.test', { method: 'OPTIONS' })]).toEqual([
      'status 200',
      'one /, CONDITIONAL',
    ]);
  });

  it('let nothing through while the Service of ExternalAuth is missing', () => {
    expect([fateOf(site(asking('gone')), 'a.test'), faultsIn(...site(asking('gone')))]).toEqual([
      'one /, BLOCKED',
      ['route/backend-not-found site'],
    ]);
  });

  it('are named on the trace, even where they only tune', () => {
    const snapshot = stateWith(...site(), envoy('BackendTrafficPolicy', 'limits', on('Gateway', 'main', 'http')));
    const { steps } = explainTrace(snapshot, traceRequest(snapshot, { url: 'a.test' }));
    expect(steps[0]?.influences.map(({ reason }) => reason)).toEqual([
      'BackendTrafficPolicy app/limits applies, by the listener http of Gateway app/main.',
    ]);
  });
});

it('assumes a ServiceImport, which still needs a grant in another namespace', () => {
  const importing = (namespace: string) =>
    httpRoute('site', [backend('far', { group: 'multicluster.x-k8s.io', kind: 'ServiceImport', namespace })]);
  expect([fateOf([importing('app')], 'a.test'), faultsIn(importing('app'))]).toEqual(['far /', []]);
  expect(faultsIn(importing('other'))).toEqual(['route/reference-not-permitted site']);
});

it('gives no HTTP status to a connection that has no route', () => {
  expect(['tcp://a.test:5432', 'tls://a.test'].map((url) => fateOf([], url))).toEqual(['no route', 'no route']);
});
