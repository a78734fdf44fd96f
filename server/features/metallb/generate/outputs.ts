import { LRUCache } from 'lru-cache';
import { groupBy, perObject } from '../../../../common/collections.ts';
import { digestOf } from '../../../model/digest.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Allocation, allocationsOf } from '../allocation.ts';
import { servingOf } from '../endpoints.ts';
import { type SpeakerNode, speakerNodesOf } from '../nodes.ts';
import type { Profile } from '../profile.ts';
import { isObstacle, type Route, routesOf } from '../routes.ts';
import { setupOf, usesMetalLb } from '../setup.ts';

/** All that decides what a speaker writes, but for its node's name. Nodes that are alike in it share the very same one. */
export interface Output {
  readonly profile: Profile;
  /** The Services whose endpoints let the node announce them. */
  readonly served: readonly Allocation[];
  /** Those of them whose endpoints are not known. */
  readonly assumed: readonly Allocation[];
}

/** Enough for each node of the largest cluster to have its own. */
const MAX_OUTPUTS = 6_000;

const outputsFor = perObject((_: object) =>
  perObject((_profile: Profile) => new LRUCache<string, Output>({ maxSize: MAX_OUTPUTS, sizeCalculation: () => 1 })),
);

/** Empty unless MetalLB writes FRRConfigurations. */
export const outputsOf = derive((snapshot: Snapshot): ReadonlyMap<SpeakerNode, Output> => {
  if (!usesMetalLb(snapshot) || setupOf(snapshot).speaker.backEnd !== 'frr-k8s') return new Map();
  const allocations = allocationsOf(snapshot);
  const services = [...allocations.values()]
    .filter(({ pools }) => pools.length > 0)
    .map((allocation, index) => ({ allocation, index, serving: servingOf(snapshot, allocation.request.service) }));
  const everywhere = services.filter(({ serving }) => serving === 'ALL' || serving === 'ASSUMED');
  const assumed = everywhere.filter(({ serving }) => serving === 'ASSUMED').map(({ allocation }) => allocation);
  const sharedKey = digestOf(everywhere.map(({ index, serving }) => `${index}${serving}`).join());
  const local = groupBy(
    services.flatMap(({ serving, ...service }) =>
      typeof serving === 'string' ? [] : serving.map((node) => ({ node, ...service })),
    ),
    ({ node }) => node,
  );

  function outputOf({ name, profile, standIn }: SpeakerNode): Output {
    // Which kind of node runs a Service's pods is not known.
    const own = standIn ? services.filter(({ serving }) => typeof serving !== 'string') : (local.get(name) ?? []);
    const key = own.length > 0 ? `${sharedKey} ${own.map(({ index }) => index)}` : sharedKey;
    const known = outputsFor(allocations)(profile);
    const output = known.get(key) ?? { profile, assumed, served: [...everywhere, ...own].map((it) => it.allocation) };
    known.set(key, output);
    return output;
  }
  return new Map(speakerNodesOf(snapshot).map((node) => [node, outputOf(node)]));
});

export const routesIn = perObject(({ profile, served }: Output): readonly Route[] =>
  served.flatMap((allocation) =>
    allocation.pools.flatMap((pool) => {
      const routes = routesOf(profile, allocation, pool);
      return isObstacle(routes) ? [] : routes;
    }),
  ),
);
