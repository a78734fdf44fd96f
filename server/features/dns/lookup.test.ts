import { expect, test } from 'vitest';
import { snapshotOf } from '../../model/testing.ts';
import { lookUp } from './lookup.ts';
import { deployment, dnsIn, domains, KUBELET, pod } from './testing.ts';

const service = (namespace: string, name: string, spec: object, uid?: string) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'Service', metadata: { namespace, name, uid }, spec });

const CLUSTER = [
  service('data', 'db', { clusterIP: '10.96.1.1' }),
  service('shop', 'peers', { clusterIP: 'None', selector: { app: 'web' } }),
  service('shop', 'idle', { clusterIP: 'None', selector: { app: 'none' } }, 'live'),
  deployment({}, 'StatefulSet', { serviceName: 'peers', replicas: 2 }),
];
const stateWith = (spec: object) => snapshotOf(pod(spec), ...CLUSTER).withSettings(KUBELET);

function outcomes(name: string, spec = {}, snapshot = stateWith(spec)) {
  return lookUp(snapshot, dnsIn(snapshot), name).map(({ outcome, wasted }) => `${outcome} ${wasted}`);
}

test('counts the queries before the one that answers', () => {
  expect(outcomes('db.data')).toEqual(['ANSWERED 1', 'ANSWERED 1']);
  expect(outcomes('DB.data.svc.cluster.local')).toEqual(['ANSWERED 3', 'ANSWERED 3']);
  expect(outcomes('db.data.svc.cluster.local.')).toEqual(['ANSWERED 0', 'ANSWERED 0']);
  expect(outcomes('api.example.com')).toEqual(['OUTSIDE 3', 'OUTSIDE 3']);
  expect(outcomes('nothing')).toEqual(['NOT_FOUND 4', 'NOT_FOUND 4']);
});

test('musl tries no search domain once a name has ndots dots, or the list is long', () => {
  expect(outcomes('db.data', { dnsConfig: { options: [{ name: 'ndots', value: '1' }] } })).toEqual([
    'ANSWERED 2',
    'OUTSIDE 0',
  ]);
  expect(outcomes('db.data', { dnsConfig: { searches: domains(25) } })).toEqual(['ANSWERED 1', 'OUTSIDE 0']);
});

test('musl stops at the name of a namespace, which has no address', () => {
  expect(outcomes('data', { dnsConfig: { searches: ['corp.test'] } })).toEqual(['OUTSIDE 3', 'NOT_FOUND 2']);
});

test('headless Services answer through their pods', () => {
  expect(['web-1.peers', 'web-2.peers', 'idle'].map((name) => outcomes(name)[0])).toEqual([
    'ANSWERED 0',
    'OUTSIDE 3',
    'NOT_FOUND 4',
  ]);
});

test('no Service answers a pod that asks another server, and /etc/hosts comes first', () => {
  expect(outcomes('db.data.svc.cluster.local', { hostNetwork: true })[0]).toBe('OUTSIDE 0');
  expect(outcomes('db.data', { hostAliases: [{ ip: '192.0.2.9', hostnames: ['db.data'] }] })[0]).toBe('ANSWERED 0');
});

test('Services that cannot be read make it unknown, and what is no name is refused', () => {
  expect(
    outcomes(
      'cart',
      {},
      stateWith({}).withCoverage(() => 'FORBIDDEN'),
    )[0],
  ).toBe('UNKNOWN 0');
  for (const name of ['', 'a..b', 'http://db', 'x'.repeat(64)]) expect(() => outcomes(name)).toThrow('not a host name');
});

test('says what it takes for granted about names outside the cluster', () => {
  const assumed = (name: string, spec = {}) => {
    const snapshot = stateWith(spec);
    return lookUp(snapshot, dnsIn(snapshot), name)[0]?.assumptions;
  };
  expect(assumed('db.data')).toEqual([]);
  expect(assumed('api.example.com', { dnsConfig: { searches: ['corp.test'] } })).toEqual([
    expect.stringContaining('No server outside the cluster answers for api.example.com.corp.test.'),
    'api.example.com exists outside the cluster.',
  ]);
});
