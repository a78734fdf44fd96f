import type { Announcement, NodeAnswer } from '../../features/metallb/announcement.ts';
import type { AddressUse, PeerUse, PoolUse, SentRoute } from '../../features/metallb/listing.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export type MetalLbMapper = Snapshot;
export type MetalLbAnnouncementMapper = Announcement;
export type MetalLbNodeAnswerMapper = NodeAnswer;
export type MetalLbRouteMapper = SentRoute;
export type MetalLbPoolMapper = PoolUse;
export type MetalLbAddressUseMapper = AddressUse;
export type MetalLbPeerMapper = PeerUse;
