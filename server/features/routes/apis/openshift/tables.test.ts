import { expect, it } from 'vitest';
import { objectGaps } from '../../../../changes/accounting/object-gaps.ts';
import { reportOf } from '../../../../changes/accounting/testing.ts';
import { listHosts } from '../../overview/hosts.ts';
import { object, service, stateWith } from '../../testing/objects.ts';
import { codesOn, findingsOn, movesOf, openShiftRoute, traced } from '../../testing/proxies.ts';

const controller = (spec: object) =>
  object('operator.openshift.io/v1', 'IngressController', 'openshift-ingress-operator/default', {
    domain: 'apps.test',
    ...spec,
  });

it('keeps a host to the namespace of its oldest Route, until that goes', () => {
  const [first, second] = [openShiftRoute('first', 'one'), openShiftRoute('blog/second', 'blog', { path: '/b' }, 2)];
  const objects = [first, second, service('blog/blog')];
  expect(traced(objects, 'a.test/b').summary).toBe('one');
  expect(findingsOn(...objects)).toMatchObject([
    { code: 'openshift/host-already-claimed', origin: { object: second } },
  ]);
  expect(movesOf(objects, [], [first])).toEqual(['a.test/: one → no route (404)', 'a.test/b: app/one → blog/blog']);
});

it('compares a wildcard’s hosts when a Route for one of them stops holding the domain', () => {
  const holder = openShiftRoute('blog/first', 'blog', { host: 'one.a.test' });
  const wildcard = openShiftRoute('all', 'one', { host: 'any.a.test', wildcardPolicy: 'Subdomain' }, 2);
  const stored = [
    controller({ routeAdmission: { wildcardPolicy: 'WildcardsAllowed' } }),
    holder,
    wildcard,
    service('blog/blog'),
  ];
  expect(movesOf(stored, [], [holder])).toContain('any.a.test/: no route (404) → one');
});

it('gives a missing backend’s share to the others', () => {
  const split = openShiftRoute('site', 'one', { alternateBackends: [{ name: 'two' }] });
  expect(movesOf([split], [], [service('two')])).toEqual(['a.test/: 50% one, 50% two → one']);
});

it('offers the port’s name for the Service’s own number', () => {
  const objects = [service('web', { ports: [{ name: 'http', port: 80, targetPort: 8080 }] })];
  const withPort = (targetPort: unknown) => openShiftRoute('site', 'web', { port: { targetPort } });
  expect(findingsOn(...objects, withPort(80))).toMatchObject([
    { code: 'openshift/target-port-not-found', fixes: [{ title: 'Use http' }] },
  ]);
  expect([8080, 'http'].flatMap((it) => codesOn(...objects, withPort(it)))).toEqual([]);
});

it('names a Route with no host under the router’s domain, where that is known', () => {
  const route = openShiftRoute('site', 'one', { host: undefined });
  expect(listHosts(stateWith(route, controller({})), {})).toEqual(['site-app.apps.test']);
  expect([[controller({})], []].map((more) => traced([route, ...more], 'site-app.apps.test').outcome)).toEqual([
    'FORWARD',
    'UNKNOWN',
  ]);
});

it('takes an allow list for a guard, and the loss of a redirect for an exposure', () => {
  const annotations = { 'haproxy.router.openshift.io/ip_allowlist': '10.0.0.0/8' };
  expect(traced([openShiftRoute('site', 'one', {}, 1, { annotations })]).delivery.status).toBe('CONDITIONAL');
  const edge = (policy: string) =>
    openShiftRoute('site', 'one', { tls: { termination: 'edge', insecureEdgeTerminationPolicy: policy } });
  expect(movesOf([edge('Redirect')], [edge('Allow')])).toEqual([expect.stringContaining('no longer requires HTTPS')]);
});

it('expects TLS for a Route that asks for a certificate, until it is stored', () => {
  const route = openShiftRoute('site', 'one', {}, 1, { annotations: { 'kubernetes.io/tls-acme': 'true' } });
  const stored = { ...route, status: { ingress: [{ host: 'a.test' }] } };
  expect([route, stored].map((it) => traced([it]).outcome)).toEqual(['REDIRECT', 'FORWARD']);
});

it.each([
  ['10.0.0.0/8,192.0.2.1', 'anyone may connect', true],
  ['10.0.0.0/8 192.0.2.1\n', 'anyone may connect', true],
  ['10.0.0.0/8, 192.0.2.1', 'only 192.0.2.1 may connect', false],
])('reads the allow list %j as the router does', (list, effect, isOpen) => {
  const allowing = (text: string) =>
    openShiftRoute('site', 'one', {}, 1, { annotations: { 'haproxy.router.openshift.io/ip_allowlist': text } });
  const { annotations } = allowing('10.0.0.0/8 192.0.2.1').metadata;
  expect(findingsOn(allowing(list))).toMatchObject([
    { message: expect.stringContaining(effect), fixes: [{ objects: [{ metadata: { annotations } }] }] },
  ]);
  expect(traced([allowing(list)]).delivery.status !== 'CONDITIONAL').toBe(isOpen);
});

it.each([
  ['reencrypt', 'http', true],
  ['passthrough', 'http', true],
  ['reencrypt', 'https', false],
])('a change from edge to %s on a port named %s is undecided: %s', (termination, name, isUndecided) => {
  const route = (it: string) => openShiftRoute('site', 'web', { tls: { termination: it } });
  const stored = stateWith(route('edge'), service('web', { ports: [{ name, port: 9000 }] }));
  const gaps = objectGaps(reportOf(stored, [route(termination)]));
  expect(gaps.some(({ reason }) => reason.includes('would get HTTPS'))).toBe(isUndecided);
});
