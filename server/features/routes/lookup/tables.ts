import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { PROXIES, ROUTE_APIS } from '../apis/index.ts';
import { withStaleIngresses } from '../apis/knative/tables.ts';
import type { RouteApi, RouteFinder } from '../table/extension-points.ts';
import type { EntryPoint, HostTable } from '../table/types.ts';
import { objectsCovering, objectsNaming } from './route-index.ts';
import { routeKindOf } from './route-objects.ts';

/**
 * What each entry point does with a host, on each port. Only objects that name the host, or a wildcard over it, are
 * read. For a wildcard, it is what happens to the names under it that have no table of their own.
 */
export const tablesFor = derive((snapshot, host: string): readonly HostTable[] => {
  const routes: RouteFinder = {
    naming: (pattern) => objectsNaming(snapshot, pattern),
    covering: (name, kind) => objectsCovering(snapshot, name, kind),
    kindOf: routeKindOf,
  };
  const tables = ROUTE_APIS.flatMap((api) =>
    [...groupBy(api.tablesOf(snapshot, host, routes), ({ entry }) => entry.id).values()].flatMap((atEntry) =>
      asItsProxyHasThem(snapshot, api, atEntry),
    ),
  );
  const inMesh = ({ entry }: HostTable): number => Number(entry.type === 'MESH');
  return withStaleIngresses(
    snapshot,
    host,
    routes,
    tables.sort((a, b) => inMesh(a) - inMesh(b)),
  );
});

function asItsProxyHasThem(snapshot: Snapshot, api: RouteApi, tables: HostTable[]): HostTable[] {
  const candidates = PROXIES.filter((proxy) => proxy.api === api.name);
  const [first] = tables;
  if (!first || candidates.length === 0) return tables;
  const owners = [...new Set(tables.flatMap(({ rows }) => rows.map(({ owner }) => owner)))];
  const [proxy] = (api.controllerOf?.(snapshot, first.entry, owners) ?? []).flatMap((name) =>
    candidates.filter(({ controller }) => controller.test(name)),
  );
  return proxy?.adapt(snapshot, tables, owners) ?? tables;
}

/** What a request's `gateway` can name, the mesh last. */
export const allEntryPoints = derive((snapshot): readonly EntryPoint[] =>
  uniqueBy(
    ROUTE_APIS.flatMap((api) => api.entryPointsIn(snapshot)),
    ({ gateway }) => gateway,
  ).sort((a, b) => Number(a.type === 'MESH') - Number(b.type === 'MESH')),
);
