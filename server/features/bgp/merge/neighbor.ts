import { concatenated, perObject } from '../../../../common/collections.ts';
import type { Field, FieldPath } from '../../../../common/field.ts';
import type { Finding } from '../../../model/findings.ts';
import { sameAnswer } from '../../../model/snapshot/reads.ts';
import { FAMILY_NAMES, IP_FAMILIES, type IpFamily, type Prefix } from '../address.ts';
import type { Attribute, Filter, NeighborEntry, NeighborFamily, PrefixEntry, Setting } from '../validate/entries.ts';
import { neighborName } from '../wording.ts';
import { type Agree, agreeOn, NO_FIX, type Rule } from './agree.ts';
import { type Neighbor, type PrefixAttribute, type Several, type Sourced, sortedGroups, union } from './merged.ts';

export const DEFAULT_HOLD_SECONDS = 180;
export const DEFAULT_KEEPALIVE_SECONDS = 60;

const timer = (name: string, implied: number, together: readonly string[]): Rule<number> => ({
  code: 'bgp/neighbor-timers-conflict',
  name,
  implied,
  show: (seconds) => `${seconds}s`,
  copies: () => together.map((key) => [key]),
});

const HOLD_TIME = timer('holdTime', DEFAULT_HOLD_SECONDS, ['holdTime', 'keepaliveTime']);
const KEEPALIVE_TIME = timer('keepaliveTime', DEFAULT_KEEPALIVE_SECONDS, ['holdTime', 'keepaliveTime']);
const CONNECT_TIME = timer('connectTime', 60, ['connectTime']);
const PORT: Rule<number> = { code: 'bgp/neighbor-port-conflict', name: 'port', implied: 179 };
const SOURCE: Rule<string> = { code: 'bgp/neighbor-source-conflict', name: 'sourceaddress', implied: '' };
const MULTIHOP: Rule<boolean> = { code: 'bgp/neighbor-multihop-conflict', name: 'ebgpMultiHop', implied: false };

const REMOTE_AS: Rule<string> = {
  code: 'bgp/neighbor-asn-conflict',
  name: 'AS number',
  copies: (from, to) =>
    ['asn', 'dynamicASN'].filter((key) => from.at(key).exists || to.at(key).exists).map((key) => [key]),
};

const LOCAL_ASN: Rule<number> = {
  code: 'bgp/neighbor-local-asn-conflict',
  name: 'localASN',
  implied: 0,
  show: (asn) => `${asn || 'none'}`,
};

const FAMILY: Rule<NeighborFamily> = {
  code: 'bgp/neighbor-family-conflict',
  name: 'dualStackAddressFamily',
  show: (family) => `${family === 'dual'}`,
};

const BFD_PROFILE: Rule<string> = { code: 'bgp/neighbor-bfd-conflict', name: 'bfdProfile', copies: NO_FIX };

const PASSWORD: Rule<string> = {
  code: 'bgp/neighbor-password-conflict',
  name: 'password',
  implied: '',
  show: (digest, field) => {
    if (field.path.at(-1) === 'name') return `the ${digest ? '' : 'empty '}password in Secret ${field.value}`;
    return digest ? 'an inline password of its own' : 'no password';
  },
  // No fix copies a password: the browser would get it masked, and send the mask back in its place.
  copies: NO_FIX,
};

/** By its first entry. Nodes that differ in a configuration of their own mostly have the same entries for a peer. */
const lastMerges = new WeakMap<
  NeighborEntry,
  { readonly neighbor: Neighbor; readonly conflicts: readonly Finding[] }
>();

export function mergeNeighbor(entries: Several<NeighborEntry>, conflicts: Finding[]): Neighbor {
  let merged = lastMerges.get(entries[0]);
  if (!merged || !sameAnswer(merged.neighbor.entries, entries)) {
    const own: Finding[] = [];
    merged = { neighbor: neighborOf(entries, own), conflicts: own };
    lastMerges.set(entries[0], merged);
  }
  for (const conflict of merged.conflicts) conflicts.push(conflict);
  return merged.neighbor;
}

