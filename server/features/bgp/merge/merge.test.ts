import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { identityOf } from '../../../model/findings.ts';
import { explainPrefix } from '../explain.ts';
import { faultsOf } from '../faults.ts';
import { foldFaults } from '../folded-faults.ts';
import {
  ALL,
  anySpecs,
  cluster,
  codesIn,
  configIn,
  configuration,
  node,
  OWN_PREFIXES,
  onRack,
  outcomeIn,
  PEERS,
  peering,
  routers,
  secret,
  VRFS,
  without,
} from '../testing.ts';
import { type Conflict, isConflict } from './agree.ts';

const conflictsOf = (...objects: KubeObject[]) => outcomeIn(cluster(...objects)).faults.filter(isConflict);
const NET = { prefixes: ['198.51.100.0/24'] };
const profile = (name: string, fields: object) =>
  configuration(name, { bgp: { bfdProfiles: [{ name: 'p', ...fields }] } });
const evpn = (name: string, fields: object) => peering(name, { addressFamilies: ['evpn'] }, { evpn: fields });
const l3vni = (name: string, vni: number) =>
  routers(name, [{ evpn: { l3vni: { vni, advertisePrefixes: ['unicast'] } } }]);
const preferring = (name: string, localPref: number) =>
  peering(name, { toAdvertise: { ...ALL, withLocalPref: [{ localPref, ...NET }] } }, NET);
const hopping = (name: string, ipv4: string) => peering(name, { toAdvertise: { nextHop: { ipv4 } } });

