import { z } from 'zod';
import { namespacedName, refOf } from '../../../common/object.ts';
import { poolsJson, presentPools, presentServices, servicesJson } from '../../answers/metallb/json.ts';
import { pageOf, pageRequestShape } from '../../answers/paging.ts';
import { canonicalAddress } from '../../features/bgp/address.ts';
import { speakerOf } from '../../features/bgp/speaker.ts';
import { allocationsOf, describeAddress } from '../../features/metallb/allocation.ts';
import { announcementFor, requireAnnouncement } from '../../features/metallb/announcement.ts';
import { findAllocations, metalLbGaps, peerUses, poolUses, sentRoutes } from '../../features/metallb/listing.ts';
import { homeNamespaceOf, usesMetalLb } from '../../features/metallb/setup.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';

const resolvers: Resolvers = {
  State: { metalLb: ({ snapshot }) => snapshot },
  MetalLb: {
    isInUse: (snapshot) => usesMetalLb(snapshot),
    speaker: (snapshot) => {
      const { daemonSet } = speakerOf(snapshot);
      return daemonSet && refOf(daemonSet);
    },
    backEnd: (snapshot) => speakerOf(snapshot).backEnd,
    namespace: (snapshot) => homeNamespaceOf(snapshot),
    services: (snapshot, { text, ...request }) => {
      const page = pageOf(findAllocations(snapshot, text ?? ''), request);
      return { ...page, items: page.items.map((allocation) => announcementFor(snapshot, allocation)) };
    },
    service: (snapshot, { namespace, name }) => {
      const allocation = allocationsOf(snapshot).get(`${namespace}/${name}`);
      return allocation && announcementFor(snapshot, allocation);
    },
    pools: (snapshot, page) => pageOf(poolUses(snapshot), page),
    pool: (snapshot, { namespace, name }) =>
      poolUses(snapshot).find(({ object }) => namespacedName(object) === `${namespace}/${name}`),
    peers: (snapshot, page) => pageOf(peerUses(snapshot), page),
    analysisGaps: (snapshot) => metalLbGaps(snapshot),
  },
  MetalLbAnnouncement: {
    service: ({ allocation }) => refOf(allocation.request.service),
    addresses: ({ allocation }) => allocation.addresses.map(canonicalAddress),
    address: ({ allocation }) => describeAddress(allocation),
    source: ({ allocation }) => allocation.source,
    pools: ({ allocation }) => allocation.pools.map(({ name }) => name),
    groups: ({ groups }, page) => pageOf(groups, page),
    analysisGaps: ({ gaps }) => gaps,
  },
  MetalLbNodeAnswer: { nodes: ({ nodes }, page) => pageOf(nodes, page), routes: (group) => sentRoutes(group) },
  MetalLbRoute: { bgpPeer: ({ bgpPeer }) => refOf(bgpPeer) },
  MetalLbPool: {
    ref: ({ object }) => refOf(object),
    advertisements: ({ advertisements }) => advertisements.map(refOf),
    uses: ({ uses }, page) => pageOf(uses, page),
  },
  MetalLbAddressUse: { services: ({ services }) => services.map(refOf) },
  MetalLbPeer: { ref: ({ object }) => refOf(object), nodes: ({ nodes }, page) => pageOf(nodes, page) },
};

const routes = [
  viewRoute({
    path: '/metallb/services',
    summary: "Who announces each of MetalLB's Services, to whom, and why the other nodes do not.",
    body: {
      service: z
        .string()
        .nullish()
        .describe("Only this one, as namespace/name. It is an error if it is not MetalLB's."),
      text: z.string().nullish().describe("Looked for in the Service's name, its address and its pool."),
      ...pageRequestShape,
    },
    response: servicesJson,
    answer: ({ snapshot }, { service, text, first, after }) => {
      const allocations = service
        ? [requireAnnouncement(snapshot, service).allocation]
        : findAllocations(snapshot, text ?? '');
      return presentServices(snapshot, allocations, { first, after });
    },
  }),
  viewRoute({
    path: '/metallb/pools',
    summary: "MetalLB's pools: which addresses are taken, and by what.",
    body: {},
    response: poolsJson,
    answer: ({ snapshot }) => presentPools(snapshot),
  }),
];

export const metalLbModule: ApiModule = { resolvers, routes };