function neighborOf(entries: Several<NeighborEntry>, conflicts: Finding[]): Neighbor {
  const [{ peer, vrf, isInterface, gracefulRestart }] = entries;
  const agree = agreeOn(neighborName({ peer, vrf }), conflicts);
  const all = <Key extends keyof NeighborEntry>(key: Key): NeighborEntry[Key][] => entries.map((entry) => entry[key]);
  const nextHop = (family: IpFamily): Sourced<string> | undefined =>
    agree(
      { code: 'bgp/next-hop-conflict', name: `${FAMILY_NAMES[family]} next hop` },
      all('nextHops').map((hops) => hops[family]),
    );
  const receiveAll = all('receiveAll').flatMap((mode) => mode ?? []);
  checkLocalPrefs(entries, conflicts);
  return {
    id: neighborId({ peer, vrf }),
    vrf,
    peer,
    isInterface,
    entries,
    origins: all('peerField'),
    family: agree(FAMILY, all('family'))?.value ?? 'dual',
    remoteAs: agree(REMOTE_AS, all('remoteAs')),
    localAsn: agree(LOCAL_ASN, all('localAsn')),
    port: agree(PORT, all('port')),
    source: agree(SOURCE, all('source')),
    multihop: agree(MULTIHOP, all('multihop')),
    gracefulRestart: gracefulRestart.value ? { value: true, origins: [gracefulRestart.field] } : undefined,
    bfdProfile: agree(BFD_PROFILE, all('bfdProfile')),
    password: mergePasswords(entries, agree),
    holdTime: agree(HOLD_TIME, all('holdTime')),
    keepaliveTime: agree(KEEPALIVE_TIME, all('keepaliveTime')),
    connectTime: agree(CONNECT_TIME, all('connectTime')),
    ...mergeAddressFamilies(entries),
    advertised: unitePrefixes(concatenated(entries.map(advertisedBy))),
    communities: mergeAttributes(concatenated(all('communities'))),
    localPrefs: mergeAttributes(concatenated(all('localPrefs'))),
    nextHops: { ipv4: nextHop('ipv4'), ipv6: nextHop('ipv6') },
    receiveAll,
    filters: receiveAll.length > 0 ? [] : mergeFilters(entries),
  };
}

export function neighborId({ peer, vrf }: Pick<NeighborEntry, 'peer' | 'vrf'>): string {
  return vrf ? `${peer}-${vrf}` : peer;
}

export function sourcedPrefixes(entries: readonly PrefixEntry[], cause?: Field): Sourced<Prefix>[] {
  return entries.map(({ prefix, field }) => ({ value: prefix, origins: cause ? [cause, field] : [field] }));
}

// Kept with each entry, so that all merges of a configuration share them.
const advertisedBy = perObject(({ advertised, advertiseAll }: NeighborEntry) =>
  sourcedPrefixes(advertised, advertiseAll),
);
const familiesFieldOf = perObject(({ field }: NeighborEntry) => field.at('addressFamilies'));

export function unitePrefixes(prefixes: readonly Sourced<Prefix>[]): Sourced<Prefix>[] {
  return union(prefixes, ({ text }) => text);
}

function mergePasswords(entries: readonly NeighborEntry[], agree: Agree): Sourced<string> | undefined {
  const passwords = entries.map(({ password }) => password);
  const known = agree(PASSWORD, passwords);
  const unreadable = passwords.filter((password) => password.unreadable).map(({ field }) => field);
  if (!known && unreadable.length === 0) return undefined;
  const path: FieldPath = ['data', 'password'];
  const secrets = [...new Set(passwords.flatMap(({ secret }) => secret ?? []))].map((object) => ({ object, path }));
  return { value: known?.value ?? '', origins: [...(known?.origins ?? []), ...unreadable, ...secrets] };
}

function mergeAddressFamilies(entries: readonly NeighborEntry[]): Pick<Neighbor, 'unicast' | 'evpn'> {
  const listed = entries.flatMap(({ addressFamilies }) => addressFamilies);
  const fieldsOf = (family: string): Field[] => listed.filter(({ name }) => name === family).map(({ field }) => field);
  if (listed.length === 0) return { unicast: entries.map(familiesFieldOf), evpn: [] };
  return { unicast: fieldsOf('unicast'), evpn: fieldsOf('evpn') };
}

function mergeAttributes(attributes: readonly Attribute[]): PrefixAttribute[] {
  return sortedGroups(attributes, ({ value, prefix }) => `${value} ${prefix.family}`).map((group) => ({
    value: group[0].value,
    family: group[0].prefix.family,
    origins: [...new Set(group.map(({ valueField }) => valueField))],
    prefixes: unitePrefixes(sourcedPrefixes(group)),
  }));
}

function checkLocalPrefs(entries: Several<NeighborEntry>, conflicts: Finding[]): void {
  const localPrefs = entries.flatMap((entry) => entry.localPrefs);
  for (const group of sortedGroups(localPrefs, ({ prefix }) => prefix.text)) {
    const settings = group.map(({ value, valueField }): Setting<string> => ({ value, field: valueField }));
    const agree = agreeOn(`${group[0].prefix.text} for ${neighborName(entries[0])}`, conflicts);
    agree({ code: 'bgp/local-pref-conflict', name: 'localPref', copies: NO_FIX }, settings);
  }
}

function mergeFilters(entries: readonly NeighborEntry[]): Sourced<Filter>[] {
  const filters = entries
    .flatMap((entry) => entry.filters)
    .map((filter) => ({ value: filter, origins: [filter.field] }));
  // The daemon sorts by the three parts glued together. The rest of the key keeps apart what that would confuse.
  const keyOf = ({ prefix, le = 0, ge = 0 }: Filter): string =>
    `${IP_FAMILIES.indexOf(prefix.family)} ${prefix.text}${le}${ge} ${prefix.text} ${le}`;
  return union(filters, keyOf);
}
