import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { maskFrrText } from '../../../model/secrets/secrets.ts';
import type { IpFamily, Prefix } from '../address.ts';
import type { BgpCode } from '../catalogue.ts';

/** One FRRConfiguration, checked by itself. It holds no password: only digests, and masked text. */
export interface Configuration {
  readonly object: KubeObject;
  /** Includes entries with faults, as long as they can be identified, so that all conflicts are reported at once. */
  readonly routers: readonly RouterEntry[];
  readonly bfdProfiles: readonly Field[];
  /** Its ERRORs fail every node that it selects. */
  readonly findings: readonly Finding[];
}

export interface RouterEntry {
  readonly field: Field;
  readonly vrf: string;
  readonly asn: Setting<number>;
  readonly id: Setting<string>;
  readonly prefixes: readonly PrefixEntry[];
  readonly imports: readonly { readonly field: Field; readonly vrf: string }[];
  readonly neighbors: readonly NeighborEntry[];
}

export type NeighborFamily = IpFamily | 'dual';

export interface NeighborEntry extends Advertising, Receiving, Timers {
  readonly field: Field;
  readonly vrf: string;
  /** The address as written, or the interface. */
  readonly peer: string;
  readonly peerField: Field;
  readonly isInterface: boolean;
  readonly family: Setting<NeighborFamily>;
  /** A number, `internal` or `external`. */
  readonly remoteAs: Setting<string>;
  readonly localAsn: Setting<number>;
  readonly port: Setting<number>;
  readonly source: Setting<string>;
  readonly multihop: Setting<boolean>;
  readonly gracefulRestart: Setting<boolean>;
  readonly bfdProfile: Setting<string>;
  readonly password: Password;
  readonly addressFamilies: readonly { readonly field: Field; readonly name: string }[];
}

/** In whole seconds. */
export interface Timers {
  readonly holdTime: Setting<number>;
  readonly keepaliveTime: Setting<number>;
  readonly connectTime: Setting<number>;
}

export interface Advertising {
  /** The `mode` field, if it is `all`. */
  readonly advertiseAll: Field | undefined;
  /** With `mode: all`, the fields are those of the router's prefixes. */
  readonly advertised: readonly PrefixEntry[];
  readonly communities: readonly Attribute[];
  readonly localPrefs: readonly Attribute[];
  readonly nextHops: Readonly<Record<IpFamily, Setting<string>>>;
}

export interface Receiving {
  /** The `mode` field, if it is `all`. */
  readonly receiveAll: Field | undefined;
  readonly filters: readonly FilterEntry[];
}

export interface PrefixEntry {
  readonly field: Field;
  readonly prefix: Prefix;
}

/** A community or a local preference, on one prefix. */
export interface Attribute extends PrefixEntry {
  readonly value: string;
  readonly valueField: Field;
}

export interface Filter {
  readonly prefix: Prefix;
  readonly le: number | undefined;
  readonly ge: number | undefined;
}

export interface FilterEntry extends Filter {
  readonly field: Field;
}

/** A single value that entries must agree on. Its field need not exist. */
export interface Setting<Value> {
  readonly field: Field;
  readonly value: Value | undefined;
  /** The field is set, but its value is invalid or cannot be read, so it is left out of comparisons. */
  readonly isUnknown?: boolean;
}

/** The value is a digest. */
export interface Password extends Setting<string> {
  readonly secret?: KubeObject | undefined;
  /** Why it is unknown, if its Secret cannot be read. */
  readonly unreadable?: string;
}

export type Complain = (code: BgpCode, field: Field, message: string) => void;

export function setting<Value>(field: Field, value: Value | undefined): Setting<Value> {
  return { field, value, isUnknown: value === undefined && field.exists && field.value !== '' };
}

/**
 * The daemon treats an empty string as unset. The text is masked, as a line break can put a password command in any
 * value.
 */
export function textAt(field: Field): string | undefined {
  return maskFrrText(field.text() ?? '') || undefined;
}

export function textSetting(field: Field): Setting<string> {
  return setting(field, textAt(field));
}

export function numberSetting(field: Field): Setting<number> {
  return setting(field, field.number());
}

export function booleanSetting(field: Field): Setting<boolean> {
  return setting(field, field.boolean());
}

export function familiesOf(family: NeighborFamily | undefined): IpFamily[] {
  return family === 'ipv4' || family === 'ipv6' ? [family] : ['ipv4', 'ipv6'];
}
