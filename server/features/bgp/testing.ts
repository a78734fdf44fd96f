import fc from 'fast-check';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { bgpChecks } from './checks.ts';
import { configOf, requireNode } from './groups.ts';

export const PEER = '192.0.2.1';

export const node = (name: string, labels: Record<string, string> = {}, spec = {}): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
  spec,
});

export const frrObject = (kind: string, metadata: KubeObject['metadata'], rest: object): KubeObject => ({
  apiVersion: 'frrk8s.metallb.io/v1beta1',
  kind,
  metadata,
  ...rest,
});

export const configuration = (name: string, spec: unknown, metadata = {}) =>
  frrObject('FRRConfiguration', { name, namespace: 'frr', ...metadata }, { spec });

export const routers = (name: string, entries: object[], spec = {}) =>
  configuration(name, { ...spec, bgp: { routers: entries.map((entry) => ({ asn: 64512, ...entry })) } });

/** A configuration with one router and one neighbour, each with these fields besides the usual ones. */
export const peering = (name: string, neighbor = {}, router = {}, spec = {}) =>
  routers(name, [{ ...router, neighbors: [{ address: PEER, asn: 64600, ...neighbor }] }], spec);

export const onRack = (rack: string) => ({ nodeSelector: { matchLabels: { rack } } });
export const advertises = (...prefixes: string[]) => ({ toAdvertise: { allowed: { prefixes } } });
export const receives = (...prefixes: object[]) => ({ toReceive: { allowed: { prefixes } } });
export const ALL = { allowed: { mode: 'all' } };

export const secret = (name: string, password: string, type = 'kubernetes.io/basic-auth'): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: 'frr' },
  type,
  data: { password: Buffer.from(password).toString('base64') },
});

export const daemonSet = (...args: string[]): KubeObject => ({
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name: 'frr-k8s', namespace: 'frr' },
  spec: {
    template: {
      metadata: { labels: { 'app.kubernetes.io/component': 'frr-k8s' } },
      spec: { containers: [{ name: 'controller', args }] },
    },
  },
});

/** These objects, and the node `n1` in rack `a`. */
export const cluster = (...objects: KubeObject[]) => Snapshot.of([node('n1', { rack: 'a' }), ...objects]);

export const outcomeIn = (snapshot: Snapshot, name = 'n1') => requireNode(snapshot, name).group.outcome;
export const configIn = (snapshot: Snapshot, name = 'n1') => configOf(requireNode(snapshot, name));
export const findingsIn = (snapshot: Snapshot) => runChecks(bgpChecks, snapshot);
export const codesIn = (snapshot: Snapshot) => findingsIn(snapshot).map(({ code }) => code.replace('bgp/', ''));

export const without = (kind: string, snapshot: Snapshot, coverage: 'FORBIDDEN' | 'NOT_READ' = 'FORBIDDEN') =>
  snapshot.withCoverage((asked) => (asked.split('.')[0] === kind ? coverage : 'READ'));

// Generated configurations draw on few values, so that they often meet.

export const PEERS = [PEER, '2001:db8::1', 'eth1'];
export const VRFS = ['', 'red'];
export const OWN_PREFIXES = ['198.51.100.0/24', '198.51.100.7/32', '203.0.113.0/25', '2001:db8:a::/48'];

const FILTERS = [
  { prefix: '10.0.0.0/8', le: 16 },
  { prefix: '10.1.0.0/16' },
  { prefix: '10.1.0.0/16', ge: 24 },
  { prefix: '10.0.0.0/8', ge: 20, le: 24 },
  { prefix: '2001:db8:f::/48', le: 64 },
];

const sometimes = (...choices: object[]) =>
  fc.oneof({ arbitrary: fc.constant({}), weight: 3 }, fc.constantFrom(...choices));

/** Settings that never conflict: one side may leave them out, or they are joined. */
const AGREEABLE = [
  { port: 179 },
  { bfdProfile: 'fast' },
  { connectTime: '1m' },
  { addressFamilies: ['unicast', 'evpn'] },
];

const CONTENTIOUS = [
  { port: 1790 },
  { holdTime: '9s', keepaliveTime: '3s' },
  { ebgpMultiHop: true },
  { password: 'one' },
  { asn: 64601 },
  { sourceaddress: 'lo', localASN: 64999, connectTime: '5s' },
];

