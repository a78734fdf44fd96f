import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { groupChanges } from '../../server/features/bgp/changes.ts';
import { configIn, PEER } from '../../server/features/bgp/testing.ts';
import { announcementFor } from '../../server/features/metallb/announcement.ts';
import { findAllocations, sentRoutes } from '../../server/features/metallb/listing.ts';
import {
  ADDRESS,
  advertisement,
  balancer,
  endpoints,
  peer,
  planOf,
  pool,
  SITE,
  stateWith,
} from '../../server/features/metallb/testing.ts';
import { connect, type Router, startRouter } from '../bgp/frr.ts';
import { isRoot, lacks, skipSuite } from '../support/programs.ts';

const cannotPeer =
  lacks('MetalLB on FRR', 'vtysh', 'zebra', 'bgpd', 'ip') ||
  (!isRoot() && skipSuite('MetalLB on FRR', 'network namespaces need root.'));

const OWN = '192.0.2.2';
const SESSION = { routerID: OWN, connectTime: '1s', dualStackAddressFamily: true };
const LOCAL = { externalTrafficPolicy: 'Local' };
const PATIENCE = { timeout: 90_000, interval: 250 };

const OBJECTS = [
  ...SITE,
  peer('tor', SESSION),
  pool('lab', ['198.51.100.0/24', '2001:db8:a::/64']),
  pool('quiet', ['10.9.0.0/24']),
  advertisement('all', { ipAddressPools: ['public'], communities: ['64512:7'] }),
  advertisement('wide', { ipAddressPools: ['lab'], aggregationLength: 26 }),
  ...(
    [
      ['here', '203.0.113.11', LOCAL, 'n1'],
      ['elsewhere', '203.0.113.12', LOCAL, 'n2'],
      ['unready', '203.0.113.13', {}],
      ['aggregated', '198.51.100.70', {}, 'n3'],
      ['six', '2001:db8:a::5', {}, 'n3'],
      ['unadvertised', '10.9.0.1', {}, 'n1'],
    ] as const
  ).flatMap(([name, address, spec, ...nodes]) => [balancer(name, address, spec), endpoints(name, ...nodes)]),
];

const SWITCH = `router bgp 64600
bgp router-id ${PEER}
no bgp ebgp-requires-policy
no bgp network import-check
neighbor ${OWN} remote-as 64512
neighbor ${OWN} passive
address-family ipv4 unicast
network 172.16.0.0/16
address-family ipv6 unicast
neighbor ${OWN} activate`;

describe.skipIf(cannotPeer)("two FRR daemons, one with the frr.conf of MetalLB's node n1", () => {
  const state = stateWith(...OBJECTS);
  let node: Router;
  let tor: Router;

  const sessionOf = (router: Router, other: string) => router.show(`bgp neighbors ${other}`)[other];
  const routesFrom = (router: Router, other: string) =>
    ['ipv4', 'ipv6']
      .flatMap((family) => Object.keys(router.show(`bgp ${family} unicast neighbors ${other} routes`).routes ?? {}))
      .sort();
  /** A peer marks the end of its first batch of routes in each family. */
  const hasHeardAll = (router: Router, other: string) =>
    Object.keys(sessionOf(router, other)?.gracefulRestartInfo?.endOfRibRecv ?? {}).length === 2;

  beforeAll(async () => {
    [node, tor] = await Promise.all([startRouter('speaker'), startRouter('switch')]);
    connect([node, [`${OWN}/24`, '2001:db8::2/64']], [tor, [`${PEER}/24`, '2001:db8::1/64']]);
    expect([tor.load(SWITCH), node.load(configIn(state) ?? '')]).toMatchObject([
      { complaints: [] },
      { complaints: [] },
    ]);
    await vi.waitUntil(() => hasHeardAll(node, PEER) && hasHeardAll(tor, OWN), PATIENCE);
  });

  afterAll(() => Promise.all([node?.stop(), tor?.stop()]));

  it('exchange just the routes that we say, with their communities', async () => {
    const predicted = findAllocations(state)
      .flatMap((allocation) => announcementFor(state, allocation).groups)
      .filter(({ nodes }) => nodes.includes('n1'))
      .flatMap(sentRoutes);
    const prefixes = predicted.map(({ prefix }) => prefix).sort();
    expect(prefixes).toEqual(['198.51.100.64/26', '2001:db8:a::5/128', `${ADDRESS}/32`, '203.0.113.11/32']);
    await expect.poll(() => routesFrom(tor, OWN), PATIENCE).toEqual(prefixes);
    expect(routesFrom(node, PEER)).toEqual([]);
    for (const { prefix = '', communities } of predicted) {
      const [path] = tor.show(`bgp ${prefix.includes(':') ? 'ipv6' : 'ipv4'} unicast ${prefix}`).paths;
      expect(path.community?.list ?? []).toEqual(communities);
    }
  });

  it.each([
    [{ holdTime: '30s' }, 0],
    [{ ebgpMultiHop: true }, 1],
  ])('restart their session for %j just as we say', async (change, restarts) => {
    const { before, after } = planOf(OBJECTS, [peer('tor', { ...SESSION, ...change })]);
    expect(groupChanges(before, after)[0]?.restarted).toHaveLength(restarts);
    const dropped = sessionOf(node, PEER).connectionsDropped;
    expect(node.load(configIn(after) ?? '').complaints).toEqual([]);
    await expect.poll(() => sessionOf(node, PEER).connectionsDropped - dropped, { timeout: 10_000 }).toBe(restarts);
  });
});
