import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { explainPrefix } from '../../server/features/bgp/explain.ts';
import {
  ALL,
  anySpecs,
  cluster,
  configIn,
  configuration,
  daemonSet,
  EVERY_FIELD,
  outcomeIn,
  PEER,
  peering,
  receives,
  routers,
} from '../../server/features/bgp/testing.ts';
import { MASK } from '../../server/model/secrets/secrets.ts';
import { isRoot, lacks, skipSuite } from '../support/programs.ts';
import { connect, dryRun, type Router, startRouter } from './frr.ts';

const PASSWORD = 'hunter2';
const ACCEPTED = { status: 0, complaints: [] };
const unmasked = (config = '') => config.replaceAll(MASK, PASSWORD);

describe.skipIf(lacks("FRR's grammar", 'vtysh'))('vtysh --dryrun', () => {
  const daemon = daemonSet('--always-block=10.96.0.0/12,fd00::/8', '--log-level=debug');

  it('accepts every line that we can print, and would refuse a wrong one', () => {
    const config = unmasked(configIn(cluster(EVERY_FIELD, daemon)));
    expect(dryRun(config)).toEqual(ACCEPTED);
    expect(dryRun(config.replace('ebgp-multihop', 'ebgp-manyhops')).status).not.toBe(0);
  });

  it('accepts generated merges', () => {
    for (const specs of fc.sample(anySpecs({ minLength: 2 }), { seed: 3, numRuns: 8 })) {
      const config = configIn(cluster(daemon, ...specs.map((spec, index) => configuration(`c${index}`, spec))));
      expect(config).toContain('router bgp');
      expect(dryRun(unmasked(config))).toEqual(ACCEPTED);
    }
  });
});

const cannotPeer =
  lacks('FRR peering', 'vtysh', 'zebra', 'bgpd', 'ip') ||
  (!isRoot() && skipSuite('FRR peering', 'network namespaces need root.'));

