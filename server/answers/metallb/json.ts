import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { canonicalAddress } from '../../features/bgp/address.ts';
import { BACK_ENDS, speakerOf } from '../../features/bgp/speaker.ts';
import { ANSWERS } from '../../features/bgp/verdict.ts';
import { ADDRESS_SOURCES, type Allocation, describeAddress } from '../../features/metallb/allocation.ts';
import { type Announcement, announcementFor, PROTOCOLS } from '../../features/metallb/announcement.ts';
import { metalLbGaps, poolUses, sentRoutes } from '../../features/metallb/listing.ts';
import { usesMetalLb } from '../../features/metallb/setup.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { analysisGapsJson } from '../core/gaps.ts';
import { objectRefJson, originJson, presentGap, presentOrigin } from '../core/json.ts';
import { type PageRequest, pageOf, pageShape } from '../paging.ts';

const texts = z.array(z.string());
const source = z.enum(ADDRESS_SOURCES).describe('As in the GraphQL enum MetalLbAddressSource.');

const contextJson = z.object({
  isInUse: z.boolean().describe("Whether its speaker, or any of MetalLB's objects, is in view."),
  backEnd: z.enum(BACK_ENDS),
  analysisGaps: analysisGapsJson,
});

const groupJson = z.object({
  protocol: z.enum(PROTOCOLS),
  nodes: texts,
  answer: z.enum(ANSWERS).describe('In layer 2, YES means that one of these nodes answers.'),
  explanation: z.string(),
  routes: z.array(
    z.object({
      peer: z.string(),
      bgpPeer: objectRefJson,
      prefix: z.string().optional().describe('Absent while the address is not known.'),
      communities: texts,
      localPref: z.int().optional(),
    }),
  ),
  origins: z.array(originJson),
});

const announcementJson = z
  .object({
    service: objectRefJson,
    addresses: texts.describe('Empty unless they are assigned or requested.'),
    address: z.string().describe('In words: 203.0.113.10, or "an address from pool public".'),
    source,
    pools: texts.describe('Its pool, or each that it may be.'),
    answer: z.enum(ANSWERS).describe('Whether anything announces it.'),
    summary: z.string(),
    groups: z.array(groupJson),
    analysisGaps: analysisGapsJson,
  })
  .meta({ id: 'MetalLbAnnouncement' });

export const servicesJson = z.object({ ...contextJson.shape, services: z.array(announcementJson), ...pageShape });

export const poolsJson = z.object({
  ...contextJson.shape,
  pools: z.array(
    z.object({
      ref: objectRefJson,
      ranges: texts,
      size: z
        .string()
        .optional()
        .describe('The number of addresses, in decimal. Absent while a range holds a variable.'),
      takenCount: z.int(),
      autoAssign: z.boolean(),
      advertisements: z.array(objectRefJson),
      uses: z.array(
        z.object({
          address: z.string().optional().describe('Absent for one that is not assigned yet.'),
          services: z.array(objectRefJson),
          source,
          isCertain: z.boolean().describe('False where the Service may get its address from another pool.'),
        }),
      ),
    }),
  ),
});

function presentContext(snapshot: Snapshot): Answer<typeof contextJson> {
  const analysisGaps = metalLbGaps(snapshot).map(presentGap);
  return { isInUse: usesMetalLb(snapshot), backEnd: speakerOf(snapshot).backEnd, analysisGaps };
}

function presentAnnouncement({
  allocation,
  answer,
  summary,
  groups,
  gaps,
}: Announcement): Answer<typeof announcementJson> {
  return {
    service: refOf(allocation.request.service),
    addresses: allocation.addresses.map(canonicalAddress),
    address: describeAddress(allocation),
    source: allocation.source,
    pools: allocation.pools.map(({ name }) => name),
    answer,
    summary,
    groups: groups.map((group) => ({
      ...group,
      routes: sentRoutes(group).map((route) => ({ ...route, bgpPeer: refOf(route.bgpPeer) })),
      origins: group.origins.map(presentOrigin),
    })),
    analysisGaps: gaps.map(presentGap),
  };
}

export function presentServices(
  snapshot: Snapshot,
  allocations: readonly Allocation[],
  page: PageRequest = {},
): Answer<typeof servicesJson> {
  const { items, ...rest } = pageOf(allocations, page);
  const services = items.map((allocation) => presentAnnouncement(announcementFor(snapshot, allocation)));
  return { ...presentContext(snapshot), services, ...rest };
}

export function presentPools(snapshot: Snapshot): Answer<typeof poolsJson> {
  const pools = poolUses(snapshot).map(({ object, advertisements, uses, ...pool }) => ({
    ref: refOf(object),
    ...pool,
    advertisements: advertisements.map(refOf),
    uses: uses.map((use) => ({ ...use, services: use.services.map(refOf) })),
  }));
  return { ...presentContext(snapshot), pools };
}
