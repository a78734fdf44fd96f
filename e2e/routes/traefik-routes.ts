// Routes that are written by hand, for the kinds that no design compiles to.
import type { KubeObject } from '../../common/object.ts';
import type { TraceRequest } from '../../server/features/routes/request.ts';
import { BACKEND_PORT, GRPC_PORT } from './traefik-inputs.ts';

const object = (apiVersion: string, kind: string, name: string, spec: object): KubeObject => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'default' },
  spec,
});
const traefik = object.bind(null, 'traefik.io/v1alpha1');
const named = (...names: string[]) => names.map((name) => ({ name }));
const route = (match: string, service: string, ...middlewares: string[]) => ({
  kind: 'Rule',
  match: `Host(\`crd.test\`)${match && ` && ${match}`}`,
  services: [{ name: service, port: BACKEND_PORT }],
  middlewares: named(...middlewares),
});
const toTraefikService = (name: string) => ({ services: [{ name, kind: 'TraefikService' }] });

const MIDDLEWARES = {
  strip: { stripPrefix: { prefixes: ['/strip/a', '/strip'] } },
  prefix: { addPrefix: { prefix: '/in' } },
  swap: { replacePathRegex: { regex: '^/swap/(?P<id>\\d+)/(.*)', replacement: '/$2/of/$id' } },
  moved: { redirectRegex: { regex: '^http://[^/]+/moved/(.+)', replacement: 'https://new.test/$1', permanent: true } },
  secure: { redirectScheme: { scheme: 'https' } },
  via: { headers: { customRequestHeaders: { 'X-Forwarded-Scheme': 'https', Host: 'inner.test' } } },
  both: { chain: { middlewares: named('strip', 'prefix', 'via') } },
  circle: { chain: { middlewares: named('circle') } },
  twofold: { addPrefix: { prefix: '/in' }, compress: {} },
};

/** Traefik drops each of these, so their requests fall to the route for the whole host. */
const BROKEN = [
  route('PathPrefix(`/broken/a`, `/broken/b`)', 'beta'),
  route('PathPrefix(`/broken/missing`)', 'beta', 'gone'),
  route('PathPrefix(`/broken/chain`)', 'beta', 'circle'),
  route('PathPrefix(`/broken/twofold`)', 'beta', 'twofold'),
  route('PathPrefix(`/broken/service`)', 'gone'),
  { ...route('PathPrefix(`/broken/pool`)', ''), ...toTraefikService('circle') },
  { ...route('PathPrefix(`/broken/empty`)', ''), services: [] },
  {
    ...route('PathPrefix(`/broken/transport`)', ''),
    services: [{ name: 'beta', port: BACKEND_PORT, serversTransport: 'gone' }],
  },
  route('PathPrefix(`/broken/line`)\n&& Method(`GET`)', 'beta'),
];

const grpcRule = (method: object, name: string) => ({
  matches: [{ method }],
  backendRefs: [{ name, port: GRPC_PORT }],
});
const toBackend = (name: string) => ({ backendRefs: [{ name, port: BACKEND_PORT }] });
const under = (value: string, filter: object) => ({ matches: [{ path: { value } }], filters: [filter] });
const STATUSES = [301, 302, 303, 307, 308];
const onGateway = (kind: string, name: string, rules: object[], gateway = 'edge') =>
  object('gateway.networking.k8s.io/v1', kind, name, {
    parentRefs: named(gateway),
    hostnames: [`${name}.test`],
    rules,
  });

