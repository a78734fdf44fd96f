import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Field, formatPath, withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import {
  ALL,
  advertises,
  cluster,
  configIn,
  configuration,
  EVERY_FIELD,
  findingsIn,
  node,
  onRack,
  outcomeIn,
  peering,
  receives,
  routers,
  secret,
} from '../testing.ts';

const NET = '198.51.100.0/24';
const HAS_NET = { prefixes: [NET] };
const tagged = (toAdvertise: object) => peering('a', { toAdvertise: { ...ALL, ...toAdvertise } }, HAS_NET);

const faultsOf = (...objects: KubeObject[]) =>
  outcomeIn(cluster(...objects)).faults.map(
    ({ code, origin }) =>
      `${code.slice(4)} ${formatPath(origin.path).replace(/^spec\.(bgp\.)?(routers\[0\]\.)?(neighbors\[0\]\.)?/, '')}`,
  );

it.each<[string, KubeObject]>([
  ['invalid-asn asn', peering('a', { asn: 2 ** 32 })],
  ['invalid-asn asn', peering('a', {}, { asn: '64512' })],
  ['invalid-asn asn', peering('a', {}, { asn: undefined })],
  ['invalid-value port', peering('a', { port: 20_000 })],
  ['invalid-value toReceive.allowed.prefixes[0]', peering('a', { toReceive: { allowed: { prefixes: [NET] } } })],
  [
    'invalid-value evpn.l3vni.rd',
    routers('a', [{ evpn: { l3vni: { vni: 1, rd: '70000:70000', advertisePrefixes: ['unicast'] } } }]),
  ],
  ['invalid-neighbor-address address', peering('a', { address: 'tor.example.com' })],
  ['address-or-interface neighbors[0]', peering('a', { interface: 'eth0' })],
  ['asn-or-dynamic-asn neighbors[0]', peering('a', { asn: 0 })],
  ['local-asn-on-ibgp localASN', peering('a', { asn: 64512, localASN: 1 })],
  ['invalid-timers holdTime', peering('a', { holdTime: '9s' })],
  ['invalid-timers holdTime', peering('a', { holdTime: '2.9s', keepaliveTime: '1s' })],
  ['invalid-timers holdTime', peering('a', { holdTime: 'soon', keepaliveTime: '1s' })],
  ['invalid-timers holdTime', peering('a', { holdTime: 90, keepaliveTime: '1s' })],
  ['invalid-timers keepaliveTime', peering('a', { holdTime: '9.1s', keepaliveTime: '9.2s' })],
  ['invalid-timers connectTime', peering('a', { connectTime: '1500ms' })],
  ['invalid-prefix prefixes[0]', peering('a', {}, { prefixes: ['198.51.100.1'] })],
  ['invalid-prefix toReceive.allowed.prefixes[0]', peering('a', receives({ le: 24 }))],
  ['invalid-prefix-length toReceive.allowed.prefixes[0].ge', peering('a', receives({ prefix: NET, ge: 16 }))],
  ['invalid-prefix-length toReceive.allowed.prefixes[0].le', peering('a', receives({ prefix: NET, ge: 28, le: 26 }))],
  ['prefix-family-mismatch toAdvertise.allowed.prefixes[0]', peering('a', advertises('2001:db8::/32'))],
  ['prefix-not-in-router toAdvertise.allowed.prefixes[0]', peering('a', advertises('198.51.100.7/32'), HAS_NET)],
  [
    'prefix-not-advertised toAdvertise.withLocalPref[0].prefixes[0]',
    tagged({ withLocalPref: [{ prefixes: ['10.0.0.0/8'] }] }),
  ],
  [
    'invalid-community toAdvertise.withCommunity[0].community',
    tagged({ withCommunity: [{ community: 'no-export', ...HAS_NET }] }),
  ],
  [
    'duplicate-community toAdvertise.withCommunity[1].community',
    tagged({ withCommunity: ['1:2', '01:2'].map((community) => ({ community, ...HAS_NET })) }),
  ],
  [
    'duplicate-local-pref toAdvertise.withLocalPref[0].prefixes[1]',
    tagged({ withLocalPref: [{ prefixes: [NET, NET] }] }),
  ],
  ['invalid-next-hop toAdvertise.nextHop.ipv6', tagged({ nextHop: { ipv6: '2001:db8::9' } })],
  ['import-vrf-not-found imports[0].vrf', routers('a', [{ vrf: 'red', imports: [{ vrf: 'default' }] }])],
  ['bfd-profile-not-found bfdProfile', peering('a', { bfdProfile: 'fast' })],
  [
    'bfd-profile-duplicate bfdProfiles[1].name',
    configuration('a', { bgp: { bfdProfiles: [{ name: 'x' }, { name: 'x' }] } }),
  ],
  ['password-and-secret password', peering('a', { password: 'x', passwordSecret: { name: 'good' } })],
  ['secret-not-found passwordSecret.name', peering('a', { passwordSecret: { name: 'absent' } })],
  ['secret-invalid passwordSecret.name', peering('a', { passwordSecret: { name: 'opaque' } })],
  ['evpn-no-neighbor evpn.advertiseSVI', peering('a', {}, { evpn: { advertiseSVI: true } })],
  [
    'evpn-l3vni-with-neighbors evpn.l3vni.vni',
    peering('a', {}, { evpn: { l3vni: { vni: 1, advertisePrefixes: ['unicast'] } } }),
  ],
  [
    'evpn-duplicate-vni routers[1].evpn.l3vni.vni',
    routers(
      'a',
      ['blue', 'red'].map((vrf) => ({ vrf, evpn: { l3vni: { vni: 1, advertisePrefixes: ['unicast'] } } })),
    ),
  ],
])('raises only %s (%#)', (fault, object) => {
  expect(faultsOf(object, secret('good', 'x'), secret('opaque', 'x', 'Opaque'))).toEqual([fault]);
});

