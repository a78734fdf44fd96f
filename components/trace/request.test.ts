import { expect, it } from 'vitest';
import { formFromParams, requestOf, traceHref } from './request';

it('carries a request through a link unchanged', () => {
  const request = { url: 'https://a.test/x?y=1&z=%20', method: 'PUT', headers: { a: 'b: c', d: '' }, gateway: 'mesh' };
  const params = new URL(traceHref(request), 'http://localhost').searchParams;
  expect(requestOf(formFromParams(params))).toEqual(request);
});
