import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { toYamlDocuments } from '../../common/yaml/read.ts';
import { CLASSES, CONTROLLERS, migrated, stateOf } from '../../server/features/migrate/testing.ts';
import { ingressClass, nginxIngress } from '../../server/features/routes/testing/nginx.ts';
import { service } from '../../server/features/routes/testing/objects.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';

const on = (name: string, paths: string[], annotations: Record<string, string>, more = {}) =>
  nginxIngress(name, paths, annotations, {
    host: `${name}.test`,
    tls: [{ hosts: [`${name}.test`], secretName: name }],
    ...more,
  });

/** One of each thing that is written. */
const INGRESSES = [
  on('web', ['/ one', '/docs/ two', '=/a one', '~/odd[x] two', '~/a/../b two'], {
    'server-alias': 'alias.test',
    'from-to-www-redirect': 'true',
  }),
  nginxIngress(
    'next/web',
    ['/ beta'],
    { canary: 'true', 'canary-weight': '5', 'canary-by-cookie': 'b', 'canary-by-header': 'X-B' },
    { host: 'web.test', age: 2 },
  ),
  on('api', ['~/api(/|$)(.*) three', '~/v[0-9]/(.*) three'], {
    'rewrite-target': '/$2',
    'x-forwarded-prefix': '/api',
    'upstream-vhost': 'inner.test:80',
  }),
  on('cors', ['/ three'], {
    'enable-cors': 'true',
    'cors-allow-origin': 'https://a.test, https://*.b.test',
    'proxy-read-timeout': '999999',
  }),
  on('moved', ['/a three'], {
    'permanent-redirect': 'https://elsewhere.test:8443/?a=1',
    'permanent-redirect-code': '300',
    'app-root': '/ui',
  }),
  on('login', ['/ three', '/docs/ three'], {
    'auth-url': 'http://sso.next.svc/check',
    'auth-response-headers': 'X-User',
    'allowlist-source-range': '10.0.0.0/8,2001:db8::1',
  }),
  on('passwords', ['/ three'], { 'auth-type': 'basic', 'auth-secret': 'users', 'auth-tls-secret': 'app/ca' }),
  on(
    'wide',
    Array.from({ length: 20 }, (_, index) => `/p${index}/ three`),
    {},
    { host: '*.wide.test' },
  ),
  on('any', ['/ping three'], {}, { host: '' }),
  service('next/beta'),
  service('next/sso'),
];

describe.skipIf(lacks('migrated routes on an API server', ...CONTROL_PLANE))('a real API server', () => {
  let plane: ControlPlane;
  beforeAll(async () => {
    plane = await startControlPlane({ crds: ['gateway-api', 'envoy-gateway'] });
    await plane.apply(
      ['app', 'next', 'gateways'].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
    );
  });
  afterAll(() => plane?.stop());

  // Server-side apply refuses a field that the schema lacks.
  it.each(Object.keys(CONTROLLERS))('accepts all that is written for %s', async (gatewayClass) => {
    const exact = migrated(stateOf(INGRESSES), { gatewayClass });
    const plain = migrated(stateOf(INGRESSES), { gatewayClass, plain: ['web.test', 'api.test'] });
    const objects = [...new Map([...exact.objects, ...plain.objects].map((it) => [JSON.stringify(it), it])).values()];
    const kinds = new Set((await plane.apply(objects, { dryRun: true })).map(({ kind }) => kind));
    const envoys = gatewayClass === 'envoy' ? ['ClientTrafficPolicy', 'HTTPRouteFilter', 'SecurityPolicy'] : [];
    expect(kinds).toEqual(new Set(['Namespace', 'ReferenceGrant', 'Gateway', 'HTTPRoute', ...envoys]));
  });
});

it('the command writes a file for each host, which then counts as done, and replaces none', () => {
  const ingresses = ['a', 'b'].map((name) => on(name, ['/ one'], {}));
  const folder = tempFolder({
    'all.yaml': toYamlDocuments([ingressClass(), ...CLASSES, service('one'), ...ingresses]),
  });
  const run = (...args: string[]) => signalbox(['migrate', '--gateway-class', 'envoy', '--dir', folder, ...args]);
  const out = join(folder, 'gateway');
  expect(run('--host', 'a.test', '--out', out, '-o', 'markdown').stdout).toContain('**0 of 1 host done.');
  expect(readdirSync(out)).toEqual(['00-gateway.yaml', 'a-test.yaml']);
  expect(JSON.parse(run('-o', 'json').stdout).hosts).toMatchObject([
    { host: 'a.test', verdict: 'SAME', isDone: true, requests: [] },
    { host: 'b.test', verdict: 'SAME', stage: 'PROPOSED' },
  ]);
  expect(run('--out', out)).toMatchObject({ status: 2, stderr: expect.stringContaining('00-gateway.yaml') });
});
