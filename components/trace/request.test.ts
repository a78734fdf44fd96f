import { expect, it } from 'vitest';
import { formFromParams, requestOf, traceHref } from './request';

it('carries a request through a link unchanged', () => {
  const request = { url: 'https://a.test/x?y=1&z=%20', method: 'PUT', headers: { a: 'b: c', d: '' }, gateway: 'mesh' };
  const params = new URL(traceHref(request), 'http://localhost').searchParams;
  expect(requestOf(formFromParams(params))).toEqual(request);
});

it.each([
  { namespace: 'shop', name: 'web-1' },
  { namespace: 'shop', kind: 'Deployment', name: 'web' },
  { ip: '10.0.0.1' },
  { ip: 'fd00::1' },
])('carries the caller %j through a link', (from) => {
  const params = new URL(traceHref({ url: 'web', from }), 'http://localhost').searchParams;
  expect(requestOf(formFromParams(params))).toEqual({ url: 'web', from });
});
