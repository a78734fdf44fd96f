import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalPeer } from '../bgp/address.ts';
import { advertisementsOf } from '../bgp/advertisements.ts';
import { speakerOf } from '../bgp/speaker.ts';
import { allocationsByAddress } from '../metallb/allocation.ts';
import { announcementFor, type NodeAnswer } from '../metallb/announcement.ts';

/** Whether frr-k8s advertises the address, or MetalLB announces it without frr-k8s. */
export function isAnnounced(snapshot: Snapshot, address: string): boolean {
  return (
    advertisementsOf(snapshot, address).advertisements.length > 0 ||
    besideFrrK8s(snapshot, address).some(({ answer }) => answer === 'YES')
  );
}

/** Sentences that say why it may be announced all the same. */
export function whyMayBeAnnounced(snapshot: Snapshot, address: string): string[] {
  const { unknowns } = advertisementsOf(snapshot, address);
  const open = besideFrrK8s(snapshot, address).filter(({ answer }) => answer === 'UNKNOWN');
  const unread = (allocationsByAddress(snapshot).get(canonicalPeer(address)) ?? [])
    .map((allocation) => announcementFor(snapshot, allocation))
    .flatMap(({ answer, summary }) => (answer === 'UNKNOWN' ? summary : []));
  return [
    ...new Set(unknowns.length > 0 ? unknowns : [...open.map(({ explanation }) => explanation), ...unread].slice(0, 1)),
  ];
}

function besideFrrK8s(snapshot: Snapshot, address: string): NodeAnswer[] {
  const isApart = speakerOf(snapshot).backEnd !== 'frr-k8s';
  return (allocationsByAddress(snapshot).get(canonicalPeer(address)) ?? [])
    .flatMap((allocation) => announcementFor(snapshot, allocation).groups)
    .filter(({ protocol }) => isApart || protocol === 'LAYER2');
}
