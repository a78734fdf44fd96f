import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { node, peering } from '../bgp/testing.ts';
import { requireAnnouncement } from './announcement.ts';
import { EXCLUDE_LABEL } from './profile.ts';
import {
  ADDRESS,
  advertisement,
  balancer,
  endpoints,
  layer2,
  onRacks,
  peer,
  pool,
  SITE,
  speaker,
  stateWith,
} from './testing.ts';

const askOf = (...objects: KubeObject[]) => requireAnnouncement(stateWith(...objects), 'shop/web');
const LOCAL = balancer('web', ADDRESS, { externalTrafficPolicy: 'Local' });

it.each<[string, KubeObject[]]>([
  ['YES n1,n2,n3 Announced to 192.0.2.1', []],
  ['YES n1,n2,n3 Announced to 192.0.2.1', [speaker('native')]],
  ['NO n2,n3 The Service’s externalTrafficPolicy is Local', [LOCAL]],
  ['NO n1,n2,n3 The Service has no ready endpoint', [endpoints('web')]],
  ['NO n3 No BGPPeer selects the node', [peer('tor', onRacks('a'))]],
  ['NO n1,n2 The node is not selected by BGPAdvertisement frr/all', [advertisement('all', onRacks('b'))]],
  ['NO n2 The node has the label', [node('n2', { [EXCLUDE_LABEL]: '' })]],
  ['NO n2 frr-k8s does not pick up', [node('n2', { 'kubernetes.io/hostname': 'other' })]],
  ['NO n1,n2,n3 No session of the node carries IPv4', [peer('tor', { peerAddress: '2001:db8::1' })]],
  ['UNKNOWN n3 MetalLB refuses', [peer('bad', { myASN: 0, ...onRacks('b') })]],
  ['UNKNOWN n1,n2,n3 frr-k8s refuses', [peering('own', { asn: 1 })]],
  ['YES n1 One of these nodes answers', [layer2(), LOCAL]],
])('says %s', (expected, objects) => {
  const told = askOf(...SITE, ...objects).groups.map(
    ({ answer, nodes, explanation }) => `${answer} ${nodes} ${explanation}`,
  );
  expect(told).toContainEqual(expect.stringContaining(expected));
});

it('answers in a repository for each kind of node and an address from the pool, and says so', () => {
  const edge = { nodeSelectors: [{ matchExpressions: [{ key: 'edge', operator: 'Exists' }] }] };
  const { summary, gaps } = askOf(peer('tor', onRacks('a')), advertisement('all', edge), pool(), balancer('web'));
  expect(summary).toBe(
    'An address from pool public is announced over BGP by any-node.edge-other.rack-a, to 192.0.2.1.',
  );
  expect(gaps.map(({ reason }) => reason).join()).toMatch(
    /speaker is not in view.*No Node is in view.*taken to be ready/,
  );
});

it('does not know where it depends on which pool the Service gets', () => {
  const objects = [
    pool('lab', ['198.51.100.0/24']),
    advertisement('all', { ipAddressPools: ['lab'] }),
    balancer('web'),
  ];
  expect(askOf(...SITE, ...objects)).toMatchObject({
    answer: 'UNKNOWN',
    summary: expect.stringContaining('depends on the pool'),
  });
});

it.each([
  ['web', 'namespace/name'],
  ['shop/wbe', 'Did you mean "shop/web"?'],
  ['shop/other', 'loadBalancerClass'],
])('refuses to answer for %s', (key, message) => {
  const state = stateWith(...SITE, balancer('other', undefined, { loadBalancerClass: 'cloud' }));
  expect(() => requireAnnouncement(state, key)).toThrow(message);
});
