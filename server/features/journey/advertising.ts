import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Advertisement, advertisementsOf, isOriginated } from '../bgp/advertisements.ts';
import { isEstablished } from '../bgp/live.ts';
import { describeAddress } from '../metallb/allocation.ts';
import { type Announcement, announcementOf } from '../metallb/announcement.ts';
import { isAnnounced } from './announced.ts';
import type { Drawing, Leg } from './drawing.ts';
import type { Entrance } from './entrances.ts';

/** Past these counts, nodes and peers are drawn together. */
const MAX_SPEAKERS = 4;
const MAX_PEERS = 6;

const OTHER_WAYS =
  'No FRRConfiguration names it, so it may be announced in another way, as by a cloud’s load balancer.';

/** Draws peers ← the nodes that advertise the gateway's addresses → the gateway. Nothing where neither BGP nor MetalLB plays a part. */
export function drawAdvertising(
  drawing: Drawing,
  snapshot: Snapshot,
  { services, addresses }: Entrance,
  gateway: string,
): void {
  const answers = addresses.map((address) => advertisementsOf(snapshot, address));
  const advertisements = answers.flatMap((answer) => answer.advertisements);
  const announcements = advertisements.length > 0 ? [] : services.flatMap((it) => announcementOf(snapshot, it) ?? []);
  const announcement = announcements.find(({ answer }) => answer === 'YES') ?? announcements[0];
  const isUnseen =
    announcement?.answer === 'YES' && addresses.length > 0 && !addresses.some((it) => isAnnounced(snapshot, it));
  // A live FRRConfiguration that lacks the address outweighs what MetalLB should announce.
  if (announcement && !isUnseen) {
    drawAnnouncement(drawing, announcement, gateway);
    return;
  }
  if (!answers.some(({ usesBgp }) => usesBgp)) return;
  const unknowns = sortedUnique(answers.flatMap((answer) => answer.unknowns));
  const named = listed(addresses, 'or');
  if (advertisements.length === 0) {
    const isMeantForBgp = [snapshot, snapshot.beforeDraft()].some((state) =>
      addresses.some((address) => isOriginated(state, address)),
    );
    const doubts = unknowns.length > 0 || isMeantForBgp ? unknowns : [OTHER_WAYS];
    const isKnown = doubts.length === 0;
    const reason = isKnown
      ? `No node advertises ${named} over BGP. Unless it is announced in some other way, requests never arrive.`
      : `No node is known to advertise ${named}. ${doubts.join(' ')}`;
    const nobody = drawing.add({
      id: 'speakers',
      stage: 'SPEAKER',
      kind: 'BGP',
      name: isKnown ? 'Not advertised' : 'Not known',
      detail: named,
      absent: true,
    });
    drawing.join(nobody, gateway, reason, { state: isKnown ? 'BROKEN' : 'UNKNOWN' });
    return;
  }
  const isCutOff = advertisements.every(isDown);
  const hasManyPeers = new Set(advertisements.map(peerOf)).size > MAX_PEERS;
  for (const group of speakerGroups(advertisements, hasManyPeers)) {
    const speaker = addSpeaker(drawing, group);
    for (const sessions of groupBy(group, (each) => (hasManyPeers ? '' : peerOf(each))).values()) {
      const all = hasManyPeers
        ? advertisements
        : advertisements.filter((each) => peerOf(each) === peerOf(sessions[0] ?? each));
      const { reason, state } = describeSessions(sessions, isCutOff);
      drawing.join(addPeer(drawing, all), speaker, reason, { state });
    }
    drawing.join(
      speaker,
      gateway,
      `Requests for ${named} arrive here, and the Service hands them to the gateway’s pods.`,
    );
  }
}

/** For what no frr.conf shows: layer 2, another back end, an address that is not assigned yet, or why there is none. */
function drawAnnouncement(drawing: Drawing, { allocation, answer, summary }: Announcement, gateway: string): void {
  const speakers = drawing.add({
    id: 'speakers',
    stage: 'SPEAKER',
    kind: 'MetalLB',
    name: { YES: 'Announced', NO: 'Not announced', UNKNOWN: 'Not known' }[answer],
    detail: describeAddress(allocation),
    absent: answer !== 'YES',
  });
  drawing.join(speakers, gateway, summary, {
    state: ({ YES: 'OK', NO: 'BROKEN', UNKNOWN: 'UNKNOWN' } as const)[answer],
  });
}

function peerOf({ peer, vrf }: Advertisement): string {
  return vrf ? `${peer} in ${vrf}` : peer;
}

function isDown({ session }: Advertisement): boolean {
  return session !== undefined && !isEstablished(session);
}

/** One node each or, where there are many, the nodes that have the same peers. */
function speakerGroups(advertisements: readonly Advertisement[], hasManyPeers: boolean): Advertisement[][] {
  const byNode = [...groupBy(advertisements, ({ node }) => node).values()];
  if (byNode.length <= MAX_SPEAKERS) return byNode;
  const alike = groupBy(byNode, (own) => (hasManyPeers ? '' : sortedUnique(own.map(peerOf)).join()));
  return [...alike.values()].map((nodes) => nodes.flat());
}

function addSpeaker(drawing: Drawing, group: readonly Advertisement[]): string {
  const nodes = sortedUnique(group.map(({ node }) => node));
  const [first = ''] = nodes;
  const isOne = nodes.length === 1;
  return drawing.add({
    id: `speaker ${first}`,
    stage: 'SPEAKER',
    kind: isOne ? 'Advertising node' : 'Advertising nodes',
    name: isOne ? first : counted(nodes.length, 'node'),
    detail: listed(sortedUnique(group.map(({ prefix }) => prefix))),
    object: isOne ? { apiVersion: 'v1', kind: 'Node', name: first } : undefined,
  });
}

function addPeer(drawing: Drawing, all: readonly Advertisement[]): string {
  const peers = uniqueBy(all, peerOf);
  const [first] = peers;
  const isOne = first && peers.length === 1;
  const reported = uniqueBy(all, (each) => `${each.node} ${peerOf(each)}`).filter(({ session }) => session);
  const up = reported.filter((each) => !isDown(each)).length;
  const degraded = up === 0 ? 'ERROR' : 'WARNING';
  return drawing.add({
    id: `peer ${isOne ? peerOf(first) : ''}`,
    stage: 'PEER',
    kind: isOne ? `BGP peer · AS ${first.asn}` : 'BGP peers',
    name: isOne ? peerOf(first) : counted(peers.length, 'peer'),
    status:
      reported.length > 0
        ? { health: up === reported.length ? 'OK' : degraded, text: `${up} of ${reported.length} sessions up` }
        : undefined,
  });
}

/** A session that is down breaks the journey only if all are. */
function describeSessions(sessions: readonly Advertisement[], isCutOff: boolean): Pick<Leg, 'reason' | 'state'> {
  const nodes = listed(sortedUnique(sessions.map(({ node }) => node)), 'and', 3);
  const peers = listed(sortedUnique(sessions.map(peerOf)), 'and', 3);
  const prefixes = listed(sortedUnique(sessions.map(({ prefix }) => prefix)));
  if (!sessions.every(isDown)) return { state: 'OK', reason: `${prefixes} is advertised to ${peers} by ${nodes}.` };
  const reason = `The session of ${nodes} with ${peers} is not established${isCutOff ? `, nor is any other that carries ${prefixes}` : ''}.`;
  return { state: isCutOff ? 'BROKEN' : 'OK', reason };
}
