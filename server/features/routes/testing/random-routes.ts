import fc from 'fast-check';
import { withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { TraceRequest } from '../request.ts';
import {
  gatewayApi,
  gatewayClass,
  HOST,
  httpRoute,
  ingress,
  ingressPath,
  knativeIngress,
  object,
  split,
  virtualService,
} from './objects.ts';
import { albIngress, ingressRoute, middleware, openShiftRoute, router } from './proxies.ts';

// Routes over an alphabet so small that REQUESTS holds a request of every class that they can tell apart.

const PATHS = ['/', '/a', '/a/', '/ab', '/a/b'];
const REQUEST_PATHS = [...PATHS, '/z', '/az', '/a/z', '/abz', '/ab/z', '/a/bz', '/a/b/z'];

export const REQUESTS: TraceRequest[] = REQUEST_PATHS.flatMap((path) =>
  [undefined, '1', '1z', 'z', 'z1'].flatMap((x) =>
    ['GET', 'POST'].map((method) => ({ url: `http://${HOST}${path}`, method, headers: x === undefined ? {} : { x } })),
  ),
);

const some = <Item>(item: fc.Arbitrary<Item>, maxLength: number) => fc.array(item, { minLength: 1, maxLength });
const optional = <Shape extends object>(shape: { [Key in keyof Shape]: fc.Arbitrary<Shape[Key]> }) =>
  fc.record(shape, { requiredKeys: [] });
const path = fc.constantFrom(...PATHS);
const target = fc.constantFrom('one', 'two', 'three');
const rarely = (...values: object[]) => fc.constantFrom({}, {}, {}, ...values);
const merged = (...parts: fc.Arbitrary<object>[]) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

const headerTest = fc
  .constantFrom({ exact: '1' }, { prefix: '1' }, {}, { regex: '.*1.*' }, { regex: '1.+' })
  .map((x) => ({ x }));
const literalUri = fc.tuple(fc.constantFrom('exact', 'prefix'), path).map(([type, value]) => ({ [type]: value }));
const regexUri = fc.constantFrom('/a/?', '/a/?b.*', '^/ab?(/.*)?$').map((regex) => ({ regex }));
const istioMatch = merged(
  optional({ uri: fc.oneof(literalUri, literalUri, regexUri) }),
  fc.oneof(fc.constant({}), fc.record({ headers: headerTest }), fc.record({ withoutHeaders: headerTest })),
  rarely({ method: { exact: 'GET' } }),
);
const istioRule = merged(
  fc.record({
    match: some(istioMatch, 2),
    route: some(fc.record({ destination: fc.record({ host: target }), weight: fc.constantFrom(1, 3) }), 2),
  }),
  rarely(
    { rewrite: { uri: '/a' } },
    { timeout: '1s' },
    { headers: { request: { set: { x: '1' } } } },
    { headers: { request: { remove: ['x'] } } },
  ),
);

const httpMatch = merged(
  fc.record({ path: fc.record({ type: fc.constantFrom('Exact', 'PathPrefix'), value: path }) }),
  rarely({ headers: [{ name: 'x', value: '1' }] }, { method: 'GET' }),
);
const rewriting = (rewrite: object) => ({ filters: [{ type: 'URLRewrite', urlRewrite: { path: rewrite } }] });
const httpRule = merged(
  fc.record({ matches: some(httpMatch, 2), backendRefs: some(fc.record({ name: target, port: fc.constant(80) }), 2) }),
  rarely(
    rewriting({ type: 'ReplaceFullPath', replaceFullPath: '/a' }),
    rewriting({ type: 'ReplacePrefixMatch', replacePrefixMatch: '/a' }),
    {
      filters: [{ type: 'RequestRedirect', requestRedirect: { hostname: 'b.test' } }],
    },
  ),
);

const ingressRule = fc.tuple(path, target, fc.constantFrom('Exact', 'Prefix')).map((parts) => ingressPath(...parts));
const knativeRule = merged(
  fc.record({ path, splits: target.map((name) => [split(name)]) }),
  rarely({ headers: { x: { exact: '1' } } }),
);

/** One or two objects of one API, which share the host. */
const objects = (rule: fc.Arbitrary<object>, make: (name: string, rules: object[], age: number) => KubeObject) =>
  some(some(rule, 4), 2).map((lists) => lists.map((rules, index) => make(`route-${index}`, rules, index + 1)));

const regexMatch = fc.record({ path: regexUri.map(({ regex }) => ({ type: 'RegularExpression', value: regex })) });
const ruleWithRegexes = fc.oneof(httpRule, httpRule, merged(httpRule, fc.record({ matches: some(regexMatch, 2) })));
const backendsOnly = fc.record({ backendRefs: some(fc.record({ name: target, port: fc.constant(80) }), 2) });
const grpcMatch = merged(
  fc.record({ method: optional({ service: fc.constantFrom('a', 'ab'), method: fc.constantFrom('b', 'bz') }) }),
  rarely({ headers: [{ name: 'x', value: '1' }] }),
);
const grpcRule = merged(backendsOnly, fc.record({ matches: some(grpcMatch, 2) }));
const CALLS = ['a', 'ab', 'z'].flatMap((service) =>
  ['', 'b', 'bz', 'z'].flatMap((method) =>
    [{}, { x: '1' }].map((headers) => ({ url: `http://${HOST}/${service}/${method}`, headers })),
  ),
);

const ON_OWN_GATEWAY = { parentRefs: [{ name: 'own' }] };
const gatewayRoutes = (kind: string, rule: fc.Arbitrary<object>, spec = {}) =>
  objects(rule, (name, rules, age) => ({ ...httpRoute(name, rules, spec, age), kind }));
const beside = (others: KubeObject[], routes: fc.Arbitrary<KubeObject[]>) => routes.map((all) => [...all, ...others]);
const ownGateway = (protocol: string, port: number, spec = {}) =>
  gatewayApi('Gateway', 'own', { listeners: [{ name: 'only', protocol, port }], ...spec });
const ofController = (controllerName: string) =>
  beside(
    [ownGateway('HTTP', 80, { gatewayClassName: 'own' }), gatewayClass('own', controllerName)],
    gatewayRoutes('HTTPRoute', ruleWithRegexes, ON_OWN_GATEWAY),
  );
const LISTENER_SET = [
  ownGateway('HTTP', 8080, { allowedListeners: { namespaces: { from: 'Same' } } }),
  gatewayApi('ListenerSet', 'more', {
    parentRef: { name: 'own' },
    listeners: [{ name: 'web', protocol: 'HTTP', port: 80 }],
  }),
];

const traefikRule = fc
  .tuple(
    fc
      .tuple(fc.constantFrom('Path', 'PathPrefix', '!PathPrefix'), path)
      .map(([name, value]) => `${name}(\`${value}\`)`),
    fc.constantFrom(
      '',
      '',
      ' && Method(`GET`)',
      ' && (Header(`x`, `1`) || Path(`/ab`))',
      ' && !HeaderRegexp(`x`, `1`)',
    ),
    target,
    fc.subarray(['strip', 'prefix', 'secure', 'mark'], { maxLength: 2 }),
    // From so many that no two are equal, since a tie is rightly left open.
    fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 1e9 }))),
  )
  .map(([first, more, name, middlewares, priority]) => ({ ...router(first + more, name, ...middlewares), priority }));