it('lets an imported prefix be advertised, but imports do not chain', () => {
  const chain = (prefix: string) =>
    routers('a', [
      { imports: [{ vrf: 'red' }], neighbors: [{ address: '192.0.2.1', asn: 1, ...advertises(prefix) }] },
      { vrf: 'red', prefixes: ['10.1.0.0/16'], imports: [{ vrf: 'blue' }] },
      { vrf: 'blue', prefixes: ['10.2.0.0/16'] },
    ]);
  expect(faultsOf(chain('10.1.0.0/16'))).toEqual([]);
  expect(faultsOf(chain('10.2.0.0/16'))).toEqual(['prefix-not-in-router toAdvertise.allowed.prefixes[0]']);
});

it('fails only the selected nodes, unless the selector itself is at fault', () => {
  const states = (object: KubeObject) => ['n1', 'n2'].map((name) => outcomeIn(cluster(node('n2'), object), name).state);
  expect(states(peering('a', { address: 'x' }, {}, onRack('a')))).toEqual(['FAILS', 'VALID']);
  expect(states(peering('a', {}, {}, onRack('not valid')))).toEqual(['FAILS', 'FAILS']);
});

it('neither throws nor shows a password, whatever stands in any field', () => {
  const pathsUnder = (field: Field): Field['path'][] => [
    field.path,
    ...[...field.items(), ...field.entries().map(([, member]) => member)].flatMap(pathsUnder),
  ];
  const paths = fc.constantFrom(...pathsUnder(Field.of(EVERY_FIELD, 'spec')));
  const values = fc.constantFrom<unknown>(
    null,
    true,
    -1,
    1.5,
    '',
    'x\nneighbor y password hunter2',
    [],
    [null],
    [[]],
    {},
    { password: 'hunter2' },
    ['__proto__'],
  );
  fc.assert(
    fc.property(paths, values, (path, value) => {
      const snapshot = cluster(withValueAt(EVERY_FIELD, path, value));
      const shown = [configIn(snapshot), ...findingsIn(snapshot).flatMap(({ message, subject }) => [message, subject])];
      expect(shown.join('\n')).not.toMatch(/hunter2|undefined|\[object/);
    }),
    { seed: 3, numRuns: 400 },
  );
});