function anyNeighbor(prefixes: string[], settings: object[]) {
  return fc.constantFrom(...PEERS).chain((peer) => {
    const isInterface = peer.startsWith('eth');
    const fitting = prefixes.filter((prefix) => isInterface || prefix.includes(':') === peer.includes(':'));
    const toAdvertise = fc
      .tuple(fc.subarray(fitting), fc.constantFrom('64512:1', 'large:1:2:3'), fc.boolean())
      .map(([some, community, all]) => ({
        ...(all ? ALL : { allowed: { prefixes: some } }),
        ...(some.length > 0 && {
          withCommunity: [{ community, prefixes: some }],
          withLocalPref: [{ localPref: 200, prefixes: some }],
        }),
      }));
    const toReceive = fc.oneof(
      sometimes({ toReceive: ALL }),
      fc.subarray(FILTERS).map((some) => receives(...some)),
    );
    return fc.tuple(toAdvertise, toReceive, sometimes(...settings)).map(([outgoing, incoming, setting]) => ({
      [isInterface ? 'interface' : 'address']: peer,
      asn: 64600,
      toAdvertise: outgoing,
      ...incoming,
      ...setting,
    }));
  });
}

/** Specs that are valid by themselves. Unless `contentious`, any of them merge. */
export function anySpecs({ contentious = false, minLength = 1 } = {}) {
  const settings = contentious ? [...AGREEABLE, ...CONTENTIOUS] : AGREEABLE;
  const router = fc.subarray(OWN_PREFIXES).chain((prefixes) =>
    fc.record({
      asn: fc.constant(64512),
      vrf: fc.constantFrom(...VRFS),
      prefixes: fc.constant(prefixes),
      neighbors: fc.array(anyNeighbor(prefixes, settings), { maxLength: 2 }),
    }),
  );
  const spec = fc
    .array(router, { minLength: 1, maxLength: 2 })
    .map((entries) => ({ bgp: { routers: entries, bfdProfiles: [{ name: 'fast', receiveInterval: 100 }] } }));
  return fc.array(spec, { minLength, maxLength: 4 });
}

/** Uses every field that reaches frr.conf. */
export const EVERY_FIELD = configuration('everything', {
  raw: { rawConfig: 'ip route 192.0.2.128/25 blackhole\n' },
  bgp: {
    bfdProfiles: [
      {
        name: 'fast',
        receiveInterval: 100,
        transmitInterval: 110,
        detectMultiplier: 4,
        echoMode: true,
        echoInterval: 60,
        passiveMode: true,
        minimumTtl: 250,
      },
    ],
    routers: [
      {
        asn: 64512,
        id: '10.0.0.1',
        prefixes: ['198.51.100.0/24', '2001:db8:a::/48'],
        imports: [{ vrf: 'red' }],
        evpn: {
          advertiseVNIs: 'All',
          advertiseSVI: true,
          l2vnis: [{ vni: 20 }, { vni: 100, rd: '64512:100', importRTs: ['64512:1'], exportRTs: ['64512:2'] }],
        },
        neighbors: [
          {
            address: PEER,
            asn: 64600,
            localASN: 64999,
            port: 1790,
            sourceaddress: 'lo',
            password: 'hunter2',
            holdTime: '1m30s',
            keepaliveTime: '30s',
            connectTime: '5s',
            ebgpMultiHop: true,
            enableGracefulRestart: true,
            bfdProfile: 'fast',
            dualStackAddressFamily: true,
            toAdvertise: {
              ...ALL,
              nextHop: { ipv4: '192.0.2.9', ipv6: '2001:db8::9' },
              withLocalPref: [{ localPref: 200, prefixes: ['198.51.100.0/24'] }],
              withCommunity: [
                { community: '064512:7', prefixes: ['203.0.113.0/24'] },
                { community: 'large:1:2:3', prefixes: ['2001:db8:a::/48'] },
              ],
            },
            ...receives({ prefix: '10.0.0.0/8', ge: 16, le: 24 }),
          },
          { address: '2001:db8::1', dynamicASN: 'external', toReceive: ALL },
          { interface: 'eth1', dynamicASN: 'internal', addressFamilies: ['evpn'] },
        ],
      },
      {
        asn: 64512,
        vrf: 'red',
        prefixes: ['203.0.113.0/24'],
        evpn: { l3vni: { vni: 300, rd: '64512:300', advertisePrefixes: ['unicast'] } },
      },
    ],
  },
});
