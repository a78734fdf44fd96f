import { describe, expect, it } from 'vitest';
import { fateOf, faultsIn, filteredBy, gatewayOn, listener } from '../../testing/gateways.ts';
import { backend, httpRoute, path, service } from '../../testing/objects.ts';
import { installedTraefik, movesOf, traced } from '../../testing/proxies.ts';

const UNSUPPORTED = 'traefik/unsupported-setting site';
const CORS = { type: 'CORS', cors: { allowOrigins: ['*'] } };
const redirect = (statusCode: number) => ({
  filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https', statusCode } }],
});
const onPort = (port: number) => gatewayOn('traefik', [listener('http', 'HTTP', port)]);
const SITE = httpRoute('site', [backend('one')]);
const speaking = (appProtocol: string) => service('one', { ports: [{ name: 'web', port: 80, appProtocol }] });

// The answers are those of Traefik 3.7.1.
it.each([
  ['301', redirect(301), '301 to https://a.test/a', []],
  ...[303, 307, 308].map((it) => [`${it}`, redirect(it), 'two /a', [UNSUPPORTED]] as const),
  ['CORS', { ...backend('one'), filters: [CORS] }, 'status 500', [UNSUPPORTED]],
  ['CORS on a backend', backend('one', { filters: [CORS] }), 'status 500', [UNSUPPORTED]],
  [
    'a mirror',
    {
      ...backend('one'),
      filters: [{ type: 'RequestMirror', requestMirror: { backendRef: { name: 'two', port: 80 } } }],
    },
    'status 500',
    [UNSUPPORTED],
  ],
  [
    'the old group',
    { ...backend('one'), ...filteredBy('x', 'Middleware', 'traefik.containo.us') },
    'status 500',
    [UNSUPPORTED],
  ],
  [
    'a missing Middleware',
    { ...backend('one'), ...filteredBy('x', 'Middleware', 'traefik.io') },
    'two /a',
    ['traefik/reference-not-found site'],
  ],
] as const)('a rule with %s', (_, rule, fate, faults) => {
  const objects = [...onPort(80), httpRoute('site', [{ ...path('/a'), ...rule }, backend('two')])];
  expect([fateOf(objects, 'a.test/a'), faultsIn(...objects)]).toEqual([fate, faults]);
});

it('says why a rule is dropped', () => {
  expect(JSON.stringify(traced([...onPort(80), httpRoute('site', [redirect(308)])]))).toContain('only with 301 or 302');
});

it('goes by a backend’s appProtocol', () => {
  const fates = ['HTTP', 'kubernetes.io/ws', 'tcp', 'grpc'].map((it) =>
    fateOf([...onPort(80), SITE, speaking(it)], 'a.test'),
  );
  expect(fates).toEqual(['one /', 'one /', 'status 500', 'status 500']);
  expect(movesOf([...onPort(80), SITE], [speaking('https')]).join()).toContain(
    'not modelled: gains TLS to the backend',
  );
});

describe('a listener', () => {
  it('is reached through Traefik’s Service', () => {
    const objects = [...installedTraefik(), ...onPort(8000), SITE];
    expect([fateOf(objects, 'a.test'), faultsIn(...objects)]).toEqual(['one /', []]);
  });

  it('serves nothing without an entry point on its own port', () => {
    const objects = [...installedTraefik(), ...onPort(80), SITE];
    expect([fateOf(objects, 'a.test'), faultsIn(...objects)]).toEqual([
      'no route (404)',
      ['traefik/route-not-served main'],
    ]);
    expect(movesOf([...installedTraefik(), ...onPort(8000), SITE], onPort(80))).toEqual([
      'a.test/: one → no route (404)',
    ]);
  });

  it('is taken to work on the chart’s port or the usual one where Traefik is not in view', () => {
    expect([80, 8000].map((port) => fateOf([...onPort(port), SITE], 'a.test'))).toEqual(['one /', 'one /']);
  });

  it('has its entry point’s redirect', () => {
    const installed = installedTraefik('--entryPoints.web.http.redirections.entryPoint.to=:443');
    expect(fateOf([...installed, ...onPort(8000), SITE], 'a.test')).toBe('301 to https://a.test/');
  });

  it('is in doubt under a Traefik that reads no Gateways', () => {
    const installed = installedTraefik('--providers.kubernetesgateway=false');
    expect(traced([...installed, ...onPort(8000), SITE]).outcome).toBe('UNKNOWN');
  });
});
