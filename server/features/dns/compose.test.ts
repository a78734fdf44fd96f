import { expect, test } from 'vitest';
import { kept, renderResolvConf } from './compose.ts';
import { readNodeFile } from './node-file.ts';
import { dnsOf, domains } from './testing.ts';

const resolvConf = 'nameserver 192.0.2.1\nsearch corp.test svc.cluster.local\noptions timeout:1';
const textOf = (spec: object, settings = {}) => renderResolvConf(dnsOf(spec, { resolvConf, ...settings }).conf);

test('reads a node’s file as the kubelet does', () => {
  const file =
    '\ufeffnameserver 1.1.1.1\nsearch old\nsearch\ta. . # b\r\ndomain x\nnameserver 2.2.2.2 3.3.3.3\noptions a:1 b\noptions a:2';
  expect(readNodeFile(file)).toEqual({ nameservers: ['2.2.2.2'], searches: ['a', '#', 'b'], options: ['a:2', 'b'] });
  expect(readNodeFile('# fine\nnameserver  \n').brokenLine).toBe(2);
});

test('chooses the base by policy and host network', () => {
  const cluster =
    'search shop.svc.cluster.local svc.cluster.local cluster.local corp.test\nnameserver 10.96.0.10\noptions ndots:5\n';
  const node = 'search corp.test svc.cluster.local\nnameserver 192.0.2.1\noptions timeout:1\n';
  expect(textOf({})).toBe(cluster);
  expect(textOf({ hostNetwork: true, dnsPolicy: 'ClusterFirstWithHostNet' })).toBe(cluster);
  expect(textOf({ hostNetwork: true })).toBe(node);
  expect(textOf({ dnsPolicy: 'Default' })).toBe(node);
  expect(textOf({}, { clusterDNS: [] })).toBe(node);
  expect(textOf({ dnsPolicy: 'None', dnsConfig: { nameservers: ['::1'] } })).toBe('nameserver ::1\n');
  expect(textOf({}, { resolvConf: 'nameserver' })).toBe('');
});

test('marks where each entry is from, and replaces options by name', () => {
  const dnsConfig = {
    searches: ['corp.test', 'own.test'],
    options: [{ name: 'ndots', value: '2' }, { name: 'edns0' }],
  };
  const { conf } = dnsOf({ dnsConfig }, { resolvConf });
  expect(conf.searches.map(({ source }) => source)).toEqual(['CLUSTER', 'CLUSTER', 'CLUSTER', 'NODE', 'POD']);
  expect(kept(conf.options)).toEqual(['ndots:2', 'edns0']);
});

test('removes the node’s duplicates only if there is a dnsConfig', () => {
  const searches = (spec: object) =>
    kept(dnsOf({ dnsPolicy: 'Default', ...spec }, { resolvConf: 'search a a' }).conf.searches);
  expect([searches({}), searches({ dnsConfig: {} })]).toEqual([['a', 'a'], ['a']]);
});

test('cuts by count, then by the length of a domain, then by that of the list', () => {
  const searches = ['x'.repeat(254), 'a'.repeat(200), 'b'.repeat(55), 'c', ...domains(3)];
  const { conf } = dnsOf({ dnsPolicy: 'None', dnsConfig: { searches } }, { dnsLimits: 'LEGACY' });
  const overflowing = Array(3).fill('LIST_TOO_LONG');
  expect(conf.searches.map(({ cut }) => cut)).toEqual([
    'DOMAIN_TOO_LONG',
    undefined,
    undefined,
    ...overflowing,
    'TOO_MANY',
  ]);
});
