import { groupBy, perObject } from '../../../common/collections.ts';
import type { Origin } from '../../../common/field.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalPeer, type Prefix } from './address.ts';
import { describeFilter, EVERYTHING } from './filter.ts';
import { isMetalLbs } from './generator.ts';
import type { BgpNode, NodeGroup, Outcome } from './groups.ts';
import { type Session, sessionsOf, sessionWith } from './live.ts';
import type { Neighbor, Sourced } from './merge/merged.ts';
import { type Doubt, doubtsAbout } from './prediction.ts';
import { type Filter, familiesOf } from './validate/entries.ts';

/** A neighbour of some nodes, as configured and as reported. */
export interface Peering {
  readonly peer: string;
  readonly vrf: string;
  /** False for a session that is reported, but that the configurations do not ask for. */
  readonly isConfigured: boolean;
  readonly asn?: string | undefined;
  readonly bfdProfile?: string | undefined;
  readonly advertised: readonly string[];
  /** Filters, as in frr.conf. */
  readonly accepted: readonly string[];
  /** Of those nodes that report one. */
  readonly sessions: readonly Session[];
}

export function neighborsOf({ merged }: Outcome): Neighbor[] {
  return merged.routers.flatMap(({ neighbors }) => neighbors);
}

/** Failing nodes run an earlier configuration, so only their reported sessions say who their peers are. */
export function peeringsOf(snapshot: Snapshot, { outcome, nodes }: Pick<NodeGroup, 'outcome' | 'nodes'>): Peering[] {
  const names = nodes.map(({ metadata }) => metadata.name).filter((name) => sessionsOf(snapshot, name).length > 0);
  const configured = (outcome.state === 'VALID' ? neighborsOf(outcome) : []).map((neighbor) => ({
    peer: neighbor.peer,
    vrf: neighbor.vrf,
    isConfigured: true,
    asn: neighbor.remoteAs?.value,
    bfdProfile: neighbor.bfdProfile?.value,
    advertised: advertisedTo(neighbor).map(({ value }) => value.text),
    accepted: acceptedFrom(neighbor).map(({ value }) => describeFilter(value)),
    sessions: names.flatMap((name) => sessionWith(snapshot, name, neighbor) ?? []),
  }));
  const explained = new Set(configured.flatMap(({ sessions }) => sessions.map(({ object }) => object)));
  const others = names.flatMap((name) => sessionsOf(snapshot, name)).filter(({ object }) => !explained.has(object));
  const reported = [...groupBy(others, ({ peer, vrf }) => `${vrf} ${peer}`).values()].map((sessions) => {
    const { peer, vrf } = sessions[0] as Session;
    return { peer, vrf, isConfigured: false, advertised: [], accepted: [], sessions };
  });
  return [...configured, ...reported];
}

export function peeringsOfNode(snapshot: Snapshot, { object, group }: BgpNode): Peering[] {
  return peeringsOf(snapshot, { outcome: group.outcome, nodes: [object] });
}

/** Nothing is sent to a neighbour that has only EVPN, whatever its filters say. */
export function advertisedTo(neighbor: Neighbor): Neighbor['advertised'] {
  return neighbor.unicast.length > 0 ? neighbor.advertised : [];
}

/** The filters that can let a route in, with `mode: all` as one for each family. */
export function acceptedFrom({ unicast, family, receiveAll, filters }: Neighbor): Sourced<Filter>[] {
  const families = unicast.length > 0 ? familiesOf(family) : [];
  if (receiveAll.length > 0) return families.map((name) => ({ value: EVERYTHING[name], origins: receiveAll }));
  return filters.filter(({ value }) => families.includes(value.prefix.family));
}

/** Equal for one session in two outcomes. */
export const keyOfNeighbor = perObject(
  ({ vrf, peer }: Pick<Neighbor, 'vrf' | 'peer'>): string => `${vrf} ${canonicalPeer(peer)}`,
);

/** Why a route that these fields advertise may not be. It is certain if a person's configuration has it too. */
export function doubtOfAdvertising(
  doubts: readonly Doubt[],
  route: Prefix,
  origins: readonly Origin[],
): string | undefined {
  const doubt = doubtsAbout(doubts, route).find(({ answer }) => answer === 'YES');
  return doubt && origins.every(({ object }) => isMetalLbs(object)) ? doubt.reason : undefined;
}
