import { expect, it } from 'vitest';
import { ingressPath, service } from '../../../testing/objects.ts';
import { albIngress, codesOn, movesOf, traced } from '../../../testing/proxies.ts';

const action = (path: string, name: string) => ({
  ...ingressPath(path, name),
  backend: { service: { name, port: { name: 'use-annotation' } } },
});
const root = [ingressPath('/', 'one')];
const BOTH = { 'listen-ports': [{ HTTP: 80 }, { HTTPS: 443 }] };

it.each([
  [{}, ['one', 'no route (404)']],
  [{ 'certificate-arn': 'arn' }, ['no route (404)', 'one']],
  [{ ...BOTH, 'ssl-redirect': '443' }, ['301 to https://a.test/', 'one']],
])('has the listeners of %j', (annotations, answers) => {
  expect(
    ['http', 'https'].map((it) => traced([albIngress('site', root, annotations)], `${it}://a.test`).summary),
  ).toEqual(answers);
});

it('redirects the hosts of a whole group', () => {
  const group = { ...BOTH, 'group.name': 'shop' };
  const other = (more = {}) => albIngress('other', root, { ...group, ...more }, 'b.test');
  expect(movesOf([albIngress('site', root, group), other()], [other({ 'ssl-redirect': '443' })])).toContain(
    'a.test/: one → 301 to https://a.test/',
  );
});

it('takes a group’s Ingresses in order, however long their paths', () => {
  const deep = (order: string) =>
    albIngress('deep', [ingressPath('/b/*', 'two', 'ImplementationSpecific')], {
      'group.name': 'g',
      'group.order': order,
    });
  const site = albIngress('site', root, { 'group.name': 'g' });
  expect(['1', '-1'].map((order) => traced([site, deep(order)], 'a.test/b/c').summary)).toEqual(['one', 'two']);
  expect(codesOn(site, deep('1'))).toEqual(['route/shadowed-rule']);
});

it('follows actions and their conditions', () => {
  const targetGroups = [
    { serviceName: 'two', servicePort: '80', weight: 1 },
    { serviceName: 'three', servicePort: 'http', weight: 3 },
  ];
  const site = albIngress('site', [action('/old', 'moved'), action('/', 'split'), ...root], {
    'actions.moved': {
      Type: 'redirect',
      RedirectConfig: { Host: 'b.test', Path: '/new/#{path}', StatusCode: 'HTTP_301' },
    },
    'actions.split': { type: 'forward', forwardConfig: { targetGroups } },
    'conditions.split': [{ field: 'http-header', httpHeaderConfig: { httpHeaderName: 'X', values: ['be*'] } }],
  });
  expect(
    [traced([site], 'a.test/old'), traced([site], 'a.test', { headers: { x: 'Beta' } }), traced([site])].map(
      (it) => it.summary,
    ),
  ).toEqual(['301 to http://b.test/new/old', '25% two, 75% three', 'one']);
  expect(codesOn(site)).toEqual([]);
  expect(movesOf([site], [], [service('two')])).toEqual([expect.stringContaining('→ 25% status 503, 75% three')]);
});

it('asks for a login only over HTTPS', () => {
  const site = albIngress('site', root, { ...BOTH, 'auth-type': 'oidc' });
  expect(['http', 'https'].map((it) => traced([site], `${it}://a.test`).delivery.status)).toEqual([
    'REACHES',
    'CONDITIONAL',
  ]);
});

it('finds Ingresses of one group that disagree about their balancer', () => {
  const member = (name: string, more = {}) => albIngress(name, root, { 'group.name': 'g', ...more }, `${name}.test`);
  const inside = member('a', { scheme: 'internal' });
  expect(codesOn(inside, member('b'), member('c', { scheme: 'internal' }))).toEqual([]);
  expect(codesOn(inside, member('b', { scheme: 'internet-facing' }))).toEqual(['alb/invalid-annotation']);
});

it('needs node ports for the target type instance', () => {
  const site = albIngress('site', [ingressPath('/', 'web')], { 'target-type': 'instance' });
  expect(codesOn(site, service('web'))).toEqual(['alb/invalid-annotation']);
  expect(codesOn(site, service('web', { type: 'NodePort' }))).toEqual([]);
});
