import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { parseAddress } from '../address.ts';
import type { Complain } from './entries.ts';
import {
  anything,
  duration,
  flag,
  integer,
  list,
  MAX_UINT32,
  map,
  oneOf,
  prefix,
  type Shape,
  text,
  textFor,
  value,
} from './shapes.ts';

const MAX_UINT16 = 2 ** 16 - 1;

/** `ASN:number` or `IPv4:number`, in six bytes. */
function isExtendedCommunity(written: unknown): boolean {
  const [, global = '', local] = /^([\d.]+):(\d+)$/.exec(typeof written === 'string' ? written : '') ?? [];
  if (global.includes('.')) return parseAddress(global) !== undefined && Number(local) <= MAX_UINT16;
  return Number(global) <= MAX_UINT32 && Number(local) <= (Number(global) <= MAX_UINT16 ? MAX_UINT32 : MAX_UINT16);
}

const asn = (min: number): Shape => integer(min, MAX_UINT32, 'bgp/invalid-asn');
const mode = oneOf('all', 'filtered');
const milliseconds = integer(10, 60_000);
const filterLength = integer(1, 128, 'bgp/invalid-prefix-length');
const target = value('ASN:number or IPv4:number', isExtendedCommunity);
const importTarget = value('ASN:number, IPv4:number or *:number', (written) =>
  isExtendedCommunity(typeof written === 'string' ? written.replace(/^\*:/, '0:') : written),
);

const vni = {
  vni: integer(1, 2 ** 24 - 1),
  rd: target,
  importRTs: list(importTarget, { max: 100 }),
  exportRTs: list(target, { max: 100 }),
};

const evpn = map({
  advertiseVNIs: oneOf('Disabled', 'All'),
  advertiseSVI: flag,
  l2vnis: list(map(vni, ['vni']), { max: 10 }),
  l3vni: map({ ...vni, advertisePrefixes: list(oneOf('unicast'), { min: 1, max: 1 }) }, ['vni', 'advertisePrefixes']),
});

const neighbor = map({
  address: textFor('bgp/invalid-neighbor-address', 'an IP address'),
  interface: text,
  asn: asn(0),
  dynamicASN: oneOf('internal', 'external'),
  localASN: asn(1),
  port: integer(0, 16_384),
  sourceaddress: text,
  password: textFor(undefined, 'text: put it in quotes'),
  passwordSecret: map({ name: text, namespace: text }),
  holdTime: duration,
  keepaliveTime: duration,
  connectTime: duration,
  ebgpMultiHop: flag,
  bfdProfile: text,
  enableGracefulRestart: flag,
  disableMP: flag,
  dualStackAddressFamily: flag,
  addressFamilies: list(oneOf('unicast', 'evpn'), { max: 2 }),
  toAdvertise: map({
    allowed: map({ mode, prefixes: list(prefix) }),
    nextHop: map({ ipv4: textFor('bgp/invalid-next-hop'), ipv6: textFor('bgp/invalid-next-hop') }),
    withCommunity: list(map({ community: textFor('bgp/invalid-community'), prefixes: list(prefix, { min: 1 }) })),
    withLocalPref: list(map({ localPref: integer(0, MAX_UINT32), prefixes: list(prefix, { min: 1 }) })),
  }),
  toReceive: map({ allowed: map({ mode, prefixes: list(map({ prefix, le: filterLength, ge: filterLength })) }) }),
});

const router = map(
  {
    asn: asn(0),
    id: text,
    vrf: text,
    prefixes: list(prefix),
    imports: list(map({ vrf: text })),
    neighbors: list(neighbor),
    evpn,
  },
  ['asn'],
);

const bfdProfile = map(
  {
    name: text,
    receiveInterval: milliseconds,
    transmitInterval: milliseconds,
    detectMultiplier: integer(2, 255),
    echoInterval: milliseconds,
    echoMode: flag,
    passiveMode: flag,
    minimumTtl: integer(1, 254),
  },
  ['name'],
);

/** Faults in a selector are found when it is read; this looks only for unknown fields. */
const nodeSelector: Shape = (field, complain) =>
  map({ matchLabels: anything, matchExpressions: list(map({ key: anything, operator: anything, values: anything })) })(
    field,
    (code, place, message) => code === 'bgp/unknown-field' && complain(code, place, message),
  );

const configuration = map({
  apiVersion: anything,
  kind: anything,
  metadata: anything,
  status: anything,
  spec: map({
    bgp: map({ routers: list(router, { max: 50 }), bfdProfiles: list(bfdProfile) }),
    nodeSelector,
    raw: map({ priority: value('a whole number', Number.isInteger), rawConfig: text }),
  }),
});

/** Types, ranges and unknown fields. The later steps pass over a value of the wrong type in silence. */
export function checkShape(object: KubeObject, complain: Complain): void {
  configuration(Field.of(object), complain);
}
