import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type FieldPath, withValueAt } from '../../../../../common/field.ts';
import { isRecord, type KubeObject, keyOf } from '../../../../../common/object.ts';
import { runChecks } from '../../../../model/checks.ts';
import { designChecks } from '../../../designs/checks.ts';
import { routeChecks } from '../../checks.ts';
import { movedRequests } from '../../compare/moved-requests.ts';
import { nginxIngress as ingress, ingressClass, nginx, TLS } from '../../testing/nginx.ts';
import { ingressPath, object, planned, service, stateWith } from '../../testing/objects.ts';
import { nginxCatalogue } from './catalogue.ts';
import { nginxChecks } from './index.ts';

const check = (objects: KubeObject[], installed = nginx()) =>
  runChecks([nginxChecks], stateWith(...installed, ...objects));

const site = ingress('site', ['/ one']);
const faulty = (paths: string[], annotations = {}, more = {}) =>
  ingress('faulty', paths, annotations, { age: 2, ...more });
const CANARY = { canary: 'true', 'canary-weight': '10' };
const LOGIN = { 'auth-url': 'https://login.test/' };

/** The code, the objects, what its example says, and whether it has a fix. */
const FAULTS: [string, KubeObject[], string, boolean][] = [
  ['invalid-path', [faulty(['/a(/|$)(.*) one'], { 'rewrite-target': '/$2' })], 'a.test/a goes to one as `/`', true],
  ['invalid-path', [faulty(['/etc/nginx one'])], 'a.test/etc/nginx has no route', false],
  ['annotation-not-allowed', [faulty(['/ one'], { 'server-snippet': 'x;' })], 'a.test/ has no route', false],
  ['invalid-annotation', [faulty(['/ one'], { 'from-to-www-redirect': 'yes' })], 'a.test/ has no route', true],
  ['duplicate-path', [ingress('old', ['=/a one']), faulty(['/a two', '/b two'])], 'a.test/a goes to one', true],
  ['reload-fails', [faulty(['/a one', '/a/ one'])], 'such as a.test/a/,', true],
  ['reload-fails', [faulty(['~/a) one'], { 'use-regex': 'true' })], 'does not compile', false],
  ['reload-fails', [faulty(['/a one'], { 'rewrite-target': '/$rest' })], '`$rest`', false],
  ['reload-fails', [site, faulty([], CANARY, { rules: [{ host: 'a.test' }] })], 'panic', false],
  ['location-denied', [faulty(['/ one'], { 'auth-url': 'login.test/check' })], 'gets status 503', true],
  ['location-denied', [faulty(['/ one'], { 'denylist-source-range': '10.0.0.0/8;10.1.0.0/16' })], 'status 503', true],
  ['location-denied', [faulty(['/ one'], { 'auth-tls-secret': 'ca' }, TLS)], 'gets status 403', true],
  ['guard-ignored', [faulty(['/ one'], { ...LOGIN, 'auth-always-set-cookie': 'yes' })], 'goes to one', true],
  ['guard-ignored', [faulty(['/ one'], { 'auth-secret': 'staff' })], 'goes to one', true],
  ['guard-ignored', [site, faulty(['/ two'], { ...CANARY, ...LOGIN })], 'goes to 90% one, 10% two', false],
  [
    'guard-ignored',
    [faulty(['/ one'], { 'auth-tls-secret': 'app/ca', 'ssl-redirect': 'false' }, TLS)],
    'a.test/ goes to one',
    true,
  ],
  [
    'path-lost-to-canary',
    [site, ingress('next', ['/ two'], CANARY), faulty(['/ two'], {}, { host: 'b.test' })],
    'b.test/ has no route',
    false,
  ],
  ['ignored-annotation', [faulty(['/ one'], { 'proxy-read-timeout': '2m' })], 'a whole number', true],
  ['ignored-annotation', [faulty(['/ one'], { 'proxy-body-size': '8MB' })], 'such as 8m', true],
  ['ignored-annotation', [faulty(['/ one'], { 'ssl-redirct': 'false' })], 'Did you mean "ssl-redirect"', true],
  ['ignored-annotation', [faulty(['/ one'], { 'x-forwarded-prefix': '/a' })], 'beside a rewrite-target', false],
  [
    'ignored-annotation',
    [site, faulty(['/ two'], { 'server-alias': 'a.test' }, { host: 'b.test' })],
    'a host of its own',
    false,
  ],
  [
    'regex-spreads',
    [ingress('api', ['~/a.* two'], { 'use-regex': 'true' }), faulty(['=/status one'])],
    'a.test/statusx goes to one',
    true,
  ],
  ['regex-not-enabled', [faulty(['~/v[0-9]+ one'])], 'a.test/v0 has no route', true],
  ['regex-not-enabled', [faulty(['~/static/* one'])], 'a.test/static/page has no route', true],
  [
    'missing-capture',
    [faulty(['~/a/(.*) one'], { 'rewrite-target': '/$2' })],
    'a.test/a/page goes to one as `/`',
    true,
  ],
  ['rewrite-drops-path', [faulty(['/a one'], { 'rewrite-target': '/' })], 'a.test/a/page goes to one as `/`', true],
  ['canary-ignored', [site, faulty(['/a two'], CANARY)], 'a.test/a goes to one', false],
  ['canary-ignored', [site, faulty(['/ two'], { canary: 'true' })], 'Its weight is 0', false],
  [
    'canary-leaks',
    [ingress('site', ['/ one', '/b one']), faulty(['/ two'], CANARY)],
    'a.test/b goes to 90% one, 10% two',
    false,
  ],
  ['redirect-takes-host', [faulty(['/old one'], { 'temporal-redirect': 'https://b.test/' })], 'gets a 302', false],
  ['default-certificate', [faulty(['/ one'], {}, { host: 'b.test', ...TLS })], 'gets a 308 to https://b.test', true],
];

