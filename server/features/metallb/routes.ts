// What one speaker would announce of one Service, given a ready endpoint.

import { perObject } from '../../../common/collections.ts';
import type { Origin } from '../../../common/field.ts';
import { describeObject } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { FAMILY_NAMES, type IpFamily, type Prefix, withLength } from '../bgp/address.ts';
import type { Allocation } from './allocation.ts';
import { type Advertisement, type BgpAdvertisement, clash, goesTo } from './objects/advertisement.ts';
import type { Peer } from './objects/peer.ts';
import type { Pool } from './objects/pool.ts';
import { anySelects, type Read } from './objects/reading.ts';
import { EXCLUDE_LABEL, type Exclusion, type Profile } from './profile.ts';

export interface Route {
  readonly allocation: Allocation;
  readonly pool: Pool;
  readonly advertisement: BgpAdvertisement;
  readonly peer: Peer;
  /** Both are undefined while the address is not known. */
  readonly address: Prefix | undefined;
  readonly prefix: Prefix | undefined;
}

/** Why a node does not announce an address. */
export interface Obstacle {
  /** A sentence. */
  readonly reason: string;
  readonly origins: readonly Origin[];
}

const EXCLUSIONS: Readonly<Record<Exclusion, string>> = {
  NO_SPEAKER: 'The speaker does not run on the node.',
  EXCLUDED: `The node has the label ${EXCLUDE_LABEL}.`,
  NETWORK_UNAVAILABLE: 'The node has the condition NetworkUnavailable.',
};

const remembered = perObject((allocation: Allocation) =>
  perObject((profile: Profile) => perObject((pool: Pool) => findRoutes(profile, allocation, pool))),
);

/** Never an empty list. `pool` is one of the allocation's. */
export function routesOf(profile: Profile, allocation: Allocation, pool: Pool): readonly Route[] | Obstacle {
  return remembered(allocation)(profile)(pool);
}

export function isObstacle(result: object): result is Obstacle {
  return 'reason' in result;
}

function findRoutes(profile: Profile, allocation: Allocation, pool: Pool): readonly Route[] | Obstacle {
  const { setup, peers } = profile;
  const advertisements = matching('BGPAdvertisement', setup.bgpAdvertisements, profile.bgpAdvertisements, {
    profile,
    allocation,
    pool,
  });
  if (isObstacle(advertisements)) return advertisements;
  const clashing = advertisements.filter((one) => advertisements.some((other) => clash(one, other, pool)));
  if (clashing.length > 0)
    return blame(`${namesOf(clashing)} differ in localPref, so MetalLB withdraws the Service.`, clashing, 'localPref');
  if (setup.peers.length === 0) return blame('There is no BGPPeer.', []);
  if (peers.length === 0) return blame('No BGPPeer selects the node.', setup.peers, 'nodeSelectors');
  const pairs = advertisements.flatMap((advertisement) =>
    peers.filter(({ name }) => goesTo(advertisement, name)).map((peer) => ({ advertisement, peer })),
  );
  if (pairs.length === 0)
    return blame(`None of the node’s peers is among those of ${namesOf(advertisements)}.`, advertisements, 'peers');

  const families = familiesOf(allocation, pool);
  const routes = pairs.flatMap(({ advertisement, peer }) =>
    families
      .filter((family) => peer.families.includes(family))
      .map((family) => {
        const address = allocation.addresses.find((it) => it.family === family);
        const prefix = address && withLength(address, advertisement.lengths[family]);
        return { allocation, pool, advertisement, peer, address, prefix };
      }),
  );
  if (routes.length > 0) return routes;
  const family = listed(
    families.map((it) => FAMILY_NAMES[it]),
    'or',
  );
  return blame(
    `No session of the node carries ${family}. Add such a peer, or set dualStackAddressFamily.`,
    peers,
    'peerAddress',
  );
}

/** The L2Advertisements that make a node with this Profile eligible to answer for the address. */
export function layer2Of(profile: Profile, allocation: Allocation, pool: Pool): readonly Advertisement[] | Obstacle {
  const found = matching('L2Advertisement', profile.setup.l2Advertisements, profile.l2Advertisements, {
    profile,
    allocation,
    pool,
  });
  if (isObstacle(found) || !allocation.request.sharingKey) return found;
  const selective = found.filter(({ serviceSelectors }) => serviceSelectors.length > 0);
  if (selective.length === 0) return found;
  return blame(
    `The Service has allow-shared-ip, which cannot be used with the serviceSelectors of ${namesOf(selective)}.`,
    selective,
    'serviceSelectors',
  );
}

function matching<Kind extends Advertisement>(
  kind: string,
  all: readonly Kind[],
  onNode: readonly Kind[],
  { profile: { exclusion }, allocation, pool }: { profile: Profile; allocation: Allocation; pool: Pool },
): readonly Kind[] | Obstacle {
  const ofPool = all.filter(({ pools }) => pools.includes(pool));
  if (ofPool.length === 0) return blame(`No ${kind} selects pool ${pool.name}.`, [pool]);
  const ofService = ofPool.filter((it) => anySelects(it.serviceSelectors, allocation.request.service.metadata.labels));
  if (ofService.length === 0)
    return blame(`No ${kind} of pool ${pool.name} selects the Service’s labels.`, ofPool, 'serviceSelectors');
  if (exclusion) return blame(EXCLUSIONS[exclusion], []);
  const found = ofService.filter((it) => onNode.includes(it));
  return found.length > 0
    ? found
    : blame(`The node is not selected by ${namesOf(ofService)}.`, ofService, 'nodeSelectors');
}

function familiesOf({ addresses, request }: Allocation, pool: Pool): readonly IpFamily[] {
  if (addresses.length > 0) return addresses.map(({ family }) => family);
  const possible: readonly IpFamily[] = pool.families.length > 0 ? pool.families : ['ipv4', 'ipv6'];
  return request.families.length > 0 ? request.families.filter((it) => pool.isOpen || possible.includes(it)) : possible;
}

function blame(reason: string, reads: readonly Read[], ...path: string[]): Obstacle {
  return { reason, origins: reads.map(({ spec }) => spec.at(...path)) };
}

function namesOf(reads: readonly Read[]): string {
  return listed(
    reads.map(({ object }) => describeObject(object)),
    'and',
    3,
  );
}
