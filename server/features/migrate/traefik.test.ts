import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { convert } from '../designs/convert.ts';
import { gatewayOn } from '../routes/testing/gateways.ts';
import { nginxIngress, TLS } from '../routes/testing/nginx.ts';
import { HOST, service } from '../routes/testing/objects.ts';
import { installedTraefik, middleware } from '../routes/testing/proxies.ts';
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

describe.each(['', '*.test'])('the host "%s", moved after a host under it', (host) => {
  const broad = (path: string) => nginxIngress('any', [`${path} one`], {}, { host });
  const backendRefs = [{ name: 'one', port: 80 }];
  const filters = [{ type: 'ExtensionRef', extensionRef: { group: 'traefik.io', kind: 'Middleware', name: 'login' } }];

  /** The first host has moved, its Ingress is gone, and its route has been given `rules`. */
  function later(path: string, rules?: object[]) {
    const first = migrated(stateOf([nginxIngress('admin', ['/ one'], LOGIN)]), { gatewayClass: 'traefik' });
    const edited = first.after
      .list(Kind.HttpRoute)
      .map((it) => ({ ...it, spec: { ...it.spec, ...(rules && { rules }) } }));
    const login = middleware('login', { basicAuth: { secret: 'users' } });
    const state = first.after.edit([...edited, login, broad(path)]);
    const { hosts, after } = migrated(state, { gatewayClass: 'traefik' });
    const [{ verdict, tasks, gateway }] = hosts;
    const reached = (url: string) => seen(after, { url, gateway }).services;
    return { verdict, reasons: tasks.map(({ reason }) => reason).join(), reached };
  }

  it.each([
    ['shut', undefined],
    ['guarded', [{ filters, backendRefs }]],
  ])('is shut if it would take %s paths', (_, rules) => {
    const { verdict, reasons, reached } = later('/api', rules);
    expect([verdict, reached(`${HOST}/api`)]).toEqual(['NEEDS_HAND', []]);
    expect(reasons).toContain(`outrank the guarded or shut rules of ${HOST}`);
  });

  it('is written open if it takes none', () => {
    expect(later('/').reached('b.test/')).toEqual(['one']);
    expect(later('/api', [{ backendRefs }]).reached('b.test/api')).toEqual(['one']);
  });
});