describe('conflicts', () => {
  it.each<[string, KubeObject, KubeObject, number]>([
    ['router-asn', peering('a'), peering('b', {}, { asn: 1 }), 2],
    ['router-id', peering('a', {}, { id: '10.0.0.1' }), peering('b', {}, { id: '10.0.0.2' }), 2],
    ['neighbor-asn', peering('a'), peering('b', { asn: undefined, dynamicASN: 'external' }), 2],
    ['neighbor-port', peering('a'), peering('b', { port: 0 }), 2],
    ['neighbor-source', peering('a'), peering('b', { sourceaddress: 'lo' }), 2],
    ['neighbor-multihop', peering('a'), peering('b', { ebgpMultiHop: true }), 2],
    ['neighbor-family', peering('a'), peering('b', { dualStackAddressFamily: true }), 2],
    ['neighbor-local-asn', peering('a'), peering('b', { localASN: 7 }), 2],
    ['neighbor-timers', peering('a'), peering('b', { holdTime: '200s', keepaliveTime: '60s' }), 2],
    ['neighbor-password', peering('a'), peering('b', { password: 'x' }), 0],
    ['next-hop', hopping('a', '192.0.2.8'), hopping('b', '192.0.2.9'), 2],
    ['local-pref', preferring('a', 1), preferring('b', 2), 0],
    ['bfd-profile', profile('a', {}), profile('b', { receiveInterval: 300 }), 2],
    ['evpn-advertise', evpn('a', {}), evpn('b', { advertiseVNIs: 'All' }), 2],
    ['evpn-l3vni', l3vni('a', 1), l3vni('b', 2), 0],
    ['evpn-rd', evpn('a', { l2vnis: [{ vni: 1, rd: '1:1' }] }), evpn('b', { l2vnis: [{ vni: 1, rd: '1:2' }] }), 2],
    [
      'evpn-route-target',
      evpn('a', { l2vnis: [{ vni: 1 }] }),
      evpn('b', { l2vnis: [{ vni: 1, importRTs: ['1:1'] }] }),
      2,
    ],
  ])('%s-conflict names both sides, and each of its fixes cures it', (code, a, b, fixes) => {
    const [conflict, ...others] = conflictsOf(a, b);
    expect([conflict?.code, others]).toEqual([`bgp/${code}-conflict`, []]);
    expect(conflict?.sides.map(({ origin }) => origin.object)).toEqual([b, a]);
    expect(conflict?.fixes.map((fix) => outcomeIn(cluster(a, b).edit(fix.objects)).state)).toEqual(
      Array(fixes).fill('VALID'),
    );
  });

  it.each<[string, KubeObject, KubeObject]>([
    [
      'defaults that are spelled out',
      peering('a'),
      peering('b', { port: 179, holdTime: '3m', keepaliveTime: '60.5s', ebgpMultiHop: false }),
    ],
    ['an id on one side', peering('a'), peering('b', {}, { id: '10.0.0.2' })],
    ['other VRFs', peering('a'), peering('b', { asn: 1 }, { vrf: 'red', asn: 2 })],
    ['false against omitted', profile('a', {}), profile('b', { echoMode: false })],
    [
      'a Secret that equals an inline password',
      peering('a', { password: 'same' }),
      peering('b', { passwordSecret: { name: 's' } }),
    ],
  ])('there is none over %s', (_, a, b) => {
    expect(outcomeIn(cluster(a, b, secret('s', 'same'))).state).toBe('VALID');
  });

  it('lists every pair and every field, beside invalid fields', () => {
    const faults = outcomeIn(
      cluster(
        peering('a', { port: 1 }),
        peering('b', { port: 2, sourceaddress: 'lo' }),
        peering('c', { port: 3 }, { prefixes: ['x'] }),
      ),
    ).faults;
    expect(
      faults.map(({ code, origin, related }) =>
        [code.slice(4), ...[origin, ...related].map(({ object }) => object.metadata.name)].join(' '),
      ),
    ).toEqual([
      'invalid-prefix c',
      'neighbor-port-conflict b a',
      'neighbor-port-conflict c a',
      'neighbor-port-conflict c b',
      'neighbor-source-conflict b a',
      'neighbor-source-conflict c b',
    ]);
  });

  it('names every party, but not every pair, when there are very many', () => {
    const conflicts = conflictsOf(
      ...Array.from({ length: 40 }, (_, index) => peering(`c${index}`, { port: index % 3 })),
    );
    expect(conflicts).toHaveLength(39);
    expect(new Set(conflicts.flatMap(({ sides }) => sides.map(({ origin }) => origin.object))).size).toBe(40);
  });

  it('tells the values, the default, the generator and the nodes, and offers no edit of what is generated', () => {
    const generated = peering(
      'metallb-n1',
      { port: 1790 },
      {},
      { nodeSelector: { matchLabels: { 'kubernetes.io/hostname': 'n1' } } },
    );
    const [fault] = faultsOf(cluster(node('n2'), peering('learn'), generated)).values();
    expect(fault?.finding.message).toBe(
      'Two configurations disagree on the port of neighbour 192.0.2.1: FRRConfiguration frr/learn has 179 (the implied default), ' +
        'but FRRConfiguration frr/metallb-n1 has 1790. metallb-n1 is generated by MetalLB. Edit its BGPPeer or BGPAdvertisement instead. ' +
        'Node n1 keeps its previous configuration.',
    );
    expect(fault?.finding.fixes.map(({ title }) => title)).toEqual(['Use 1790 in learn']);
  });

  it('is one finding across node groups, and stays the same one when a neighbour is inserted', () => {
    const others = [
      node('n2', { rack: 'b' }),
      peering('a'),
      peering('extra', { address: '192.0.2.9' }, {}, onRack('b')),
    ];
    const shifted = routers('b', [
      {
        neighbors: [
          { interface: 'eth0', asn: 1 },
          { address: '192.0.2.1', asn: 1 },
        ],
      },
    ]);
    const [before, after] = [peering('b', { asn: 1 }), shifted].map((b) => [
      ...faultsOf(cluster(...others, b)).values(),
    ]);
    expect(before?.map(({ nodes }) => nodes)).toEqual([['n1', 'n2']]);
    expect(after?.map(({ finding }) => identityOf(finding))).toEqual(before?.map(({ finding }) => identityOf(finding)));
  });

  it('is folded with the others of its neighbour that have the same cure', () => {
    const timers = { holdTime: '9s', keepaliveTime: '3s' };
    const faults = faultsOf(cluster(peering('a', timers), peering('b', timers), peering('c', { port: 1790 })));
    expect(faults.size).toBe(6);
    const fixes = [...faults.values()].flatMap(({ finding }) => finding.fixes);
    expect(new Set(fixes.map(({ objects }) => objects[0]?.metadata.name))).toEqual(new Set(['c']));
    const folded = foldFaults(faults.values()).map(({ cause }) => cause as Conflict);
    expect(folded.map((it) => [it.fieldName, ...it.sides.map(({ value }) => value)])).toEqual([
      ['port', '1790', '179', '179'],
      [
        'holdTime and keepaliveTime',
        'holdTime 180s, keepaliveTime 60s',
        'holdTime 9s, keepaliveTime 3s',
        'holdTime 9s, keepaliveTime 3s',
      ],
    ]);
  });

  it('takes a password that cannot be read as unknown', () => {
    const snapshot = without(
      'Secret',
      cluster(peering('a', { password: 'x' }), peering('b', { passwordSecret: { name: 's' } })),
    );
    expect(outcomeIn(snapshot)).toMatchObject({
      state: 'VALID',
      gaps: [{ cause: 'NOT_READ', reason: expect.stringContaining('may not be listed') }],
    });
    expect(codesIn(snapshot)).toEqual(['password-unknown']);
  });
});