it.each(FAULTS)('finds %s (%#), and its fix leaves nothing to find', (code, objects, words, hasFix) => {
  const findings = check(objects);
  expect(findings.map((it) => `${it.code} ${it.origin.object.metadata.name}`)).toEqual([`nginx/${code} faulty`]);
  expect(findings[0]?.message).toContain(words);
  const fixed = findings[0]?.fixes[0]?.objects ?? [];
  expect(fixed.length > 0).toBe(hasFix);
  if (hasFix) expect(check([...objects.filter((it) => !fixed.map(keyOf).includes(keyOf(it))), ...fixed])).toEqual([]);
});

it('has a case for each code', () => {
  expect(new Set(FAULTS.map(([code]) => `nginx/${code}`))).toEqual(new Set(Object.keys(nginxCatalogue)));
});

it('never throws, whatever stands in any field', () => {
  const pathsIn = (value: unknown, at: FieldPath): FieldPath[] => {
    const children = Array.isArray(value) ? [...value.entries()] : Object.entries(isRecord(value) ? value : {});
    return [at, ...children.flatMap(([key, child]) => pathsIn(child, [...at, key]))];
  };
  const places = FAULTS.flatMap(([, objects]) =>
    objects.flatMap((victim) =>
      [
        ...pathsIn(victim.spec, ['spec']),
        ...pathsIn(victim.metadata.annotations, ['metadata', 'annotations']).slice(1),
      ].map((at) => ({ objects, victim, at })),
    ),
  );
  const anyJunk = fc.constantFrom<unknown>(null, -1, '', 'a b*', '/(\\', '$', [], [null], { 'a b': {} }, true);
  fc.assert(
    fc.property(fc.constantFrom(...places), anyJunk, ({ objects, victim, at }, junk) => {
      const [before, after] = planned([...nginx(), ...objects], [withValueAt(victim, at, junk)]);
      const answers = [runChecks([nginxChecks, ...routeChecks], after), movedRequests(before, after).moves];
      expect(answers.every(Array.isArray)).toBe(true);
    }),
    { seed: 2, numRuns: 200 },
  );
});

it('only notes a snippet where the ConfigMap is not in view, and says nothing to another controller', () => {
  const objects = [faulty(['/ one'], { 'server-snippet': 'x;' })];
  expect(check(objects, [ingressClass()]).map(({ severity }) => severity)).toEqual(['INFO']);
  expect(check(objects, [ingressClass('nginx', 'nginx.org/ingress-controller')])).toEqual([]);
});

it('takes a variable that is yet to be filled in for a good value', () => {
  const annotations = { 'auth-url': `\${LOGIN}`, 'whitelist-source-range': `\${OFFICE}`, 'limit-rps': `\${RPS}` };
  expect(check([faulty(['/ one'], annotations)])).toEqual([]);
});

it('applies the route checks to its own table', () => {
  const byTargetPort = { ...ingressPath('/t', 'pods'), backend: { service: { name: 'pods', port: { number: 8080 } } } };
  const objects = [
    ingress('site', ['/ one', '~/api/.* one', '~/api/v two'], { 'use-regex': 'true' }),
    ingress('next', ['/ three'], CANARY),
    ingress('target', [], {}, { rules: [{ host: 'b.test', http: { paths: [byTargetPort] } }] }),
    service('pods', { ports: [{ port: 80, targetPort: 8080 }] }),
  ];
  const findings = runChecks(routeChecks, stateWith(...nginx(), ...objects));
  expect(findings.map(({ code, origin }) => `${code} ${origin.path.at(-1)}`)).toEqual(['route/shadowed-rule 2']);
});

it('tells a design that a neighbour’s regex changes it', () => {
  const rule = (path: object, name: string) => ({ path, to: [{ service: name, port: 80 }] });
  const design = object('signalbox.dev/v1alpha1', 'RouteDesign', 'shop', {
    target: 'ingress',
    ingressClass: 'nginx',
    hosts: ['a.test'],
    rules: [rule({ prefix: '/cart' }, 'one'), rule({ prefix: '/' }, 'two')],
  });
  const messages = (...others: KubeObject[]) =>
    runChecks(designChecks, stateWith(...nginx(), design, ...others)).map(({ message }) => message);
  expect(messages(ingress('other/plain', ['~/cart/old three']))).toEqual([]);
  expect(messages(ingress('other/api', ['~/api/.* three'], { 'use-regex': 'true' }))).toEqual([
    expect.stringMatching(/is under \/cart takes more requests .* use-regex of Ingress other\/api/),
  ]);
  expect(messages(ingress('other/images', ['~/.*[.]png three'], { 'use-regex': 'true' }))).toEqual([
    expect.stringMatching(/loses requests to path 1 of Ingress other\/images.* a.test\/cart\/.png/),
  ]);
});
