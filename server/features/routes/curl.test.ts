import { expect, it } from 'vitest';
import { readCurl } from './curl.ts';

it.each([
  ['curl a.test/x?y=1', { url: 'a.test/x?y=1', method: 'GET', headers: {} }],
  [
    "$ curl -sSLXPUT 'https://a.test/?a=1&b=2' -o out -H'X-A: b: c' | jq .",
    { url: 'https://a.test/?a=1&b=2', method: 'PUT', headers: { 'x-a': 'b: c' } },
  ],
  [
    'curl \\\n  --url "http://a.test" \\\r\n  --data-raw \'{"a":1}\' --compressed',
    { url: 'http://a.test', method: 'POST', headers: {} },
  ],
  ['curl -G -d q=tea -I a.test/s 2>&1', { url: 'a.test/s?q=tea', method: 'HEAD', headers: {} }],
  [
    'curl -H "Authorization: Bearer $TOKEN" -H "Accept:" -H "x-on;" -b a=1 a.test',
    { url: 'a.test', method: 'GET', headers: { authorization: 'Bearer $TOKEN', 'x-on': '', cookie: 'a=1' } },
  ],
  [
    "curl a.test -H $'x-a: it\\'s' --resolve a.test:80:192.0.2.1",
    { url: 'a.test', method: 'GET', headers: { 'x-a': "it's" } },
  ],
  [
    'curl ^"https://a.test/?a=1^&b=^%^20^" ^\r\n  -H ^"x-a: ^\\^"v^\\^" ^$x^" ^\r\n  -b ^"a=1; b=2^"',
    { url: 'https://a.test/?a=1&b=%20', method: 'GET', headers: { 'x-a': '"v" $x', cookie: 'a=1; b=2' } },
  ],
  ['curl.exe "a.test" ^\n  -X POST', { url: 'a.test', method: 'POST', headers: {} }],
  ['curl a.test -H "x-a: b^c"', { url: 'a.test', method: 'GET', headers: { 'x-a': 'b^c' } }],
])('reads %s', (line, request) => {
  expect(readCurl(line)).toEqual(request);
});

it.each([
  ['wget a.test', 'does not start with curl'],
  ['curl -v', 'no URL'],
  ["curl 'a.test", 'quote is not closed'],
  ['curl a.test -H', '-H has no value'],
  ['curl a.test -H x-beta: 1', 'two URLs'],
  ['curl a.test/?a=1&b=2', 'put the URL in quotes'],
  ['curl ftp://a.test', 'its scheme is ftp'],
])('says why it cannot read %s', (line, cause) => {
  expect(() => readCurl(line)).toThrow(cause);
});
