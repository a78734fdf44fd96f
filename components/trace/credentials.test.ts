import { expect, it } from 'vitest';
import { withoutCredentials } from './credentials';
import { formOf, requestOf } from './request';

const shared = (request: object, matches?: string[]) =>
  requestOf(withoutCredentials(formOf({ url: 'a.test', ...request }), matches));

it('keeps logins out of what is shared', () => {
  const headers = { Authorization: 'Bearer abc', cookie: 'sid=1', 'X-Api-Key': 'k', 'x-beta': '1', 'x-id': 'eyJa.b.c' };
  expect(shared({ url: 'https://me:pw@a.test/@x?q=tea&access_token=t&monkey=1#id_token=u', headers })).toEqual({
    url: 'https://a.test/@x?q=tea&access_token=hidden&monkey=1#id_token=hidden',
    headers: {
      authorization: 'Bearer hidden',
      cookie: 'hidden',
      'x-api-key': 'hidden',
      'x-beta': '1',
      'x-id': 'hidden',
    },
  });
});

it('keeps the cookies that routing reads, but not the value of a login', () => {
  const matches = [
    'header cookie matches ^(.*;\\s*)?(user=jason)(;.*)?$',
    'header cookie matches .*session=.*',
    'path /id',
  ];
  expect(shared({ headers: { cookie: 'id=7; user=jason; session=abc' } }, matches).headers).toEqual({
    cookie: 'user=jason; session=hidden',
  });
});
