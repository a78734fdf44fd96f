import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runs } from '../../model/testing.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import type { TraceRequest } from '../routes/request.ts';
import { nginxIngress, TLS } from '../routes/testing/nginx.ts';
import { HOST } from '../routes/testing/objects.ts';
import { CONTROLLERS, migrated, seen, stateOf } from './testing.ts';

const ANNOTATIONS: Record<string, string>[] = [
  { 'use-regex': 'true' },
  { 'rewrite-target': '/$2' },
  { 'rewrite-target': '/v/$1' },
  { 'rewrite-target': '$1' },
  { 'rewrite-target': '/a', 'x-forwarded-prefix': '/p' },
  { 'rewrite-target': 'https://elsewhere.test/$1' },
  { canary: 'true', 'canary-weight': '30' },
  { canary: 'true', 'canary-by-header': 'x', 'canary-by-cookie': 'c' },
  { canary: 'true', 'canary-by-header': 'x', 'canary-by-header-pattern': 'lway' },
  { 'permanent-redirect': 'https://elsewhere.test/?a=1' },
  { 'app-root': '/ab' },
  { 'ssl-redirect': 'false' },
  { 'server-alias': 'c.test' },
  { 'from-to-www-redirect': 'true' },
  { 'enable-cors': 'true' },
  { 'upstream-vhost': 'inner.test' },
  { 'auth-url': 'http://login.app.svc.cluster.local/check' },
  { 'auth-url': 'https://login.test/' },
  { 'allowlist-source-range': '10.0.0.0/8', 'denylist-source-range': '10.1.0.0/16' },
  { satisfy: 'any' },
];

const TEXTS = [
  '/',
  '/',
  '/a',
  '=/a',
  '=/',
  '/ab/',
  '~/a/b',
  '~/a(/|$)(.*)',
  '~/(.*)',
  '~/a/?(.*)',
  '~/ab(/.*)',
  '~/a[bz]+$',
];

const ingress = (index: number) =>
  fc
    .record({
      paths: fc.array(fc.tuple(fc.constantFrom(...TEXTS), fc.constantFrom('one', 'two', 'three')), {
        minLength: 1,
        maxLength: 2,
      }),
      annotations: fc.subarray(ANNOTATIONS, { maxLength: 2 }),
      host: fc.constantFrom(HOST, HOST, HOST, 'b.test', ''),
      tls: fc.constantFrom({}, {}, TLS),
    })
    .map(({ paths, annotations, host, tls }) =>
      nginxIngress(
        `route-${index}`,
        paths.map((it) => it.join(' ')),
        Object.assign({}, ...annotations),
        { host, age: index + 1, ...tls },
      ),
    );

const PATHS = [
  '/',
  '/z',
  '/?q=1',
  '/a',
  '/A',
  '/a?q=1',
  '/a/',
  '/A/z',
  '/a/z/y',
  '/az',
  '/ab',
  '/ab/',
  '/AB/z',
  '/a/b',
  '/a/bz',
];
const VARIANTS = [
  {},
  { method: 'OPTIONS' },
  { headers: { x: 'always' } },
  { headers: { x: 'never', cookie: 'c=always' } },
  { headers: { cookie: 'b=1; C=always' } },
  { from: { ip: '10.2.0.1' } },
  { from: { ip: '10.1.0.1' } },
  { from: { ip: '192.0.2.1' } },
];

it.each(Object.keys(CONTROLLERS))(
  'on %s, “the same” is true, each difference is real, and no guard is left open',
  (gatewayClass) => {
    const verdicts: string[] = [];
    fc.assert(
      fc.property(fc.tuple(ingress(0), ingress(1), ingress(2)), (ingresses) => {
        const before = stateOf(ingresses);
        const { hosts, after } = migrated(before, { gatewayClass });
        for (const { host, verdict, gateway, compared } of hosts) {
          verdicts.push(verdict);
          const onBothSides = (request: TraceRequest) =>
            [seen(before, { ...request, gateway: 'ingress:nginx' }), seen(after, { ...request, gateway })] as const;
          for (const { request } of compared.moves) {
            const [was, is] = onBothSides(request);
            expect(is, JSON.stringify(request)).not.toEqual(was);
          }
          const name = host === '*' ? 'other.example' : host;
          // Without a certificate, HTTPS is a minor difference.
          const schemes = tablesFor(before, name).flatMap(({ scheme, isIncidental }) => (isIncidental ? [] : scheme));
          for (const url of schemes.flatMap((scheme) => PATHS.map((path) => `${scheme}://${name}${path}`))) {
            for (const variant of verdict === 'SAME' ? VARIANTS : [{}]) {
              const request = { url, ...variant } as TraceRequest;
              const [was, is] = onBothSides(request);
              if (verdict === 'SAME') expect(is, JSON.stringify(request)).toEqual(was);
              if (was.delivery === 'CONDITIONAL' && is.services.some((it) => was.services.includes(it)))
                expect(is.delivery, url).not.toBe('REACHES');
            }
          }
        }
      }),
      { seed: 25, numRuns: runs(15) },
    );
    expect(new Set(verdicts)).toEqual(new Set(['SAME', 'DIFFERS', 'NEEDS_HAND']));
  },
);
