import type { Origin } from '../../../../common/field.ts';
import { byBytes } from '../../../../common/text.ts';
import { ADDRESS_BITS, canonicalPrefix, FAMILY_NAMES, IP_FAMILIES, type IpFamily, type Prefix } from '../address.ts';
import { describeFilter } from '../filter.ts';
import type { Neighbor, PrefixAttribute, Sourced } from '../merge/merged.ts';
import { indented, type Line, line, lineFor } from './line.ts';

const KEYWORDS: Readonly<Record<IpFamily, string>> = { ipv4: 'ip', ipv6: 'ipv6' };

interface ListEntry {
  readonly family: IpFamily;
  readonly rule: string;
  readonly origins: readonly Origin[];
  readonly note?: string;
}

/** Writes the head of a route map's next clause, and its match. */
type Clause = (action: string, family: IpFamily, list: string, origins: readonly Origin[], note?: string) => Line[];

/** A neighbour's prefix lists and its two route maps. */
export function renderFilters(neighbor: Neighbor, alwaysBlock: Sourced<readonly Prefix[]>): Line[] {
  // The numbers run on from the outgoing map into the incoming one.
  let sequence = 0;
  const clause: Clause = (action, family, list, origins, note) => {
    sequence += 1;
    return [
      line(`route-map ${neighbor.id}-${action} ${sequence}`, origins, note),
      line(`  match ${KEYWORDS[family]} address prefix-list ${list}`, origins, note),
    ];
  };
  return [...attributes(neighbor, clause), ...outgoing(neighbor, clause), ...incoming(neighbor, alwaysBlock, clause)];
}

function prefixList(name: string, entries: readonly ListEntry[]): Line[] {
  return entries.map(({ family, rule, origins, note }, index) =>
    line(`${KEYWORDS[family]} prefix-list ${name} seq ${index + 1} ${rule}`, origins, note),
  );
}

function permits(prefixes: readonly Sourced<Prefix>[]): ListEntry[] {
  return prefixes.map(({ value, origins }) => ({ family: value.family, rule: `permit ${value.text}`, origins }));
}

function attributes({ id, communities, localPrefs }: Neighbor, clause: Clause): Line[] {
  const listFor = (
    attribute: PrefixAttribute,
    kind: string,
    action: string,
  ): PrefixAttribute & Record<'name' | 'action', string> => ({
    ...attribute,
    name: `${id}-${attribute.value}-${KEYWORDS[attribute.family]}-${kind}-prefixes`,
    action,
  });
  const setCommunity = (value: string): string =>
    value.startsWith('large:') ? `large-community ${value.replace('large:', '')}` : `community ${value}`;
  return [
    ...localPrefs.map((localPref) => listFor(localPref, 'localpref', `set local-preference ${localPref.value}`)),
    ...communities.map((community) => listFor(community, 'community', `set ${setCommunity(community.value)} additive`)),
  ]
    .sort((a, b) => byBytes(a.name, b.name))
    .flatMap(({ name, action, family, prefixes, origins }) => [
      ...prefixList(name, permits(prefixes)),
      ...clause('out permit', family, name, origins),
      ...indented([line(action, origins), line('on-match next', origins)]),
    ]);
}

function outgoing(neighbor: Neighbor, clause: Clause): Line[] {
  const nameOf = (family: IpFamily): string => `${neighbor.id}-allowed-${family}`;
  const lists = IP_FAMILIES.flatMap((family) => {
    const entries = permits(neighbor.advertised).filter((entry) => entry.family === family);
    const note = `No entry advertises an ${FAMILY_NAMES[family]} prefix to this neighbour.`;
    const denyAll = { family, rule: 'deny any', origins: neighbor.origins, note };
    return prefixList(nameOf(family), entries.length > 0 ? entries : [denyAll]);
  });
  const clauses = IP_FAMILIES.flatMap((family) => [
    ...clause('out permit', family, nameOf(family), neighbor.origins, 'Lets out what the prefix list permits.'),
    ...lineFor(
      neighbor.nextHops[family],
      (hop) => `  set ${family === 'ipv4' ? 'ip next-hop' : 'ipv6 next-hop global'} ${hop}`,
    ),
  ]);
  return [...lists, ...clauses];
}

function incoming(neighbor: Neighbor, alwaysBlock: Sourced<readonly Prefix[]>, clause: Clause): Line[] {
  const name = `${neighbor.id}-inpl-${neighbor.family}`;
  return [
    ...prefixList(name, receivedEntries(neighbor)),
    ...blocked(`${neighbor.id}-denied-inpl-${neighbor.family}`, alwaysBlock, clause),
    ...IP_FAMILIES.flatMap((family) =>
      clause('in permit', family, name, neighbor.origins, 'Lets in what the prefix list permits.'),
    ),
  ];
}

function receivedEntries({ receiveAll, filters, origins }: Neighbor): ListEntry[] {
  if (receiveAll.length > 0) return IP_FAMILIES.map((family) => ({ family, rule: 'permit any', origins: receiveAll }));
  const entries = filters.map((filter) => ({
    family: filter.value.prefix.family,
    rule: `permit ${describeFilter(filter.value)}`,
    origins: filter.origins,
  }));
  const denials = IP_FAMILIES.filter((family) => !entries.some((entry) => entry.family === family)).map((family) => ({
    family,
    rule: 'deny any',
    origins,
    note: `No entry accepts an ${FAMILY_NAMES[family]} prefix from this neighbour.`,
  }));
  return [...entries, ...denials];
}

function blocked(name: string, { value: ranges, origins }: Sourced<readonly Prefix[]>, clause: Clause): Line[] {
  if (ranges.length === 0) return [];
  const note = `Always-block applies to every neighbour${origins.length > 0 ? '' : ". These ranges were given to Signalbox, in place of the daemon's flag"}.`;
  const entries = ranges.map((range) => ({
    family: range.family,
    rule: `permit ${canonicalPrefix(range)} le ${ADDRESS_BITS[range.family]}`,
    origins,
    note,
  }));
  return [
    ...prefixList(name, entries),
    ...IP_FAMILIES.flatMap((family) => clause('in deny', family, name, origins, note)),
  ];
}
