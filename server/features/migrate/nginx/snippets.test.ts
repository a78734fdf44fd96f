import { expect, it } from 'vitest';
import { isGuardingSnippet } from './snippets.ts';

it.each([
  'deny all;',
  'if ($http_x_key != "s") { return 302 https://login.test; }',
  'if ($cookie_user = "") { rewrite ^ /login redirect; }',
  'limit_except GET { }',
  'location /metrics { return 200; }',
  'rewrite_by_lua_block { check() }',
  'include /etc/nginx/office.conf;',
  'add_header X "#"; return 503;',
])('%s may turn callers away', (text) => {
  expect(isGuardingSnippet('configuration-snippet', text)).toBe(true);
});

it.each([
  'more_set_headers "X-Frame-Options: deny; return 403";',
  'add_header Access-Control-Allow-Origin *; # allow all',
  'if ($uri ~* \\.js$) { expires 1d; }',
  'rewrite ^/app$ /app/ permanent;\nproxy_set_header Upgrade $http_upgrade;',
])('%s lets every caller through', (text) => {
  expect(isGuardingSnippet('configuration-snippet', text)).toBe(false);
});
