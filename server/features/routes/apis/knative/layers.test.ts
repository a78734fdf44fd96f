import { expect, it } from 'vitest';
import { backend, httpRoute, knativeIngress, object, planned, service, split } from '../../testing/objects.ts';
import { movesOf, traced } from '../../testing/proxies.ts';
import { traceRequest } from '../../trace/trace.ts';

const paths = (...pairs: string[][]) => pairs.map(([path, name]) => ({ path, splits: [split(name)] }));
const onKourier = (name: string, list: object[], age = 1) => knativeIngress(name, list, { className: 'kourier', age });
const site = onKourier('site', paths(['/', 'one'], ['/b', 'two']));
const config = (data: object, version = '1.22.0') => ({
  ...object('v1', 'ConfigMap', 'knative-serving/config-kourier', {}, 1, {
    labels: { 'app.kubernetes.io/version': version },
  }),
  data,
});

it('takes the longest path on Kourier, since 1.21', () => {
  expect(['1.21.0', '1.20.1'].map((version) => traced([site, config({}, version)], 'a.test/b').summary)).toEqual([
    'two',
    'one',
  ]);
});

it('leaves a host to the first Ingress that Kourier can program', () => {
  const later = onKourier('later', paths(['/c', 'three']), 2);
  expect(traced([site, later], 'a.test/c').summary).toBe('one');
  expect(movesOf([site, later], [], [service('two')])).toContain('a.test/c: one → three');
});

it('keeps what Kourier has programmed in a cluster when a Service goes', () => {
  const live = { ...site, metadata: { ...site.metadata, uid: '1' } };
  expect(movesOf([live], [], [service('two')])).toEqual(['a.test/b: two → status 503']);
});

it('has HTTPS from Kourier’s shared certificate, and 503 for a named targetPort', () => {
  const shared = config({ 'certs-secret-name': 'all', 'certs-secret-namespace': 'kourier' });
  expect([[shared], []].map((more) => traced([site, ...more], 'https://a.test').summary)).toEqual([
    'one',
    'no route (404)',
  ]);
  const named = service('web', { ports: [{ port: 80, targetPort: 'http' }] });
  expect(traced([onKourier('site', paths(['/', 'web'])), named]).summary).toBe('status 503');
});

it('replaces the HTTPRoute of net-gateway-api by that of the draft, and compares no probe', () => {
  const ingress = (name: string) => knativeIngress('site', paths(['/', name]), { className: 'gateway-api' });
  const { apiVersion, kind } = ingress('one');
  const probe = { ...backend('one'), matches: [{ headers: [{ name: 'K-Network-Hash', value: 'override' }] }] };
  const route = httpRoute('a.test', [probe, backend('one')]);
  const made = {
    ...route,
    metadata: { ...route.metadata, ownerReferences: [{ apiVersion, kind, name: 'site', controller: true }] },
  };
  const [, after] = planned([ingress('one'), made], [ingress('two')]);
  expect(traceRequest(after, { url: 'a.test', gateway: 'app/main' }).backends).toMatchObject([{ service: 'two' }]);
  expect(movesOf([ingress('one'), made], [ingress('two')])).toEqual(['a.test/: one → two']);
});