const MIDDLEWARES = [
  middleware('strip', { stripPrefix: { prefixes: ['/a/b', '/a'] } }),
  middleware('prefix', { addPrefix: { prefix: '/a' } }),
  middleware('secure', { redirectScheme: { scheme: 'https' } }),
  middleware('mark', { headers: { customRequestHeaders: { x: '1' } } }),
];
const ingressRoutes = objects(traefikRule, (name, rules) => ingressRoute(name, rules, { entryPoints: ['web'] }));
const throughSplit = fc
  .tuple(ingressRoutes, some(fc.record({ name: target, port: fc.constant(80), weight: fc.constantFrom(1, 3) }), 2))
  .map(([routes, services]) => [
    ...routes.map((route) =>
      withValueAt(route, ['spec', 'routes', 0, 'services'], [{ name: 'split', kind: 'TraefikService' }]),
    ),
    object('traefik.io/v1alpha1', 'TraefikService', 'split', { weighted: { services } }),
  ]);

const openShiftSpec = merged(
  fc.record({ path, to: fc.record({ name: target }) }),
  rarely({ alternateBackends: [{ name: 'two', weight: 50 }] }),
  rarely(
    ...['Allow', 'Redirect', 'None'].map((it) => ({ tls: { termination: 'edge', insecureEdgeTerminationPolicy: it } })),
  ),
);
const onLayer = (className: string) =>
  objects(knativeRule, (name, paths, age) => knativeIngress(name, paths, { age, className }));

