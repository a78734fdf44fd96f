import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { capitalised, counted, listed } from '../../../common/text.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type ChangeEffect, type GroupChange, groupChanges } from '../bgp/changes.ts';
import { describeExchange, type Exchange } from '../bgp/exchanges.ts';
import { bgpNodesOf } from '../bgp/groups.ts';
import type { Neighbor } from '../bgp/merge/merged.ts';
import { keyOfNeighbor, neighborsOf } from '../bgp/peers.ts';
import { describeRestart } from '../bgp/restarts.ts';
import type { Card, Link, Picture } from './picture.ts';

const MAX_GROUPS = 6;
const MAX_PEERS = 8;

const LOOKS: Readonly<Record<ChangeEffect, Pick<Card, 'change' | 'status'>>> = {
  FAILS: { status: { health: 'ERROR', text: 'Refused' } },
  STILL_FAILS: { status: { health: 'ERROR', text: 'Still refused' } },
  CHANGES: {},
  RECOVERS: { status: { health: 'OK', text: 'Recovers' } },
  ADDED: { change: 'ADDED' },
  REMOVED: { change: 'REMOVED' },
};

/** What becomes of some nodes' session with one peer. */
interface Session extends Omit<Link, 'from' | 'to'> {
  readonly peer: Card;
}

/** The nodes that a change touches, and the peers with which they fare differently. */
export function bgpChangePicture(comparison: Comparison): Picture | undefined {
  const all = groupChanges(comparison.before, comparison.after).map((change) => ({
    change,
    sessions: sessionsOf(comparison, change),
    note: noteOn(change),
  }));
  if (all.length === 0) return undefined;
  // Each node may have a configuration of its own, and still see the same change as the others.
  const alike = [
    ...groupBy(all, ({ change, sessions, note }) => JSON.stringify([change.effect, sessions, note])).values(),
  ];
  const groups = alike.slice(0, MAX_GROUPS).map((same) => {
    const { change, sessions, note } = same[0] as (typeof all)[number];
    const nodes = same.flatMap((it) => it.change.nodes);
    return { card: { ...nodesCard(nodes, change.areStandIns), ...LOOKS[change.effect], note }, sessions };
  });
  const peers = uniqueBy(
    groups.flatMap(({ sessions }) => sessions.map(({ peer }) => peer)),
    ({ id }) => id,
  );
  const drawn = peers.slice(0, MAX_PEERS);
  const left = [
    ...(alike.length > MAX_GROUPS ? [`${counted(alike.length - MAX_GROUPS, 'more group')} of nodes`] : []),
    ...(peers.length > MAX_PEERS ? [counted(peers.length - MAX_PEERS, 'more peer')] : []),
  ];
  return {
    title: 'BGP',
    cards: [...groups.map(({ card }) => card), ...drawn],
    links: groups.flatMap(({ card, sessions }) =>
      sessions.flatMap(({ peer, ...link }) =>
        drawn.some(({ id }) => id === peer.id) ? { ...link, from: card.id, to: peer.id } : [],
      ),
    ),
    omitted: left.length > 0 ? `The gravest are drawn, and not ${listed(left)}.` : undefined,
  };
}

export function peerCard({ peer, vrf }: Pick<Neighbor, 'peer' | 'vrf'>, asn: string | undefined): Card {
  return {
    id: `peer ${keyOfNeighbor({ peer, vrf })}`,
    column: 'PEER',
    kind: asn ? `BGP peer · AS ${asn}` : 'BGP peer',
    name: peer,
    detail: vrf ? `in VRF ${vrf}` : undefined,
  };
}

function nodesCard(nodes: readonly string[], areStandIns: boolean): Card {
  const [name = ''] = nodes;
  return {
    id: `nodes ${name}`,
    column: 'NODES',
    kind: nodes.length > 1 ? counted(nodes.length, 'node') : 'Node',
    name: listed(nodes, 'and', 3),
    detail: areStandIns ? 'made up, as no Node is in view' : undefined,
    object: areStandIns ? undefined : { apiVersion: 'v1', kind: 'Node', name },
    count: nodes.length > 1 ? nodes.length : undefined,
  };
}

