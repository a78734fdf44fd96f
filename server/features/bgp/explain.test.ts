import { expect, it } from 'vitest';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { advertisementsOf } from './advertisements.ts';
import { explainPrefix } from './explain.ts';
import {
  ALL,
  advertises,
  cluster,
  configuration,
  EVERY_FIELD,
  frrObject,
  node,
  onRack,
  outcomeIn,
  PEER,
  peering,
  receives,
  routers,
  without,
} from './testing.ts';

const NET = '198.51.100.0/24';
const ask = (snapshot: Snapshot, prefix: string, peer = PEER, vrf?: string) =>
  explainPrefix(outcomeIn(snapshot), { peer, prefix, vrf });
const briefly = ({ answer, rule }: { answer: string; rule: string }) => `${answer} ${rule}`;
const listing = peering('a', advertises(NET), { prefixes: [NET, '203.0.113.0/24'] });

it.each([
  [NET, 'YES ALLOWED_PREFIX', [listing]],
  ['198.51.100.9/24', 'YES ALLOWED_PREFIX', [listing]],
  ['198.51.100.9', 'NO NOT_ALLOWED', [listing]],
  ['203.0.113.0/24', 'NO NOT_ALLOWED', [listing]],
  [NET, 'YES MODE_ALL', [peering('a', { toAdvertise: ALL }, { prefixes: [NET] })]],
  [NET, 'NO MODE_ALL_IS_LOCAL', [peering('a', { toAdvertise: ALL }), routers('b', [{ prefixes: [NET] }])]],
  ['2001:db8::/32', 'NO FAMILY_NOT_ACTIVE', [listing]],
  [NET, 'NO FAMILY_NOT_ACTIVE', [peering('a', { toAdvertise: ALL, addressFamilies: ['evpn'] }, { prefixes: [NET] })]],
  [NET, 'NO NO_SUCH_NEIGHBOR', []],
  [NET, 'UNKNOWN NODE_FAILS', [listing, peering('b', { asn: 1 })]],
  [NET, 'UNKNOWN AMBIGUOUS_NEIGHBOR', [listing, peering('b', {}, { vrf: 'default' })]],
])('is %s advertised? %s', (prefix, verdict, objects) => {
  expect(briefly(ask(cluster(...objects), prefix).advertised)).toBe(verdict);
});

it.each([
  ['10.1.0.0/16', 'YES FILTER'],
  ['10.1.1.0/24', 'NO FILTER_LENGTH'],
  ['10.2.0.0/16', 'YES FILTER'],
  ['10.2.1.0/24', 'YES FILTER'],
  ['10.2.1.0/25', 'NO FILTER_LENGTH'],
  ['10.3.0.0/23', 'NO FILTER_LENGTH'],
  ['10.3.0.1', 'YES FILTER'],
  ['10.2.128.0/24', 'NO ALWAYS_BLOCK'],
  ['10.0.0.0/8', 'NO NO_FILTER'],
])('is %s accepted? %s', (prefix, verdict) => {
  const filters = receives(
    { prefix: '10.1.0.0/16' },
    { prefix: '10.2.0.0/16', le: 24 },
    { prefix: '10.3.0.0/16', ge: 24 },
  );
  const snapshot = cluster(peering('a', filters)).withSettings({ alwaysBlock: ['10.2.128.0/17'] });
  expect(briefly(ask(snapshot, prefix).accepted)).toBe(verdict);
});

it('tells what an advertised route carries, and that an address is reached through a wider prefix', () => {
  const snapshot = cluster(EVERY_FIELD);
  expect(ask(snapshot, NET)).toMatchObject({ localPref: 200, nextHop: '192.0.2.9', communities: [] });
  expect(ask(snapshot, '203.0.113.0/24').communities).toEqual(['64512:7']);
  expect(ask(snapshot, '198.51.100.9').advertised.explanation).toContain(`reached through ${NET}`);
});

it('finds a peer in any spelling, and asks which VRF only if it must', () => {
  const inVrf = (vrf: string) => peering(vrf, { address: '2001:db8::1', toReceive: ALL }, { vrf });
  expect(ask(cluster(inVrf('red')), '::/0', '2001:DB8:0::1')).toMatchObject({
    vrf: 'red',
    accepted: { answer: 'YES' },
  });
  expect(() => ask(cluster(inVrf('red'), inVrf('blue')), '::/0', '2001:db8::1')).toThrow('VRFs blue and red');
  expect(() => ask(cluster(), '10.0.0/8')).toThrow('"10.0.0/8" is not a prefix');
});

it.each([
  [`router bgp 64512\n neighbor ${PEER} shutdown`, 'UNKNOWN RAW_TEXT'],
  [`route-map ${PEER}-out deny 1`, 'UNKNOWN RAW_TEXT'],
  [`no network ${NET}`, 'UNKNOWN RAW_TEXT'],
  [
    `neighbor ${PEER} description uplink\nneighbor 192.0.2.10 shutdown\n! neighbor ${PEER} shutdown`,
    'YES ALLOWED_PREFIX',
  ],
])('with the raw text %j it is %s', (rawConfig, verdict) => {
  expect(briefly(ask(cluster(listing, configuration('raw', { raw: { rawConfig } })), NET).advertised)).toBe(verdict);
});

it('gives no answer that an unread object could overturn', () => {
  const snapshot = cluster(peering('a', { ...advertises(NET), toReceive: ALL }, { prefixes: [NET] }));
  expect(ask(without('DaemonSet', snapshot), NET)).toMatchObject({
    advertised: { answer: 'YES' },
    accepted: { answer: 'UNKNOWN' },
  });
  expect(briefly(ask(without('FRRConfiguration', snapshot, 'NOT_READ'), '10.0.0.0/8').advertised)).toBe(
    'UNKNOWN UNREADABLE',
  );
});

it('lists who advertises an address, with the session, and which nodes are not known', () => {
  const status = { node: 'n1', peer: '2001-0db8-0000-0000-0000-0000-0000-0001', bgpStatus: 'Established' };
  const snapshot = cluster(
    node('n2', { rack: 'b' }),
    peering(
      'a',
      { address: '2001:db8::1', dualStackAddressFamily: true, toAdvertise: ALL },
      { prefixes: [NET, '198.51.100.0/25'] },
    ),
    peering('b', {}, { asn: 1 }, onRack('b')),
    frrObject('BGPSessionState', { name: 'n1-x', namespace: 'frr' }, { status }),
  );
  expect(advertisementsOf(snapshot, '198.51.100.9')).toMatchObject({
    usesBgp: true,
    advertisements: [
      { node: 'n1', peer: '2001:db8::1', prefix: '198.51.100.0/25', session: { bgpStatus: 'Established' } },
    ],
    unknowns: [expect.stringContaining('Node n2 keeps')],
  });
  expect(advertisementsOf(cluster(), '198.51.100.9')).toEqual({ usesBgp: false, advertisements: [], unknowns: [] });
});
