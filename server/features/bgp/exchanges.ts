import { canonicalPrefix, covers } from './address.ts';
import { describeFilter, includes } from './filter.ts';
import type { Outcome } from './groups.ts';
import type { Neighbor } from './merge/merged.ts';
import { acceptedFrom, advertisedTo, keyOfNeighbor, neighborsOf } from './peers.ts';

export const EXCHANGE_KINDS = ['SESSION', 'ADVERTISED', 'ACCEPTED', 'BLOCKED'] as const;

/** One thing that a node does with its peers. */
export interface Exchange {
  readonly kind: (typeof EXCHANGE_KINDS)[number];
  /** Empty for an always-blocked range, which holds for every peer. */
  readonly peer: string;
  readonly vrf: string;
  /** A prefix, or a filter as in frr.conf; empty for a session. */
  readonly prefix: string;
}

/** What one outcome does and the other does not. An outcome that is not valid does nothing that we know of. */
export function exchangesOnlyIn(outcome: Outcome | undefined, other: Outcome | undefined): Exchange[] {
  if (outcome?.state !== 'VALID') return [];
  const rival = other?.state === 'VALID' ? other : undefined;
  const counterparts = new Map(rival && neighborsOf(rival).map((neighbor) => [keyOfNeighbor(neighbor), neighbor]));
  const neighbors = neighborsOf(outcome);
  const blocked = (rival && neighbors.length > 0 ? outcome.daemon.alwaysBlock.value : [])
    .filter((range) => !rival?.daemon.alwaysBlock.value.some((wider) => covers(wider, range)))
    .map((range): Exchange => ({ kind: 'BLOCKED', peer: '', vrf: '', prefix: canonicalPrefix(range) }));
  return [
    ...neighbors.flatMap((neighbor) => onlyWith(neighbor, counterparts.get(keyOfNeighbor(neighbor)))),
    ...blocked,
  ];
}

function onlyWith(neighbor: Neighbor, counterpart: Neighbor | undefined): Exchange[] {
  if (neighbor === counterpart) return [];
  const exchange = (kind: Exchange['kind'], prefix = ''): Exchange => ({
    kind,
    peer: neighbor.peer,
    vrf: neighbor.vrf,
    prefix,
  });
  const sentBy = (one: Neighbor | undefined): Set<string> =>
    new Set(one && advertisedTo(one).map(({ value }) => canonicalPrefix(value)));
  const alsoSent = sentBy(counterpart);
  const alsoAccepted = counterpart ? acceptedFrom(counterpart) : [];
  const kept = new Set(alsoAccepted.map(({ value }) => value));
  return [
    ...(counterpart ? [] : [exchange('SESSION')]),
    ...[...sentBy(neighbor)].filter((prefix) => !alsoSent.has(prefix)).map((prefix) => exchange('ADVERTISED', prefix)),
    ...acceptedFrom(neighbor)
      .filter(({ value }) => !kept.has(value) && !alsoAccepted.some((filter) => includes(filter.value, value)))
      .map(({ value }) => exchange('ACCEPTED', describeFilter(value))),
  ];
}

/** Completes a sentence that begins with "Starts" or "Stops". */
export function describeExchange({ kind, peer, vrf, prefix }: Exchange): string {
  const name = `${peer}${vrf ? ` in VRF ${vrf}` : ''}`;
  const phrases = {
    SESSION: `peering with ${name}`,
    ADVERTISED: `advertising ${prefix} to ${name}`,
    ACCEPTED: `accepting ${prefix} from ${name}`,
    BLOCKED: `always blocking ${prefix}`,
  };
  return phrases[kind];
}
