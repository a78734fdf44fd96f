import { expect, test } from 'vitest';
import { questionsFor } from './suggestions';

test.each([
  ['web', []],
  ['shop/web', []],
  ['shop.example.com', ['/routes/?q=shop.example.com', '/trace/?url=http%3A%2F%2Fshop.example.com']],
  ['https://a.b/c?d', ['/trace/?url=https%3A%2F%2Fa.b%2Fc%3Fd', '/routes/?q=a.b']],
  [`app.\${DOMAIN}`, ['/routes/?q=app.%24%7BDOMAIN%7D', '/trace/?url=http%3A%2F%2Fapp.%24%7BDOMAIN%7D']],
  ['203.0.113.0/24', ['/bgp/?prefix=203.0.113.0%2F24']],
  ['2001:db8::1', ['/bgp/?prefix=2001%3Adb8%3A%3A1%2F128']],
])('%s', (text, hrefs) => {
  expect(questionsFor(text).map(({ href }) => href)).toEqual(hrefs);
});
