import { expect, it } from 'vitest';
import { proxyFromEnvironment } from './proxy.ts';

it.each([
  ['https://api.corp.example', '', true],
  ['http://api.corp.example', '', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.2', '', false],
  ['https://[::1]', '', false],
  ['https://api.corp.example', '*', false],
  ['https://api.corp.example', 'other.example, CORP.example', false],
  ['https://corp.example', 'corp.example', false],
  ['https://corp.example', '.corp.example,*.corp.example,orp.example,', true],
  ['https://api.corp.example', '*.corp.example:443', false],
  ['https://api.corp.example:6443', 'corp.example:443', true],
  ['https://192.0.2.1', '2001:db8::/32,192.0.2.0/24', false],
  ['https://192.0.2.1', '192.0.2.128/25,192.0.2.2', true],
  ['https://[2001:db8::1]:6443', '[2001:db8:0::1]:6443', false],
  ['https://[2001:db8::1]', '2001:db8::1', false],
])('%s with NO_PROXY=%s is proxied: %s', (url, no_proxy, isProxied) => {
  const proxy = proxyFromEnvironment(new URL(url), { HTTPS_PROXY: 'proxy.example:3128', no_proxy });
  expect(proxy).toBe(isProxied ? 'http://proxy.example:3128' : undefined);
});
