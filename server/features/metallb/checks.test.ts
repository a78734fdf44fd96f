import { expect, it } from 'vitest';
import { formatPath } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { set } from '../workloads/testing.ts';
import { metalLbChecks } from './checks.ts';
import { advertisement, balancer, onRacks, peer, pool, SITE, speaker, stateWith } from './testing.ts';

const found = (...objects: KubeObject[]) =>
  runChecks(metalLbChecks, stateWith(...objects)).map(
    ({ code, origin }) => `${code.replace('metallb/', '')} ${formatPath(origin.path)}`,
  );
const second = (spec = {}) => peer('two', { peerAddress: '192.0.2.2', ...spec });

it.each<[string, ...KubeObject[]]>([
  ['invalid-pool spec.addresses[1]', pool('public', ['203.0.113.0/24', '10.0.0.9-10.0.0.1'])],
  ['invalid-pool spec.addresses', set(pool(), 'spec.addresses', '203.0.113.0/24')],
  ['pool-overlap spec.addresses[1]', pool('public', ['203.0.113.0/24', '203.0.113.255-203.0.114.1'])],
  ['invalid-peer spec.holdTime', peer('tor', { holdTime: '2s' })],
  ['invalid-peer spec.holdTime', peer('tor', { holdTime: 90 })],
  ['invalid-peer spec.keepaliveTime', peer('tor', { holdTime: '9s', keepaliveTime: '10s' })],
  ['invalid-peer spec.peerASN', peer('tor', { peerASN: 'many' })],
  ['peer-conflict spec.myASN', second({ myASN: 1 })],
  ['invalid-advertisement spec.aggregationLength', advertisement('all', { aggregationLength: 23 })],
  ['invalid-community spec.communities[1]', advertisement('all', { communities: ['1:2', '1:65536'] })],
  ['invalid-selector spec.nodeSelectors[0].matchLabels.rack', second(onRacks('a b'))],
  ['local-pref-conflict spec.localPref', advertisement('more', { localPref: 5 })],
  ['reference-not-found spec.communities[0]', advertisement('all', { communities: ['no-export'] })],
  ['reference-not-found spec.passwordSecret.name', peer('tor', { passwordSecret: { name: 'none' } })],
  ['unsupported spec.vrf', speaker('native'), peer('tor', { vrf: 'red' })],
  ['address-outside-pools spec.loadBalancerIP', balancer('db', undefined, { loadBalancerIP: '10.0.0.1' })],
  ['no-address spec.loadBalancerIP', balancer('db', undefined, { loadBalancerIP: '203.0.113.10' })],
  ['not-announced spec.type', peer('tor', { peerAddress: '2001:db8::1' })],
  ['pool-not-advertised spec', pool('lab', ['10.0.0.0/8']), advertisement('all', { ipAddressPools: ['public'] })],
  ['unknown-pool spec.ipAddressPools[1]', advertisement('all', { ipAddressPools: ['public', 'lab'] })],
  ['unknown-peer spec.peers[1]', advertisement('all', { peers: ['tor', '192.0.2.1'] })],
  ['selects-no-node spec.nodeSelectors', second(onRacks('c'))],
  ['wrong-namespace metadata.namespace', set(second(), 'metadata.namespace', 'shop')],
  ['ignored-field spec.localASN', peer('tor', { localASN: 5 })],
])('finds just %s', (expected, ...objects) => {
  expect(found(...SITE, ...objects)).toEqual([expected]);
});

it('finds no fault in what a renderer has yet to fill in', () => {
  const variable = (name: string) => `\${${name}}`;
  const objects = [
    pool('public', [variable('RANGE')]),
    peer('tor', { peerASN: variable('AS'), peerAddress: variable('ROUTER') }),
  ];
  expect(found(...SITE, ...objects, balancer('db', undefined, { loadBalancerIP: variable('IP') }))).toEqual([]);
});

it('with no Node in view, finds only the conflicts that are certain', () => {
  const other = (selection: object) => second({ myASN: 1, ...selection });
  expect(found(peer('tor', onRacks('a')), other({ nodeSelectors: [{ matchLabels: { zone: 'x' } }] }))).toEqual([]);
  expect(found(peer('tor', onRacks('a')), other({}))).toEqual(['peer-conflict spec.myASN']);
});
