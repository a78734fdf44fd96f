import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { allocationsOf, describeAddress } from './allocation.ts';
import { poolUses } from './listing.ts';
import { ADDRESS, balancer, planOf, pool, SITE, stateWith } from './testing.ts';

const lab = (spec = {}) => pool('lab', ['198.51.100.0/30'], spec);
const asking = (name: string, address: string, spec = {}, annotations = {}) =>
  balancer(name, undefined, { loadBalancerIP: address, ...spec }, annotations);
const SHARED = { 'metallb.io/allow-shared-ip': 'key' };

it.each<[string, KubeObject[]]>([
  [ADDRESS, [balancer('web', ADDRESS)]],
  ['203.0.113.11', [balancer('web', ADDRESS, { loadBalancerIP: '203.0.113.11' })]],
  ['an address from pool public', [balancer('web', '192.0.2.9')]],
  ['an address from pool lab or public', [lab(), balancer('web')]],
  ['an address from pool public', [lab({ autoAssign: false }), balancer('web')]],
  ['an address from pool lab', [lab({ serviceAllocation: { namespaces: ['shop'] } }), balancer('web')]],
  ['an address from pool public', [lab({ serviceAllocation: { namespaces: ['other'] } }), balancer('web')]],
  ['an address from pool lab', [lab(), balancer('web', ADDRESS, {}, { 'metallb.universe.tf/address-pool': 'lab' })]],
  [
    'there is no pool pubilc (did you mean "public"?)',
    [balancer('web', undefined, {}, { 'metallb.io/address-pool': 'pubilc' })],
  ],
  ['pool public has no free IPv6 address', [balancer('web', undefined, { ipFamilies: ['IPv6'] })]],
  [
    'pool public has no free IPv4 address',
    [pool('public', [`${ADDRESS}/32`]), balancer('web'), balancer('zoo', ADDRESS)],
  ],
  ['Service shop/zoo has 203.0.113.10', [asking('web', ADDRESS), balancer('zoo', ADDRESS)]],
  ['both use port 80/TCP', [asking('web', ADDRESS, {}, SHARED), asking('api', ADDRESS, {}, SHARED)]],
  [ADDRESS, [asking('web', ADDRESS, { ports: [{ port: 81 }] }, SHARED), asking('api', ADDRESS, {}, SHARED)]],
  ['it has both', [asking('web', ADDRESS, {}, { 'metallb.io/loadBalancerIPs': ADDRESS })]],
])('shop/web comes to: %s', (expected, objects) => {
  const allocation = allocationsOf(stateWith(pool(), ...objects)).get('shop/web');
  expect(allocation?.denial?.clause ?? (allocation && describeAddress(allocation))).toContain(expected);
});

it('lists what is taken of a pool, in the order of the addresses', () => {
  const state = stateWith(
    pool('public', ['203.0.113.0/24'], { avoidBuggyIPs: true }),
    balancer('api'),
    balancer('db', '203.0.113.100'),
    asking('web', '203.0.113.9'),
  );
  expect(poolUses(state)).toMatchObject([
    {
      size: '254',
      takenCount: 3,
      uses: [{ address: '203.0.113.9' }, { address: '203.0.113.100' }, { address: undefined }],
    },
  ]);
});

it.each(['first', 'last'])(
  'leaves an address with the Service that asked for it before the new one, %s by name',
  (name) => {
    const { text } = planOf([...SITE, asking('held', '203.0.113.20')], [asking(name, '203.0.113.20')]);
    expect(text).toContain(`Service shop/${name} gets no address`);
    expect(text).not.toContain('Service shop/held gets no address');
  },
);
