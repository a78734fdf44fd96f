import { groupBy } from '../../../../common/collections.ts';
import type { Field, Origin } from '../../../../common/field.ts';
import { byBytes } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { IpFamily, Prefix } from '../address.ts';
import type { Filter, NeighborEntry, NeighborFamily, RouterEntry } from '../validate/entries.ts';

/** A value, and every field that asks for it. */
export interface Sourced<Value> {
  readonly value: Value;
  readonly origins: readonly Origin[];
}

type Optional<Value> = Sourced<Value> | undefined;

/** All that one node's configurations say together. Lists are in the order of frr.conf. */
export interface Merged {
  readonly routers: readonly Router[];
  readonly bfdProfiles: readonly BfdProfile[];
  /** The `rawConfig` fields, not yet masked. */
  readonly raw: readonly Field[];
  /** With any of these, the rest is only good for finding further faults. */
  readonly faults: readonly Finding[];
}

export interface Router {
  readonly vrf: string;
  readonly entries: readonly RouterEntry[];
  readonly asn: Optional<number>;
  readonly id: Optional<string>;
  readonly prefixes: readonly Sourced<Prefix>[];
  readonly imports: readonly Sourced<string>[];
  readonly neighbors: readonly Neighbor[];
  readonly evpn: Evpn | undefined;
}

export interface Neighbor {
  /** Starts the names of its prefix lists and route maps. */
  readonly id: string;
  readonly vrf: string;
  readonly peer: string;
  readonly isInterface: boolean;
  readonly entries: readonly NeighborEntry[];
  /** Where each entry names the peer. */
  readonly origins: readonly Origin[];
  readonly family: NeighborFamily;
  readonly remoteAs: Optional<string>;
  readonly localAsn: Optional<number>;
  readonly port: Optional<number>;
  readonly source: Optional<string>;
  readonly multihop: Optional<boolean>;
  readonly gracefulRestart: Optional<boolean>;
  readonly bfdProfile: Optional<string>;
  /** A digest, or empty where the Secret cannot be read. */
  readonly password: Optional<string>;
  readonly holdTime: Optional<number>;
  readonly keepaliveTime: Optional<number>;
  readonly connectTime: Optional<number>;
  /** Each is empty unless the neighbour has that address family. */
  readonly unicast: readonly Origin[];
  readonly evpn: readonly Origin[];
  readonly advertised: readonly Sourced<Prefix>[];
  readonly communities: readonly PrefixAttribute[];
  readonly localPrefs: readonly PrefixAttribute[];
  readonly nextHops: Readonly<Record<IpFamily, Optional<string>>>;
  /** Empty unless an entry has `mode: all`, which drops the filters. */
  readonly receiveAll: readonly Origin[];
  readonly filters: readonly Sourced<Filter>[];
}

/** A community or a local preference, and the prefixes of one family that get it. */
export interface PrefixAttribute extends Sourced<string> {
  readonly family: IpFamily;
  readonly prefixes: readonly Sourced<Prefix>[];
}

export interface Evpn {
  readonly origins: readonly Origin[];
  readonly advertiseVnis: Optional<string>;
  readonly advertiseSvi: Optional<boolean>;
  readonly l2vnis: readonly Vni[];
  readonly l3vni: Vni | undefined;
}

export interface Vni extends Sourced<number> {
  readonly rd: Optional<string>;
  readonly importTargets: readonly Sourced<string>[];
  readonly exportTargets: readonly Sourced<string>[];
}

export interface BfdProfile extends Sourced<string> {
  /** By the CRD's field names. */
  readonly settings: Readonly<Record<string, Optional<number | boolean>>>;
}

export type Several<Item> = readonly [Item, ...Item[]];

export function sortedGroups<Item>(items: readonly Item[], keyOf: (item: Item) => string): Several<Item>[] {
  const groups = [...groupBy(items, keyOf)].sort(([a], [b]) => byBytes(a, b));
  return groups.map(([, group]) => group as [Item, ...Item[]]);
}

/** Each distinct value once, sorted by its key, with the origins of all its repeats. */
export function union<Value>(items: readonly Sourced<Value>[], keyOf: (value: Value) => string): Sourced<Value>[] {
  return sortedGroups(items, ({ value }) => keyOf(value)).map((group) =>
    group.length === 1 ? group[0] : { value: group[0].value, origins: group.flatMap(({ origins }) => origins) },
  );
}
