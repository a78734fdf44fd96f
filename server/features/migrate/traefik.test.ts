import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { convert } from '../designs/convert.ts';
import { gatewayOn } from '../routes/testing/gateways.ts';
import { nginxIngress, TLS } from '../routes/testing/nginx.ts';
import { HOST, service } from '../routes/testing/objects.ts';
import { installedTraefik } from '../routes/testing/proxies.ts';
import { migrated, seen, stateOf } from './testing.ts';

const LOGIN = { 'auth-type': 'basic', 'auth-secret': 'users' };
const WEB = nginxIngress('web', ['/ one']);

function run(...objects: KubeObject[]) {
  const { hosts, objects: written, after } = migrated(stateOf(objects), { gatewayClass: 'traefik' });
  const host = hosts.find((it) => it.host === HOST);
  return {
    verdict: host?.verdict,
    moves: host?.compared.moves.map(({ summary }) => summary),
    asked: host?.tasks.map(({ reason, remedy }) => `${reason} ${remedy}`).join(),
    text: JSON.stringify(written),
    reached: (url: string) => seen(after, { url, gateway: host?.gateway }).services,
  };
}

it('redirects with 301, and says that it differs', () => {
  const { verdict, moves } = run(nginxIngress('web', ['/ one'], {}, TLS));
  expect([verdict, moves]).toEqual(['DIFFERS', [expect.stringMatching(/308 to .* → 301 to/)]]);
});

it('writes no CORS filter, and asks for a Middleware', () => {
  const ingress = nginxIngress('web', ['/ one'], { 'enable-cors': 'true', 'rewrite-target': '/a' });
  const { verdict, asked, reached } = run(ingress);
  expect([verdict, reached(HOST)]).toEqual(['NEEDS_HAND', ['one']]);
  expect(asked).toContain('set `accessControlAllowOriginList: ["*"]`, `');
  const { notCarriedOver } = convert(stateOf([ingress, ...gatewayOn('traefik')]), ingress, 'gateway-api', {});
  expect(notCarriedOver.map(({ reason }) => reason).join()).toContain('Traefik has no filter');
});

it('gives listeners the ports of the entry points', () => {
  const { verdict, text } = run(WEB, ...installedTraefik());
  expect([verdict, text]).toEqual(['SAME', expect.stringContaining('"port":8000')]);
});

it.each([
  [{ name: 'https' }, 'NEEDS_HAND'],
  [{ appProtocol: 'kubernetes.io/h2c' }, 'NEEDS_HAND'],
  [{ appProtocol: 'tcp' }, 'NEEDS_HAND'],
  [{ name: 'https', appProtocol: 'http' }, 'SAME'],
])('judges a backend with the port %j', (port, verdict) => {
  expect(run(nginxIngress('web', ['/ own']), service('own', { ports: [{ port: 80, ...port }] })).verdict).toBe(verdict);
});

it.each([
  ['', '/api'],
  ['', '=/api'],
  ['*.test', '/api'],
])('lets no rule of the host "%s" for %s past a guard', (host, path) => {
  const tls = host ? { tls: [{ hosts: [host], secretName: 'any' }] } : {};
  const { reached } = run(
    nginxIngress('admin', ['/ one'], LOGIN, TLS),
    nginxIngress('any', [`${path} one`], { 'ssl-redirect': 'false' }, { host, ...tls }),
  );
  expect([`http://${HOST}/api`, `https://${HOST}/api`, 'b.test/api'].map(reached)).toEqual([[], [], ['one']]);
});

it('outranks a wildcard that had to outrank a broader host itself', () => {
  const { reached } = run(
    nginxIngress('admin', ['/ one'], LOGIN),
    nginxIngress('open', ['/ one'], {}, { host: '*.test' }),
    nginxIngress('shut', ['/x two'], LOGIN, { host: '*.test' }),
    nginxIngress('any', ['/x/long/er three'], {}, { host: '' }),
  );
  expect([`${HOST}/`, `${HOST}/x/long/er`, 'b.test/x/long/er', 'b.test/'].map(reached)).toEqual([[], [], [], ['one']]);
});
