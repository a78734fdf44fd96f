import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { ADDRESS_BITS, IP_FAMILIES, type IpFamily } from '../../bgp/address.ts';
import { notACommunity, parseCommunity } from '../../bgp/community.ts';
import type { Sourced } from '../../bgp/merge/merged.ts';
import { speakerOf } from '../../bgp/speaker.ts';
import { integer, list, MAX_UINT32, map, text } from '../../bgp/validate/shapes.ts';
import { quoted } from '../../bgp/wording.ts';
import { prefixesOf } from '../ranges.ts';
import type { Aliases } from './community.ts';
import type { Pool } from './pool.ts';
import { anySelects, type Read, Reading, SELECTORS, type Selectors } from './reading.ts';

/** An L2Advertisement, or what a BGPAdvertisement has in common with one. */
export interface Advertisement extends Read {
  readonly pools: readonly Pool[];
  readonly nodeSelectors: Selectors;
  readonly serviceSelectors: Selectors;
}

export interface BgpAdvertisement extends Advertisement {
  /** Names of BGPPeers. Empty means all. */
  readonly peers: readonly string[];
  readonly lengths: Readonly<Record<IpFamily, number>>;
  readonly communities: readonly Sourced<string>[];
  /** Unset is 0. */
  readonly localPref: number;
}

export const LENGTH_FIELDS: Readonly<Record<IpFamily, string>> = {
  ipv4: 'aggregationLength',
  ipv6: 'aggregationLengthV6',
};

const COMMON = {
  ipAddressPools: list(text),
  ipAddressPoolSelectors: SELECTORS,
  nodeSelectors: SELECTORS,
  serviceSelectors: SELECTORS,
};

const L2_SHAPE = map({ ...COMMON, interfaces: list(text) });

const BGP_SHAPE = map({
  ...COMMON,
  peers: list(text),
  communities: list(text),
  aggregationLength: integer(1, ADDRESS_BITS.ipv4),
  aggregationLengthV6: integer(0, ADDRESS_BITS.ipv6),
  localPref: integer(0, MAX_UINT32),
});

export function readL2Advertisement(object: KubeObject, pools: readonly Pool[]): Advertisement {
  const reading = new Reading(object, 'metallb/invalid-advertisement', L2_SHAPE);
  return { ...readSelection(reading, pools), ...reading.result() };
}

export function readBgpAdvertisement(
  snapshot: Snapshot,
  object: KubeObject,
  pools: readonly Pool[],
  aliases: Aliases,
): BgpAdvertisement {
  const reading = new Reading(object, 'metallb/invalid-advertisement', BGP_SHAPE);
  const { spec } = reading;
  const selection = readSelection(reading, pools);
  for (const key of ['peers', 'communities']) reading.refuseRepeats(spec.at(key));
  const lengthOf = (family: IpFamily): number => spec.at(LENGTH_FIELDS[family]).number() ?? ADDRESS_BITS[family];
  const lengths = { ipv4: lengthOf('ipv4'), ipv6: lengthOf('ipv6') };
  for (const family of IP_FAMILIES) checkAggregation(reading, selection, family, lengths[family]);
  const communities = spec
    .at('communities')
    .items()
    .flatMap((field) => readCommunity(snapshot, reading, field, aliases) ?? []);
  if (speakerOf(snapshot).backEnd === 'native') checkNative(reading, selection.pools, communities);
  const localPref = spec.at('localPref').number() ?? 0;
  return { ...selection, ...reading.result(), peers: spec.at('peers').texts(), lengths, communities, localPref };
}

export function goesTo({ peers }: BgpAdvertisement, peer: string): boolean {
  return peers.length === 0 || peers.includes(peer);
}

/** Whether the two would give one peer one prefix of this pool with different local preferences. */
export function clash(a: BgpAdvertisement, b: BgpAdvertisement, pool: Pool): boolean {
  const sharePeer = a.peers.length === 0 || a.peers.some((peer) => goesTo(b, peer));
  return a.localPref !== b.localPref && sharePeer && pool.families.some((it) => a.lengths[it] === b.lengths[it]);
}

type Selection = Omit<Advertisement, keyof Read>;

function readSelection(reading: Reading, pools: readonly Pool[]): Selection {
  const { spec } = reading;
  reading.refuseRepeats(spec.at('ipAddressPools'));
  const names = spec.at('ipAddressPools').texts();
  const selectors = reading.selectors(spec.at('ipAddressPoolSelectors'));
  const isSelected = ({ name, object }: Pool): boolean =>
    names.includes(name) ||
    ((selectors.length > 0 || names.length === 0) && anySelects(selectors, object.metadata.labels));
  return {
    pools: pools.filter(isSelected),
    nodeSelectors: reading.selectors(spec.at('nodeSelectors')),
    serviceSelectors: reading.selectors(spec.at('serviceSelectors')),
  };
}

function checkAggregation(reading: Reading, selection: Selection, family: IpFamily, length: number): void {
  if (length >= ADDRESS_BITS[family]) return;
  const key = LENGTH_FIELDS[family];
  const field = reading.spec.at(key);
  if (selection.serviceSelectors.length > 0) reading.fault(field, `${key} cannot be used with serviceSelectors.`);
  for (const pool of selection.pools) {
    const narrower = pool.entries.find(
      (entry) => entry.family === family && prefixesOf(entry).every((prefix) => prefix.length > length),
    );
    if (!narrower) continue;
    const clause = `${key} ${length} makes a prefix wider than ${quoted(narrower.field.value)} of pool ${pool.name}.`;
    reading.fault(field, clause, undefined, narrower.field);
  }
}

function readCommunity(
  snapshot: Snapshot,
  reading: Reading,
  field: Field,
  aliases: Aliases,
): Sourced<string> | undefined {
  const written = field.text();
  if (written === undefined) return undefined;
  const alias = aliases.get(written);
  if (alias) return alias.value ? { value: alias.value, origins: [field, alias.field] } : undefined;
  const value = parseCommunity(written);
  if (value) return { value, origins: [field] };
  if (written.includes(':')) reading.fault(field, notACommunity(written), 'metallb/invalid-community');
  else reading.missing(snapshot, field, Kind.Community, 'community alias', aliases.keys());
  return undefined;
}

function checkNative(reading: Reading, pools: readonly Pool[], communities: readonly Sourced<string>[]): void {
  const refuse = (key: string, what: string): void =>
    reading.fault(reading.spec.at(key), `${what}, which the native back end does not support.`, 'metallb/unsupported');
  const large = communities.find(({ value }) => value.startsWith('large:'));
  if (large) refuse('communities', `${large.value} is a large community`);
  const six = pools.find(({ families }) => families.includes('ipv6'));
  if (six) refuse('ipAddressPools', `the pool ${six.name} has IPv6 addresses`);
}
