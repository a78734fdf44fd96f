import { Field, formatPath } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { didYouMean, listed } from '../../../../common/text.ts';
import { isSecretKey, isSecretValue } from '../../../model/secrets/secrets.ts';
import { parseAddress } from '../address.ts';
import type { BgpCode } from '../catalogue.ts';
import { quoted } from '../wording.ts';
import type { Complain } from './entries.ts';

// The CRD's schema, restated because a folder has no CRD. Each shape complains of what the API server would refuse.
type Shape = (field: Field, complain: Complain) => void;

const MAX_UINT32 = 2 ** 32 - 1;
const MAX_UINT16 = 2 ** 16 - 1;

function value(expected: string, isValid: (value: unknown) => boolean, code: BgpCode = 'bgp/invalid-value'): Shape {
  return (field, complain) => {
    if (isValid(field.value)) return;
    const written = isSecretValue(field) ? '' : `, but is ${quoted(field.value)}`;
    complain(code, field, `${nameOf(field)} must be ${expected}${written}.`);
  };
}

function nameOf({ path }: Field): string {
  return formatPath(path.slice(typeof path.at(-1) === 'number' ? -2 : -1));
}

const anything: Shape = () => {};
const flag = value('true or false', (written) => typeof written === 'boolean');
const textFor = (code?: BgpCode, expected = 'text'): Shape =>
  value(expected, (written) => typeof written === 'string', code);
const text = textFor();
const prefix = textFor('bgp/invalid-prefix', 'a CIDR such as 192.0.2.0/24');
const duration = textFor('bgp/invalid-timers', 'a duration with a unit, such as 90s');

function oneOf(...words: string[]): Shape {
  return value(listed(words, 'or'), (written) => words.includes(written as string));
}

function integer(min: number, max: number, code?: BgpCode): Shape {
  const isValid = (written: unknown): boolean =>
    typeof written === 'number' && Number.isInteger(written) && written >= min && written <= max;
  return value(`a whole number from ${min} to ${max}`, isValid, code);
}

function list(item: Shape, { min = 0, max = Number.POSITIVE_INFINITY } = {}): Shape {
  return (field, complain) => {
    value('a list', Array.isArray)(field, complain);
    const items = field.items();
    if (Array.isArray(field.value) && (items.length < min || items.length > max)) {
      const limit = items.length < min ? 'must not be empty' : `has ${items.length} items, but may have at most ${max}`;
      complain('bgp/invalid-value', field, `${nameOf(field)} ${limit}.`);
    }
    for (const member of items) item(member, complain);
  };
}

function map(members: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (field, complain) => {
    if (!field.record()) return value(`a map with ${listed(Object.keys(members), 'or')}`, () => false)(field, complain);
    for (const key of required.filter((name) => !field.at(name).exists)) {
      complain(
        key === 'asn' ? 'bgp/invalid-asn' : 'bgp/invalid-value',
        field.at(key),
        `${nameOf(field)} needs ${key}.`,
      );
    }
    for (const [key, member] of field.entries()) {
      // manifest/malformed-secret reports it, without quoting it.
      if (isSecretKey(member)) continue;
      if (!Object.hasOwn(members, key))
        complain('bgp/unknown-field', member, unknownField(member, Object.keys(members)));
      else if (member.exists) members[key]?.(member, complain);
    }
  };
}

function unknownField(field: Field, known: readonly string[]): string {
  const key = `${field.path.at(-1)}`;
  const isLabelSelector = key === 'labelSelector' && known.includes('matchLabels');
  const hint = isLabelSelector ? ' Did you mean "matchLabels"?' : didYouMean(key, known);
  const selector = Field.of(field.object, 'spec', 'nodeSelector');
  const terms = selector.at('matchLabels').entries().length + selector.at('matchExpressions').items().length;
  const wasMeantToSelect = field.path.some((step) => /selector|^match(labels|expressions)$/i.test(`${step}`));
  const effect = wasMeantToSelect && terms === 0 ? ', so the configuration selects every node' : '';
  return `${formatPath(field.path)} is not a field. kubectl refuses it, and other clients drop it${effect}.${hint}`;
}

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
