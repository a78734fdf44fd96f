import fc from 'fast-check';
import type { KubeObject } from '../../../../common/object.ts';
import type { TraceRequest } from '../request.ts';
import { HOST, ingressPath, object } from './objects.ts';

export const ingressClass = (name = 'nginx', controller = 'k8s.io/ingress-nginx'): KubeObject => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name },
  spec: { controller },
});

export const workload = (name: string, container: object = {}, replicas = 1) =>
  object('apps/v1', 'Deployment', name, {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'main', ...container }] } },
  });

export const nginxConfig = (data: object) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'settings', namespace: 'ingress-nginx' },
  data,
});

/** The class, the controller and its ConfigMap. */
export const nginx = (data: object = {}, { args = [] as string[], version = '1.15.1' } = {}): KubeObject[] => [
  ingressClass(),
  workload('ingress-nginx/controller', {
    image: `ingress-nginx/controller:v${version}`,
    args: ['/nginx-ingress-controller', '--configmap=$(POD_NAMESPACE)/settings', ...args],
  }),
  nginxConfig(data),
];

export const TLS = { tls: [{ hosts: [HOST], secretName: 'cert' }] };

/** A path is `TEXT SERVICE`. It is Exact after a `=`, and ImplementationSpecific after a `~`. */
export function nginxIngress(
  name: string,
  paths: string[],
  annotations: Record<string, string> = {},
  { host = HOST, age = 1, ...spec }: { host?: string; age?: number; [field: string]: unknown } = {},
) {
  const items = paths.map((written) => {
    const [, mark = '', text = '', service = ''] = /^([=~]?)(\S+) (\S+)$/.exec(written) ?? [];
    return ingressPath(text, service, { '=': 'Exact', '~': 'ImplementationSpecific' }[mark]);
  });
  const prefixed = Object.entries(annotations).map(([key, value]) => [`nginx.ingress.kubernetes.io/${key}`, value]);
  const rules = [{ ...(host && { host }), http: { paths: items } }];
  return object('networking.k8s.io/v1', 'Ingress', name, { ingressClassName: 'nginx', rules, ...spec }, age, {
    annotations: Object.fromEntries(prefixed),
  });
}

const ANNOTATIONS: Record<string, string>[] = [
  { 'use-regex': 'true' },
  { 'rewrite-target': '/$2' },
  { 'rewrite-target': '/a', 'x-forwarded-prefix': '/p' },
  { canary: 'true', 'canary-weight': '30' },
  { canary: 'true', 'canary-by-header': 'x', 'canary-by-cookie': 'c' },
  { 'permanent-redirect': 'https://elsewhere.test/' },
  { 'app-root': '/ab' },
  { 'ssl-redirect': 'false' },
  { 'force-ssl-redirect': 'true' },
  { 'server-alias': 'c.test' },
  { 'from-to-www-redirect': 'true' },
  { 'enable-cors': 'true' },
  { 'upstream-vhost': 'inner.test' },
  { 'auth-url': 'https://login.test/' },
  { 'proxy-body-size': '8m' },
];

const randomPath = fc
  .tuple(
    fc.constantFrom('/', '/', '/a', '=/a', '/ab/', '~/a/b', '~/a(/|$)(.*)'),
    fc.constantFrom('one', 'two', 'three'),
  )
  .map((parts) => parts.join(' '));

const randomIngress = fc.record({
  paths: fc.array(randomPath, { minLength: 1, maxLength: 2 }),
  annotations: fc.subarray(ANNOTATIONS, { maxLength: 2 }).map((some) => Object.assign({}, ...some)),
  host: fc.constantFrom(HOST, HOST, 'b.test'),
  tls: fc.constantFrom({}, {}, TLS),
});

const made = (index: number) =>
  randomIngress.map(({ paths, annotations, host, tls }) =>
    nginxIngress(`route-${index}`, paths, annotations, { host, age: index + 1, ...tls }),
  );

/** Three stored Ingresses, and one that replaces one of them or is new. */
export const NGINX_CHANGES = fc.tuple(fc.tuple(made(0), made(1), made(2)), fc.nat(3).chain(made));

export const NGINX_REQUESTS: TraceRequest[] = [
  `http://${HOST}`,
  `https://${HOST}`,
  'http://b.test',
  'http://c.test',
  `http://www.${HOST}`,
].flatMap((site) =>
  ['/', '/z', '/a', '/A', '/a/', '/a/z', '/az', '/ab', '/ab/z', '/a/b', '/a/bz'].flatMap((path) =>
    [{}, { method: 'OPTIONS' }, { headers: { x: 'always' } }, { headers: { cookie: 'c=always' } }].map(
      (more) => ({ url: site + path, ...more }) as TraceRequest,
    ),
  ),
);