describe('for any configurations', () => {
  const clusterOf = (specs: object[]) => cluster(...specs.map((spec, index) => configuration(`c${index}`, spec)));

  it('the merge ignores their order', () => {
    const shuffled = anySpecs({ contentious: true, minLength: 2 }).chain((specs) =>
      fc.tuple(fc.constant(specs), fc.shuffledSubarray(specs, { minLength: specs.length })),
    );
    const states = new Set<string>();
    fc.assert(
      fc.property(shuffled, (orders) => {
        const [first, second] = orders.map(clusterOf).map((snapshot) => {
          const { state, faults } = outcomeIn(snapshot);
          states.add(state);
          return [configIn(snapshot), [...new Set(faults.filter(isConflict).map(({ setting }) => setting))].sort()];
        });
        expect(second).toEqual(first);
      }),
      { seed: 3, numRuns: 100 },
    );
    expect([...states].sort()).toEqual(['FAILS', 'VALID']);
  });

  it('but for graceful restart, which the first decides', () => {
    const [on, off] = [{ enableGracefulRestart: true }, {}];
    expect(configIn(cluster(peering('a', on), peering('b', off)))).toContain('192.0.2.1 graceful-restart');
    expect(configIn(cluster(peering('a', off), peering('b', on)))).not.toContain('192.0.2.1 graceful-restart');
  });

  it('adding a compatible one never withdraws an advertised or accepted prefix', () => {
    const routes = [
      ...OWN_PREFIXES,
      '10.0.0.0/8',
      '10.1.0.0/16',
      '10.1.16.0/20',
      '10.1.1.0/24',
      '10.1.1.1/32',
      '2001:db8:f:1::/64',
    ];
    const questions = VRFS.flatMap((vrf) => PEERS.flatMap((peer) => routes.map((prefix) => ({ vrf, peer, prefix }))));
    const passing = (specs: object[]) => {
      const outcome = outcomeIn(clusterOf(specs).withSettings({ alwaysBlock: ['10.1.1.0/25'] }));
      expect(outcome.state).toBe('VALID');
      return questions.flatMap((question) => {
        const answer = explainPrefix(outcome, question);
        return (['advertised', 'accepted'] as const)
          .filter((way) => answer[way].answer === 'YES')
          .map((way) => `${way} ${Object.values(question)}`);
      });
    };
    let compared = 0;
    fc.assert(
      fc.property(anySpecs({ minLength: 2 }), fc.nat(), (specs, at) => {
        const before = passing(specs.toSpliced(at % specs.length, 1));
        compared += before.length;
        expect(passing(specs)).toEqual(expect.arrayContaining(before));
      }),
      { seed: 3, numRuns: 100 },
    );
    expect(compared).toBeGreaterThan(500);
  });
});