/** What belongs to no one peer. */
function noteOn({ faults, gained, lost }: GroupChange): string | undefined {
  const isGeneral = ({ peer }: Exchange): boolean => peer === '';
  return faults[0]?.cause.message ?? (sentencesOn(gained.filter(isGeneral), lost.filter(isGeneral)) || undefined);
}

/** Nodes that refuse a change keep the sessions that they had. */
function sessionsOf({ before, after }: Comparison, change: GroupChange): Session[] {
  const neighborsIn = (snapshot: Snapshot): Neighbor[] => {
    const outcome = bgpNodesOf(snapshot).get(change.nodes[0] ?? '')?.group.outcome;
    return outcome?.state === 'VALID' ? neighborsOf(outcome) : [];
  };
  return uniqueBy([...neighborsIn(after), ...neighborsIn(before)], keyOfNeighbor).flatMap((neighbor) => {
    const peer = peerCard(neighbor, neighbor.remoteAs?.value);
    const fate = change.effect === 'FAILS' ? { reason: 'The session stays as it is.' } : fateOf(change, neighbor);
    return fate ? { peer, state: 'OK' as const, ...fate } : [];
  });
}

function fateOf(change: GroupChange, neighbor: Neighbor): Pick<Link, 'change' | 'label' | 'reason'> | undefined {
  const isOwn = (other: Pick<Neighbor, 'peer' | 'vrf'>): boolean => keyOfNeighbor(other) === keyOfNeighbor(neighbor);
  const [gained, lost] = [change.gained.filter(isOwn), change.lost.filter(isOwn)];
  const restart = change.restarted.find(isOwn);
  const reason = [restart && `Restarts ${describeRestart(restart)}.`, sentencesOn(gained, lost)]
    .filter(Boolean)
    .join(' ');
  const isSession = ({ kind }: Exchange): boolean => kind === 'SESSION';
  if (gained.some(isSession)) return { change: 'ADDED', label: 'session starts', reason };
  if (lost.some(isSession)) return { change: 'REMOVED', label: 'session ends', reason };
  const words = [
    ...(restart ? [`restarts for the ${listed(restart.settings)}`] : []),
    ...inBrief('stops', lost),
    ...inBrief('starts', gained),
  ];
  if (words.length > 0) return { change: 'CHANGED', label: words.join(', '), reason };
  return linesAbout(neighbor, change.before) === linesAbout(neighbor, change.after)
    ? undefined
    : { change: 'CHANGED', label: 'settings', reason: 'Its settings in frr.conf change, and the session stays up.' };
}

function inBrief(verb: string, exchanges: readonly Exchange[]): string[] {
  return [...groupBy(exchanges, ({ kind }) => kind)].map(([kind, same]) => {
    const prefixes = same.length === 1 ? same[0]?.prefix : counted(same.length, 'prefix', 'prefixes');
    return `${verb} ${kind === 'ADVERTISED' ? 'advertising' : 'accepting'} ${prefixes}`;
  });
}

function sentencesOn(gained: readonly Exchange[], lost: readonly Exchange[]): string {
  return Object.entries({ stops: lost, starts: gained })
    .flatMap(([verb, some]) => (some.length > 0 ? `${capitalised(verb)} ${listed(some.map(describeExchange))}.` : []))
    .join(' ');
}

/** frr.conf names a neighbour in its own lines, and at the start of the names of its filters. */
function linesAbout({ peer }: Neighbor, config: string): string {
  const isAbout = (word: string): boolean => word === peer || word.startsWith(`${peer}-`);
  return config
    .split('\n')
    .filter((line) => line.split(' ').some(isAbout))
    .join('\n');
}