export const ROUTES: KubeObject[] = [
  ...Object.entries(MIDDLEWARES).map(([name, spec]) => traefik('Middleware', name, spec)),
  traefik('TraefikService', 'circle', { weighted: toTraefikService('circle') }),
  traefik('TraefikService', 'copied', {
    mirroring: { name: 'cart', port: 'http', mirrors: [{ name: 'beta', port: 'http', percent: 10 }] },
  }),
  traefik('IngressRoute', 'crd', {
    entryPoints: ['web'],
    routes: [
      route('', 'web'),
      route('PathPrefix(`/cart`)', 'cart'),
      route('Path(`/cart/x`)', 'beta'),
      { ...route('!Method(`GET`) && (HeaderRegexp(`x-env`, `bet`) || Query(`beta`))', 'beta'), priority: 500 },
      route('pathprefix("/strip")', 'cart', 'both'),
      route('PathRegexp(`^/swap`) &&\n  !QueryRegexp(`q`, `.*`)', 'cart', 'swap'),
      route('PathPrefix(`/moved`)', 'cart', 'moved'),
      route('PathPrefix(`/secure`)', 'cart', 'prefix', 'secure'),
      { ...route('PathPrefix(`/two/{id:[0-9]+}`, `/second`)', 'beta'), syntax: 'v2' },
      { ...route('PathPrefix(`/copied`)', ''), ...toTraefikService('copied') },
      { ...route('PathPrefix(`/noop`)', ''), ...toTraefikService('noop@internal') },
      route('PathPrefix(`/twice`)', 'beta'),
      route('PathPrefix(`/twice`)', 'cart'),
      ...BROKEN,
    ],
  }),
  onGateway('HTTPRoute', 'filter', [
    {
      matches: [{ path: { type: 'PathPrefix', value: '/' } }],
      backendRefs: [{ name: 'cart', port: BACKEND_PORT }],
      filters: ['moved', 'both'].map((name) => ({
        type: 'ExtensionRef',
        extensionRef: { group: 'traefik.io', kind: 'Middleware', name },
      })),
    },
  ]),
  onGateway('HTTPRoute', 'limits', [
    ...STATUSES.map((statusCode) =>
      under(`/${statusCode}`, { type: 'RequestRedirect', requestRedirect: { scheme: 'https', statusCode } }),
    ),
    { ...under('/cors', { type: 'CORS', cors: { allowOrigins: ['*'] } }), ...toBackend('beta') },
    {
      ...under('/gone', {
        type: 'ExtensionRef',
        extensionRef: { group: 'traefik.io', kind: 'Middleware', name: 'gone' },
      }),
      ...toBackend('beta'),
    },
    toBackend('cart'),
  ]),
  onGateway('HTTPRoute', 'astray', [toBackend('cart')], 'astray'),
  onGateway('GRPCRoute', 'grpc', [
    grpcRule({ service: 'shop.Cart' }, 'cart'),
    grpcRule({ service: 'shop.Beta', method: 'Get' }, 'beta'),
  ]),
];

const PATHS = [
  ...['/', '/cart', '/carts', '/cart/x', '/x/../cart', '/?beta', '/?beta=1', '/strip', '/strips', '/strip/a/b'],
  ...['/swap/7/a', '/swap/a', '/swap/7/a?q', '/moved/', '/moved/a?b=c', '/secure', '/two/1', '/two/x', '/second'],
  ...['/copied', '/noop', '/twice', '/broken/a'],
  ...['missing', 'chain', 'twofold', 'service', 'pool', 'empty', 'transport', 'line'].map((name) => `/broken/${name}`),
];

export const ROUTE_REQUESTS: TraceRequest[] = [
  ...PATHS.flatMap((path) =>
    [{}, { method: 'POST' }, { method: 'POST', headers: { 'x-env': 'beta' } }].map((it) => ({
      url: `http://crd.test${path}`,
      ...it,
    })),
  ),
  ...['/cart', '/strip/x', '/moved/a'].map((path) => ({ url: `http://filter.test${path}` })),
  ...[...STATUSES, 'cors', 'gone'].map((name) => ({ url: `http://limits.test/${name}` })),
];

/** Its Gateway listens on the port of Traefik's Service, which no entry point has. */
export const ASTRAY_REQUEST: TraceRequest = { url: 'http://astray.test/' };

export const GRPC_CALLS: TraceRequest[] = [
  'shop.Cart/Add',
  'shop.Beta/Get',
  'shop.Beta/GetAll',
  'shop.Beta/Put',
  'shop.Other/Get',
].map((method) => ({
  url: `http://grpc.test/${method}`,
  method: 'POST',
  headers: { 'content-type': 'application/grpc' },
}));
