import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import {
  ALL,
  advertises,
  cluster,
  codesIn,
  configuration,
  daemonSet,
  findingsIn,
  frrObject,
  node,
  onRack,
  PEER,
  peering,
  receives,
  routers,
  secret,
  without,
} from './testing.ts';

const NET = '198.51.100.0/24';
const HAS_NET = { prefixes: [NET] };
const podRange = node('n1', {}, { podCIDRs: ['10.244.1.0/24'] });
const serviceRange = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'ServiceCIDR',
  metadata: { name: 'kubernetes' },
  spec: { cidrs: ['10.96.0.0/12'] },
};
const timers = (holdTime: string, keepaliveTime: string) => peering('a', { holdTime, keepaliveTime });
const reloaded = (lastReloadResult: string) =>
  frrObject('FRRNodeState', { name: 'n1' }, { status: { lastReloadResult } });
const session = (bgpStatus: string) =>
  frrObject('BGPSessionState', { name: 's', namespace: 'frr' }, { status: { node: 'n1', peer: PEER, bgpStatus } });
const evpn = (router: object) => peering('a', { addressFamilies: ['evpn'] }, router);

it.each<[code: string, says: string, faulty: KubeObject[], cured: KubeObject[]]>([
  ['timers-dropped', 'drops 180s', [timers('180s', '30s')], [timers('180s', '60s')]],
  ['timers-dropped', 'drops 60s', [timers('240s', '60s')], [timers('240s', '61s')]],
  ['keepalive-shortened', 'hold time, 30s', [timers('90s', '45s')], [timers('90s', '30s')]],
  [
    'exact-length-filter',
    '"le: 32"',
    [peering('a', receives({ prefix: NET }))],
    [peering('a', receives({ prefix: NET, le: 24 }, { prefix: '0.0.0.0/0' }, { prefix: '192.0.2.7/32' }))],
  ],
  [
    'mode-all-is-local',
    'adds nothing',
    [peering('a', { toAdvertise: ALL })],
    [peering('a', { toAdvertise: ALL }, HAS_NET)],
  ],
  [
    'mode-all-is-local',
    `does not advertise ${NET}`,
    [peering('a', { toAdvertise: ALL }), peering('b', { address: '192.0.2.2', ...advertises(NET) }, HAS_NET)],
    [peering('a', { toAdvertise: ALL }, HAS_NET)],
  ],
  [
    'prefix-never-advertised',
    `On node n1, the default router has ${NET}`,
    [peering('a', {}, HAS_NET)],
    [
      routers('a', [
        { vrf: 'red', ...HAS_NET },
        { imports: [{ vrf: 'red' }], neighbors: [{ address: PEER, asn: 1, ...advertises(NET) }] },
      ]),
    ],
  ],
  [
    'graceful-restart-disagreement',
    'whichever it reads first',
    [peering('a', { enableGracefulRestart: true }), peering('b')],
    [peering('b', { enableGracefulRestart: true })],
  ],
  [
    'address-spelled-twice',
    'are one address',
    [peering('a', { address: '2001:db8::1' }), peering('b', { address: '2001:DB8:0::1' })],
    [peering('b', { address: '2001:db8::1' })],
  ],
  [
    'vrf-named-default',
    'second router',
    [peering('a'), routers('b', [{ vrf: 'default' }])],
    [routers('b', [{ vrf: 'red' }])],
  ],
  ['evpn-neighbor-inactive', 'activated for nothing', [evpn({})], [evpn({ evpn: {} })]],
  [
    'wider-than-always-block',
    'accepts 10.64.0.0/10',
    [daemonSet('--always-block=10.96.0.0/12'), peering('a', receives({ prefix: '10.0.0.0/8', le: 10 }))],
    [peering('a', receives({ prefix: '10.0.0.0/8', ge: 12 }))],
  ],
  [
    'receives-cluster-range',
    'the pod range 10.244.1.0/24',
    [podRange, peering('a', receives({ prefix: '10.244.1.128/25', le: 32 }))],
    [daemonSet('--always-block=10.244.0.0/16')],
  ],
  [
    'receives-cluster-range',
    'the Service range',
    [serviceRange, peering('a', { toReceive: ALL })],
    [peering('a', receives({ prefix: '0.0.0.0/0' }))],
  ],
  [
    'receives-cluster-range',
    'the Service range',
    [serviceRange, peering('a', receives({ prefix: '10.0.0.0/8', le: 8 }))],
    [peering('a', receives({ prefix: '11.0.0.0/8', le: 32 }))],
  ],
  [
    'unknown-field',
    'selects every node. Did you mean "matchLabels"?',
    [configuration('a', { nodeSelector: { labelSelector: { rack: 'b' } } })],
    [configuration('a', onRack('a'))],
  ],
  [
    'unknown-field',
    'Did you mean "sourceaddress"?',
    [peering('a', { sourceAddress: 'lo' })],
    [peering('a', { sourceaddress: 'lo' })],
  ],
  [
    'selects-no-node',
    'None has racks=a. Did you mean "rack"?',
    [configuration('a', { nodeSelector: { matchLabels: { racks: 'a' } } })],
    [node('n2', { racks: 'a' })],
  ],
  [
    'ignored-namespace',
    'reads only system',
    [daemonSet('--namespace=system'), peering('a', { asn: 0 })],
    [daemonSet(), peering('a')],
  ],
  [
    'line-break',
    'as a command',
    [peering('a', { sourceaddress: 'lo\nno router bgp' })],
    [peering('a', { sourceaddress: 'lo' })],
  ],
  [
    'line-break',
    'counts it',
    [peering('a', { passwordSecret: { name: 's' } }), secret('s', 'pw\n')],
    [secret('s', 'pw')],
  ],
  ['frr-will-refuse', 'router id "one"', [peering('a', {}, { id: 'one' })], [peering('a', {}, { id: '0.0.0.1' })]],
  [
    'frr-will-refuse',
    'is internal',
    [peering('a', { asn: undefined, dynamicASN: 'internal', localASN: 1 })],
    [peering('a', { localASN: 1 })],
  ],
  [
    'frr-will-refuse',
    'VNI 5',
    [evpn({ evpn: { l2vnis: [{ vni: 5, rd: '1:1' }] } })],
    [evpn({ evpn: { advertiseVNIs: 'All', l2vnis: [{ vni: 5, rd: '1:1' }] } })],
  ],
  ['reload-failed', 'neighbor x password <hidden', [reloaded('line 3: neighbor x password pw')], [reloaded('success')]],
  ['session-down', 'is Active', [session('Active')], [session('Established')]],
])('warns of %s: %s', (code, says, faulty, cured) => {
  const snapshot = cluster(...faulty);
  expect(findingsIn(snapshot)).toMatchObject([
    { code: `bgp/${code}`, severity: 'WARNING', message: expect.stringContaining(says) },
  ]);
  expect(codesIn(snapshot.edit(cured))).toEqual([]);
});

it('checks a configuration that selects no node, and foresees its conflicts', () => {
  expect(codesIn(cluster(peering('a', { address: 'x' }, {}, onRack('b'))))).toEqual([
    'invalid-neighbor-address',
    'selects-no-node',
  ]);
  const rivals = [peering('all'), peering('b', { asn: 1 }, {}, onRack('b'))];
  expect(findingsIn(cluster(...rivals)).at(-1)?.message).toContain('This will fail any node with rack=b.');
  expect(codesIn(without('Node', Snapshot.of(rivals), 'NOT_READ'))).toEqual(['conflict-on-future-nodes']);
  expect(codesIn(without('Node', Snapshot.of([peering('a', {}, {}, onRack('a')), ...rivals.slice(1)])))).toEqual([]);
});
