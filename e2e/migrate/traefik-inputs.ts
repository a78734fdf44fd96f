// Ingresses of ingress-nginx that are migrated to a real Traefik, and the requests that are then sent through it.
import { withValueAt } from '../../common/field.ts';
import type { TraceRequest } from '../../server/features/routes/request.ts';
import { ingressClass, nginxIngress } from '../../server/features/routes/testing/nginx.ts';
import { BACKEND_PORT } from '../routes/traefik-inputs.ts';

const CANARY = { canary: 'true', 'canary-by-header': 'x-beta', 'canary-by-cookie': 'beta' };

const ingress = (name: string, host: string, paths: string[], annotations = {}) =>
  withValueAt(
    JSON.parse(
      JSON.stringify(nginxIngress(`default/${name}`, paths, annotations, { host })).replaceAll(
        '"number":80',
        `"number":${BACKEND_PORT}`,
      ),
    ),
    ['metadata', 'creationTimestamp'],
    undefined,
  );

export const NGINX_INGRESSES = [
  ingressClass(),
  ingress('plain', 'plain.test', ['/ web', '/docs/ cart', '=/cart cart']),
  ingress('plain-next', 'plain.test', ['=/cart beta'], CANARY),
  ingress('regex', 'regex.test', ['/ web', '/app cart', '~/api/.* cart', '~/ap[a-z] web'], { 'use-regex': 'true' }),
  ingress('rewritten', 'rewritten.test', ['/old web'], { 'rewrite-target': '/new', 'upstream-vhost': 'inner.test' }),
  ingress('sent', 'sent.test', ['/ web'], {
    'permanent-redirect': 'https://new.test/x',
    'permanent-redirect-code': '308',
  }),
];

/** Traefik has no 308, so this one is compared with the trace through the Gateway. */
export const MIGRATED_REDIRECT: TraceRequest = { url: 'http://sent.test/', gateway: 'default/edge' };

const to = (host: string, ...paths: string[]) => paths.map((path) => ({ url: `http://${host}${path}` }));

export const MIGRATED_REQUESTS: TraceRequest[] = [
  ...to('plain.test', '/', '/docs', '/docs?page=2', '/docs/', '/docs/a', '/docsx', '/DOCS/', '/cart', '/cart/'),
  ...[
    { 'x-beta': 'always' },
    { 'x-beta': 'never', cookie: 'beta=always' },
    { cookie: 'a=1; BETA=always' },
    { cookie: 'xbeta=always' },
  ].map((headers) => ({ url: 'http://plain.test/cart', headers: headers as Record<string, string> })),
  ...to('regex.test', '/', '/app', '/APPLE', '/x/app', '/api/v1', '/Api', '/ap'),
  ...to('rewritten.test', '/old', '/OLDER/x', '/x/old'),
];