export interface RouteGenerator {
  /** Routes, with whatever they need besides `BASICS`. */
  readonly routes: fc.Arbitrary<KubeObject[]>;
  /** One of every class that the routes can tell apart. */
  readonly requests: readonly TraceRequest[];
  /** The proxy refuses a route that would be shadowed. */
  readonly neverShadows?: boolean;
}

const generator = (routes: RouteGenerator['routes'], requests: readonly TraceRequest[] = REQUESTS): RouteGenerator => ({
  routes,
  requests,
});

/** Each kind of route, and each proxy with an order of its own, has a line here. The property tests take them all alike. */
export const GENERATORS: Record<string, RouteGenerator> = {
  VirtualService: generator(objects(istioRule, (name, rules, age) => virtualService(name, rules, {}, age))),
  HTTPRoute: generator(gatewayRoutes('HTTPRoute', httpRule)),
  'HTTPRoute on Envoy Gateway': generator(ofController('gateway.envoyproxy.io/gatewayclass-controller')),
  'HTTPRoute on Istio': generator(ofController('istio.io/gateway-controller')),
  'HTTPRoute on Traefik': generator(ofController('traefik.io/gateway-controller')),
  'HTTPRoute on a ListenerSet': generator(
    beside(LISTENER_SET, gatewayRoutes('HTTPRoute', httpRule, { parentRefs: [{ kind: 'ListenerSet', name: 'more' }] })),
  ),
  'HTTPRoute on a Service': generator(
    gatewayRoutes('HTTPRoute', httpRule, { parentRefs: [{ group: '', kind: 'Service', name: 'one' }] }),
    REQUESTS.map((it) => ({ ...it, url: it.url.replace(HOST, 'one.app.svc.cluster.local'), gateway: 'mesh' })),
  ),
  GRPCRoute: generator(gatewayRoutes('GRPCRoute', grpcRule), CALLS),
  TLSRoute: generator(beside([ownGateway('TLS', 443)], gatewayRoutes('TLSRoute', backendsOnly, ON_OWN_GATEWAY)), [
    { url: `tls://${HOST}` },
  ]),
  TCPRoute: generator(
    beside(
      [ownGateway('TCP', 5432)],
      gatewayRoutes('TCPRoute', backendsOnly, { ...ON_OWN_GATEWAY, hostnames: undefined }),
    ),
    [{ url: `tcp://${HOST}:5432` }],
  ),
  Ingress: generator(objects(ingressRule, (name, paths, age) => ingress(name, paths, { age }))),
  'Ingress on an ALB': generator(
    objects(ingressRule, (name, paths) => albIngress(name, paths, { 'group.name': 'all' })),
  ),
  IngressRoute: generator(beside(MIDDLEWARES, fc.oneof(ingressRoutes, throughSplit))),
  'OpenShift Route': {
    routes: some(openShiftSpec, 4).map((specs) =>
      specs.map((spec, index) => openShiftRoute(`route-${index}`, '', spec, index + 1)),
    ),
    requests: REQUESTS,
    neverShadows: true,
  },
  'Knative Ingress': generator(onLayer('istio')),
  'Knative Ingress on Contour': generator(onLayer('contour')),
  'Knative Ingress on Kourier': generator(onLayer('kourier')),
  'Knative Ingress on net-gateway-api': generator(onLayer('gateway-api')),
};

export const ANY_ROUTES = fc.oneof(...Object.values(GENERATORS).map(({ routes }) => routes));

/** Several routes of one API that share the host, and a new version of one of them, or one more. */
export const ONE_AMONG_SEVERAL = fc.oneof(
  ...Object.values(GENERATORS).map(({ routes, requests }) =>
    fc.tuple(fc.array(routes, { minLength: 3, maxLength: 4 }), fc.nat(4)).map(([lists, changed]) => {
      const isRoute = ({ metadata }: KubeObject) => metadata.name.startsWith('route-');
      const named = (it: KubeObject, index: number) => ({
        ...it,
        metadata: { ...it.metadata, name: `route-${index}` },
      });
      const [first, ...others] = lists.flat().filter(isRoute) as [KubeObject, ...KubeObject[]];
      const needed = lists[0]?.filter((it) => !isRoute(it)) ?? [];
      return { stored: [...needed, ...others.map(named)], drafted: [named(first, changed)], requests };
    }),
  ),
);
