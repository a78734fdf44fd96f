import { expect, it } from 'vitest';
import { fateOf, faultsIn, filteredBy, gatewayOn, listener } from '../../testing/gateways.ts';
import { backend, gatewayApi, httpRoute, path, stateWith } from '../../testing/objects.ts';
import { traceRequest } from '../../trace/trace.ts';

const NONE = 'no route (404)';
const to = (name: string, value: string, type?: string) => ({ ...path(value, type), ...backend(name) });
const regex = (name: string, value: string) => to(name, value, 'RegularExpression');
const site = (...rules: object[]) => [httpRoute('site', rules)];
const wildcard = (age: number, ...rules: object[]) => httpRoute('any', rules, { hostnames: ['*.test'] }, age);
const toV = { type: 'URLRewrite', urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch: '/v' } } };

// Each row was run through Envoy Gateway 1.9.0, Istio and Traefik 3.7.1, and has their answers in that order.
it.each([
  ['a regex against the prefix /', site(to('one', '/'), regex('two', '/a.*')), '/a', ['two /a', 'one /a', 'two /a']],
  [
    'a regex against a longer prefix',
    site(to('one', '/a/bcd'), regex('two', '/a.*')),
    '/a/bcd',
    ['two /a/bcd', 'one /a/bcd', 'one /a/bcd'],
  ],
  ['two regexes', site(regex('one', '/.*'), regex('two', '/a.*')), '/a', ['two /a', 'two /a', 'two /a']],
  ['a regex that fits a part', site(regex('one', '/b')), '/a/b/c', [NONE, NONE, 'one /a/b/c']],
  [
    'a regex that is not RE2',
    site({ matches: [...regex('one', '(?!x)').matches, ...path('/a').matches], ...backend('one') }, to('two', '/')),
    '/a',
    ['two /a', expect.stringContaining('unless'), 'one /a'],
  ],
  ['a broader hostname', [...site(to('one', '/b')), wildcard(1, to('two', '/'))], '/a', [NONE, NONE, 'two /a']],
  ['a final slash', site(to('one', '/a'), to('two', '/a/')), '/a/b', ['two /a/b', 'one /a/b', 'two /a/b']],
  [
    'a repeated parameter',
    site({ matches: [{ queryParams: [{ name: 'v', value: '2' }] }], ...backend('one') }),
    '/?v=1&v=2',
    [NONE, NONE, 'one /'],
  ],
  ['two slashes', site(to('one', '/')), '//a/../%62', ['one /b', 'one //b', 'one /b']],
  ['an escaped slash', site(to('one', '/')), '/a%2Fb', ['307 to /a/b', 'one /a%2Fb', 'one /a%2Fb']],
  ['no backends', site(path('/')), '/', ['status 500', 'status 500', 'status 503']],
  [
    'a foreign filter',
    site({ ...to('one', '/a'), ...filteredBy('x', 'Widget', 'example.com') }, to('two', '/')),
    '/a',
    ['status 500', NONE, 'status 500'],
  ],
  ['a rewrite of the prefix /', site({ ...to('one', '/'), filters: [toV] }), '/a', ['one /va', 'one /va', 'one /v/a']],
])('%s', (_, routes, target, fates) => {
  const controllers = ['envoy', 'istio', 'traefik'] as const;
  expect(controllers.map((it) => fateOf([...gatewayOn(it), ...routes], `a.test${target}`))).toEqual(fates);
});

it('ranks hostnames that a listener narrows to one together, except under Istio', () => {
  const routes = [wildcard(1, to('one', '/a')), httpRoute('site', [to('two', '/a/b')], {}, 2)];
  const narrow = [listener('http', 'HTTP', 80, { hostname: 'a.test' })];
  const fates = (['envoy', 'istio', 'traefik'] as const).map((it) =>
    fateOf([...gatewayOn(it, narrow), ...routes], 'a.test/a/b'),
  );
  expect(fates).toEqual(['two /a/b', 'one /a/b', 'two /a/b']);
});

it('goes by the name of a class that is not in view, and says so', () => {
  const gateway = gatewayApi('Gateway', 'main', { gatewayClassName: 'eg', listeners: [listener('http')] });
  const trace = traceRequest(stateWith(gateway, ...site(to('one', '/'), regex('two', '/.*'))), { url: 'a.test' });
  expect([trace.backends[0]?.service, trace.assumptions]).toEqual([
    'two',
    [expect.stringContaining('goes by its name')],
  ]);
});

it('judges regexes and dead rules by the controller', () => {
  const routes = site(regex('one', '/.*'), to('two', '/a'), regex('two', '(?!x)'));
  expect(faultsIn(...gatewayOn('envoy'), ...routes)).toEqual(['route/invalid-regex site', 'route/shadowed-rule site']);
  expect(faultsIn(...gatewayOn('other'), ...routes)).toEqual([]);
});