describe.skipIf(cannotPeer)('two FRR daemons', () => {
  const PEER6 = '2001:db8::1';
  const OURS = [
    '198.51.100.0/24',
    '198.51.100.7/32',
    '203.0.113.0/25',
    '203.0.113.128/25',
    '2001:db8:a::/48',
    '2001:db8:b::/48',
  ];
  const THEIRS = [
    ...[
      '0.0.0.0/0',
      '10.1.0.0/16',
      '10.1.1.0/24',
      '10.2.0.0/16',
      '10.2.1.0/24',
      '10.2.1.0/25',
      '10.3.0.0/23',
      '10.3.0.0/24',
    ],
    ...[
      '10.3.0.1/32',
      '10.4.0.0/19',
      '10.4.0.0/20',
      '10.4.0.0/25',
      '10.64.0.0/10',
      '10.96.0.0/12',
      '10.96.1.0/24',
      '172.16.0.0/12',
    ],
    ...['::/0', '2001:db8:f::/48', 'fd00::/8', 'fd00:10::/32', 'fd00:10:1::/48'],
  ];
  const session = { connectTime: '1s' };
  const tagged = { prefixes: ['198.51.100.0/24'] };
  const snapshot = cluster(
    daemonSet('--always-block=10.96.0.0/12,fd00:10::/32'),
    peering(
      'listed',
      {
        ...session,
        toAdvertise: {
          allowed: tagged,
          nextHop: { ipv4: '192.0.2.77' },
          withCommunity: ['64512:7', 'large:1:2:3'].map((community) => ({ community, ...tagged })),
        },
        ...receives({ prefix: '10.1.0.0/16' }, { prefix: '10.2.0.0/16', le: 24 }, { prefix: '10.3.0.0/16', ge: 24 }),
      },
      { id: '192.0.2.2', prefixes: ['198.51.100.0/24', '198.51.100.7/32'] },
    ),
    peering(
      'local',
      {
        ...session,
        toAdvertise: ALL,
        ...receives({ prefix: '10.4.0.0/16', ge: 20, le: 24 }, { prefix: '10.64.0.0/10', le: 32 }, { prefix: '::/0' }),
      },
      // With host bits, which FRR clears.
      { prefixes: ['203.0.113.9/25'] },
    ),
    peering(
      'six',
      { ...session, address: PEER6, password: PASSWORD, toAdvertise: ALL, toReceive: ALL },
      { prefixes: ['2001:db8:a::/48'] },
    ),
    routers('unsent', [{ prefixes: ['203.0.113.128/25', '2001:db8:b::/48'] }]),
  );
  const networks = (isIpv6: boolean) =>
    THEIRS.filter((route) => route.includes(':') === isIpv6).map((route) => `network ${route}`);
  // The switch filters nothing, and offers both families on both sessions.
  const switchConfig = [
    'router bgp 64600',
    'bgp router-id 192.0.2.1',
    'no bgp ebgp-requires-policy',
    'no bgp network import-check',
    ...['192.0.2.2', '2001:db8::2'].flatMap((node) => [`neighbor ${node} remote-as 64512`, `neighbor ${node} passive`]),
    `neighbor 2001:db8::2 password ${PASSWORD}`,
    ...['address-family ipv4 unicast', ...networks(false)],
    ...[
      'address-family ipv6 unicast',
      'neighbor 192.0.2.2 activate',
      'neighbor 2001:db8::2 activate',
      ...networks(true),
    ],
  ].join('\n');

  let node: Router;
  let tor: Router;

  beforeAll(async () => {
    node = await startRouter('node');
    tor = await startRouter('tor');
    connect([node, ['192.0.2.2/24', '2001:db8::2/64']], [tor, [`${PEER}/24`, `${PEER6}/64`]]);
    expect(tor.load(switchConfig)).toEqual(ACCEPTED);
    expect(node.load(unmasked(configIn(snapshot)))).toEqual(ACCEPTED);
  });

  afterAll(() => Promise.all([node?.stop(), tor?.stop()]));

  const routesFrom = (router: Router, peer: string) =>
    ['ipv4', 'ipv6']
      .flatMap((family) => Object.keys(router.show(`bgp ${family} unicast neighbors ${peer} routes`).routes ?? {}))
      .sort();

  /** A peer marks the end of its first batch of routes, so after that none is still on its way. */
  const hasHeardAll = (router: Router, peer: string) =>
    Object.values(router.show(`bgp neighbors ${peer}`)[peer]?.gracefulRestartInfo?.endOfRibRecv ?? {}).includes(true);

  it.each([
    [PEER, '192.0.2.2', { advertised: 2, accepted: 7 }],
    [PEER6, '2001:db8::2', { advertised: 1, accepted: 3 }],
  ])('exchange with %s exactly the routes that we say', async (peer, own, counts) => {
    const predicted = (way: 'advertised' | 'accepted', routes: string[]) =>
      routes.filter((prefix) => explainPrefix(outcomeIn(snapshot), { peer, prefix })[way].answer === 'YES').sort();
    const expected = {
      advertised: predicted('advertised', [...OURS, ...THEIRS]),
      accepted: predicted('accepted', THEIRS),
    };
    expect({ advertised: expected.advertised.length, accepted: expected.accepted.length }).toEqual(counts);

    const patience = { timeout: 90_000, interval: 500 };
    await expect.poll(() => hasHeardAll(node, peer) && hasHeardAll(tor, own), patience).toBe(true);
    await expect
      .poll(() => ({ advertised: routesFrom(tor, own), accepted: routesFrom(node, peer) }), patience)
      .toEqual(expected);
  });

  it('send the communities and the next hop that we say', () => {
    const { prefix, communities, nextHop } = explainPrefix(outcomeIn(snapshot), {
      peer: PEER,
      prefix: '198.51.100.0/24',
    });
    const [path] = tor.show(`bgp ipv4 unicast ${prefix}`).paths;
    expect([path.community.string, `large:${path.largeCommunity.string}`]).toEqual(communities);
    expect(path.nexthops[0].ip).toBe(nextHop);
  });
});
