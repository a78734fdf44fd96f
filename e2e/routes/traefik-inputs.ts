// These keep clear of where Traefik departs from the specifications: ties between objects, a method against a longer
// prefix, a redirect with no scheme, an Exact Ingress path under a Prefix one, and overlapping Knative paths.
import type { TraceRequest } from '../../server/features/routes/request.ts';

export const SERVICES = ['web', 'cart', 'beta'];
export const BACKEND_PORT = 8080;
export const GRPC_PORT = 9090;
/** Of the entry point to which Traefik's Service leads port 80, as under its chart. */
export const WEB_PORT = 8000;

export const GROUNDWORK = `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: traefik}
spec: {controllerName: traefik.io/gateway-controller}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: traefik}
spec: {controller: traefik.io/ingress-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: default}
spec:
  gatewayClassName: traefik
  listeners: [{name: web, port: ${WEB_PORT}, protocol: HTTP, allowedRoutes: {namespaces: {from: Same}}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: astray, namespace: default}
spec:
  gatewayClassName: traefik
  listeners: [{name: web, port: 80, protocol: HTTP}]
---
apiVersion: v1
kind: Service
metadata: {name: traefik, namespace: kube-system}
spec: {selector: {app: traefik}, ports: [{port: 80, targetPort: ${WEB_PORT}}]}
`;

const to = (service: string) => `to: [{service: ${service}, port: ${BACKEND_PORT}}]`;
const design = (name: string, spec: string) => `
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: {name: ${name}, namespace: default}
spec:
  hosts: [${name}.test]${spec}`;

export const DESIGNS = [
  design(
    'gateway',
    `
  target: gateway-api
  gateways: [default/edge]
  rules:
    - path: {prefix: /cart}
      when: {any: [{all: [{header: x-env, exact: beta}, {header: x-user, exact: qa}]}, {query: beta, exact: "1"}]}
      ${to('beta')}
    - path: {prefix: /cart}
      ${to('cart')}
    - path: {prefix: /old}
      rewrite: {prefix: /new, host: inner.test}
      headers: {request: {set: {x-via: edge}}}
      ${to('web')}
    - path: {exact: /moved}
      redirect: {scheme: https, host: elsewhere.test, status: 301}
    - path: {prefix: /split}
      to: [{service: web, port: ${BACKEND_PORT}, percent: 75}, {service: beta, port: ${BACKEND_PORT}, percent: 25}]`,
  ),
  design(
    'ingress',
    `
  target: ingress
  ingressClass: traefik
  rules:
    - {path: {prefix: /cart/items}, ${to('beta')}}
    - {path: {prefix: /cart}, ${to('cart')}}
    - {path: {exact: /old}, ${to('web')}}`,
  ),
  design(
    'knative',
    `
  target: knative
  ingressClass: traefik.ingress.networking.knative.dev
  rules:
    - {path: {prefix: /cart}, ${to('cart')}}
    - path: {prefix: /old}
      when: {all: [{header: x-env, exact: beta}, {header: x-user, exact: qa}]}
      ${to('beta')}`,
  ),
].join('\n---');

const PATHS = [
  '/',
  '/cart',
  '/cart/',
  '/cart/items/1',
  '/cart?beta=1',
  '/Cart',
  '/old',
  '/old/x',
  '/moved',
  '/moved/x',
];
const HEADERS: Record<string, string>[] = [{}, { 'x-env': 'beta' }, { 'X-Env': 'beta', 'x-user': 'qa' }];

export const REQUESTS: TraceRequest[] = ['gateway', 'ingress', 'knative'].flatMap((name) =>
  // Whether a Knative path takes /carts is left to the networking layer.
  [...PATHS, ...(name === 'knative' ? [] : ['/carts'])].flatMap((path) =>
    HEADERS.map((headers) => ({ url: `http://${name}.test${path}`, headers })),
  ),
);

export const SPLIT_REQUEST: TraceRequest = { url: 'http://gateway.test/split' };
