import { expect, it } from 'vitest';
import { formFromParams, formOf, requestOf, traceHref, withoutCredentials } from './request';

it('carries a request through a link unchanged', () => {
  const request = { url: 'https://a.test/x?y=1&z=%20', method: 'PUT', headers: { a: 'b: c', d: '' }, gateway: 'mesh' };
  const params = new URL(traceHref(request), 'http://localhost').searchParams;
  expect(requestOf(formFromParams(params))).toEqual(request);
});

it('keeps logins out of what is shared', () => {
  const headers = { Authorization: 'Bearer abc', cookie: 'sid=1', 'X-Api-Key': 'k', 'x-beta': '1' };
  expect(requestOf(withoutCredentials(formOf({ url: 'https://me:pw@a.test/@x', headers })))).toEqual({
    url: 'https://a.test/@x',
    headers: { authorization: 'hidden', cookie: 'hidden', 'x-api-key': 'hidden', 'x-beta': '1' },
  });
});
