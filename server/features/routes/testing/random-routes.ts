import fc from 'fast-check';
import type { KubeObject } from '../../../../common/object.ts';
import type { TraceRequest } from '../request.ts';
import { HOST, httpRoute, ingress, ingressPath, knativeIngress, split, virtualService } from './objects.ts';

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

export const ROUTES_BY_API: Record<string, fc.Arbitrary<KubeObject[]>> = {
  VirtualService: objects(istioRule, (name, rules, age) => virtualService(name, rules, {}, age)),
  HTTPRoute: objects(httpRule, (name, rules, age) => httpRoute(name, rules, {}, age)),
  Ingress: objects(ingressRule, (name, paths, age) => ingress(name, paths, { age })),
  'Knative Ingress': objects(knativeRule, (name, paths, age) => knativeIngress(name, paths, { age })),
  'Knative Ingress on Contour': objects(knativeRule, (name, paths, age) =>
    knativeIngress(name, paths, { age, className: 'contour' }),
  ),
};

export const ANY_ROUTES = fc.oneof(...Object.values(ROUTES_BY_API));
