import { groupBy } from '../../../common/collections.ts';
import { type KubeObject, namespacedName } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalAddress, canonicalPrefix } from '../bgp/address.ts';
import { type Allocation, allocationsOf, describeAddress } from './allocation.ts';
import type { NodeAnswer } from './announcement.ts';
import { STAND_IN_GAP, speakerNodesOf } from './nodes.ts';
import { describePeer, type Peer } from './objects/peer.ts';
import { capacityOf } from './objects/pool.ts';
import type { Route } from './routes.ts';
import { setupOf, usesMetalLb } from './setup.ts';

/** One address of a pool or, with none, one that a Service is still to get. */
export interface AddressUse {
  readonly address: string | undefined;
  /** Several where they share it. */
  readonly services: readonly KubeObject[];
  readonly source: Allocation['source'];
  /** False where the Service may get its address from another pool. */
  readonly isCertain: boolean;
}

export interface PoolUse {
  readonly object: KubeObject;
  /** As written. */
  readonly ranges: readonly string[];
  /** In decimal, as an IPv6 pool can outgrow any number type. Undefined while a range holds a variable. */
  readonly size: string | undefined;
  readonly takenCount: number;
  readonly autoAssign: boolean;
  readonly advertisements: readonly KubeObject[];
  /** In the order of the addresses. */
  readonly uses: readonly AddressUse[];
}

export interface PeerUse {
  readonly object: KubeObject;
  readonly peer: string;
  readonly myAsn: string;
  readonly peerAsn: string;
  readonly nodes: readonly string[];
}

/** What one peer is sent. */
export interface SentRoute {
  readonly peer: string;
  readonly bgpPeer: KubeObject;
  /** Undefined while the address is not known. */
  readonly prefix: string | undefined;
  readonly communities: readonly string[];
  readonly localPref: number | undefined;
}

/** `text` is looked for in the Service's name, its address and its pool. */
export function findAllocations(snapshot: Snapshot, text = ''): Allocation[] {
  const wanted = text.trim().toLowerCase();
  return [...allocationsOf(snapshot).values()].filter((allocation) => {
    const { request, pools } = allocation;
    const names = [namespacedName(request.service), describeAddress(allocation), ...pools.map(({ name }) => name)];
    return names.some((name) => name.includes(wanted));
  });
}

export function poolUses(snapshot: Snapshot): PoolUse[] {
  const { pools, bgpAdvertisements, l2Advertisements } = setupOf(snapshot);
  const allocations = [...allocationsOf(snapshot).values()];
  return pools.map((pool) => {
    const uses = addressUses(allocations.filter((allocation) => allocation.pools.includes(pool)));
    const advertisements = [...bgpAdvertisements, ...l2Advertisements].filter((it) => it.pools.includes(pool));
    return {
      object: pool.object,
      ranges: pool.spec.at('addresses').texts(),
      size: pool.isOpen ? undefined : `${capacityOf(pool)}`,
      takenCount: uses.filter(({ isCertain }) => isCertain).length,
      autoAssign: pool.autoAssign,
      advertisements: advertisements.map(({ object }) => object),
      uses,
    };
  });
}

function addressUses(allocations: readonly Allocation[]): AddressUse[] {
  const entryFor = (address: string | undefined, same: readonly Allocation[]): AddressUse => ({
    address,
    services: same.map(({ request }) => request.service),
    source: same[0]?.source ?? 'NONE',
    isCertain: same.every(({ pools }) => pools.length === 1),
  });
  const known = allocations
    .flatMap((allocation) => allocation.addresses.map((address) => ({ address, allocation })))
    .sort((a, b) => Number(a.address.network - b.address.network));
  return [
    ...[...groupBy(known, ({ address }) => canonicalAddress(address))].map(([address, same]) =>
      entryFor(
        address,
        same.map(({ allocation }) => allocation),
      ),
    ),
    ...allocations.filter(({ addresses }) => addresses.length === 0).map((it) => entryFor(undefined, [it])),
  ];
}

export function peerUses(snapshot: Snapshot): PeerUse[] {
  const nodes = speakerNodesOf(snapshot);
  const shown = ({ spec }: Peer, ...keys: string[]): string =>
    `${keys.map((key) => spec.at(key).number() || spec.at(key).text()).find(Boolean) ?? ''}`;
  return setupOf(snapshot).peers.map((peer) => ({
    object: peer.object,
    peer: describePeer(peer),
    myAsn: shown(peer, 'myASN'),
    peerAsn: shown(peer, 'peerASN', 'dynamicASN'),
    nodes: nodes.filter(({ profile }) => profile.peers.includes(peer)).map(({ name }) => name),
  }));
}

/** Several advertisements of one prefix make one route. */
export function sentRoutes({ routes }: NodeAnswer): SentRoute[] {
  return [...groupBy(routes, ({ peer, prefix }) => `${peer.name} ${prefix?.text}`).values()].map((same) => {
    const { peer, prefix } = same[0] as Route;
    const advertisements = same.map(({ advertisement }) => advertisement);
    return {
      peer: describePeer(peer),
      bgpPeer: peer.object,
      prefix: prefix && canonicalPrefix(prefix),
      communities: sortedUnique(advertisements.flatMap(({ communities }) => communities.map(({ value }) => value))),
      localPref: advertisements.map(({ localPref }) => localPref).find(Boolean),
    };
  });
}

/** What every answer about MetalLB could not take into account. */
export function metalLbGaps(snapshot: Snapshot): Gap[] {
  const { gaps, assumptions } = setupOf(snapshot);
  if (!usesMetalLb(snapshot)) return [...gaps];
  const standIns = speakerNodesOf(snapshot).some(({ standIn }) => standIn) ? [STAND_IN_GAP] : [];
  return [...gaps, ...assumptions, ...standIns, ...coverageGaps(snapshot, [Kind.Service, Kind.Node])];
}
