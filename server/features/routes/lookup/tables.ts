import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { canonicalJson } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Caller } from '../../mesh/callers.ts';
import { PROXIES, ROUTE_APIS, WHOLE_PROXIES } from '../apis/index.ts';
import { type MeshAddress, meshAddressesOf, meshTable } from '../apis/istio/mesh-tables.ts';
import { withStaleIngresses } from '../apis/knative/tables.ts';
import type { Scheme } from '../request.ts';
import type { RouteApi, RouteFinder } from '../table/extension-points.ts';
import { ordinaryRows } from '../table/rows.ts';
import type { EntryPoint, HostTable } from '../table/types.ts';
import { objectsCovering, objectsNaming } from './route-index.ts';
import { routeKindOf } from './route-objects.ts';
import { wholeProxyOf } from './whole-proxies.ts';

/**
 * What each entry point does with a host, on each port. Only objects that name the host, or a wildcard over it, are
 * read. For a wildcard, it is what happens to the names under it that have no table of their own.
 */
export const tablesFor = derive((snapshot, host: string): readonly HostTable[] => {
  const routes = finderIn(snapshot);
  const tables = ROUTE_APIS.flatMap((api) =>
    [...groupBy(api.tablesOf(snapshot, host, finderIn(snapshot, api)), ({ entry }) => entry.id).values()].flatMap(
      (atEntry) => asItsProxyHasThem(snapshot, api, atEntry),
    ),
  );
  const inMesh = meshAddressesOf(snapshot, host, routes).flatMap((address) => meshTableAt(snapshot, address) ?? []);
  const all = [...wholeTablesFor(snapshot, host), ...withStaleIngresses(snapshot, host, routes, tables), ...inMesh];
  const isNamed = all.some(({ virtualHost }) => virtualHost !== '*');
  return all.filter(
    (it) => !it.isLastResort || it.leftOut.length > 0 || (!isNamed && (ordinaryRows(it).length > 0 || it.unknown)),
  );
});

/** What proxies do with a host that they do not know. `tablesFor` leaves out those with no say in it. */
export function lastResortsFor(snapshot: Snapshot, host: string): HostTable[] {
  return wholeTablesFor(snapshot, host).filter(({ isLastResort }) => isLastResort);
}

function wholeTablesFor(snapshot: Snapshot, host: string): HostTable[] {
  return WHOLE_PROXIES.flatMap((proxy) => proxy.tablesOf(snapshot, host));
}

/** What a pod's request meets, which depends on the pod. With no caller, it is what any sidecar would do. */
export function meshTableAt(
  snapshot: Snapshot,
  { host, scheme, port }: MeshAddress,
  caller?: Caller,
): HostTable | undefined {
  return meshTables(snapshot, host, scheme, port?.toString(), caller && canonicalJson(caller))[0];
}

const meshTables = derive(
  (snapshot, host: string, scheme: Scheme, port: string | undefined, caller: string | undefined) => {
    const address = { host, scheme, port: port === undefined ? undefined : Number(port) };
    const table = meshTable(snapshot, finderIn(snapshot), address, caller && JSON.parse(caller));
    return withStaleIngresses(snapshot, host, finderIn(snapshot), table ? [table] : []);
  },
);

function finderIn(snapshot: Snapshot, asker?: RouteApi): RouteFinder {
  const isTaken = (route: KubeObject): boolean =>
    !!wholeProxyOf(snapshot, route) || ROUTE_APIS.some((api) => api !== asker && api.takesOver?.(snapshot, route));
  return {
    naming: (pattern) => objectsNaming(snapshot, pattern),
    covering: (name, kind) => objectsCovering(snapshot, name, kind).filter((it) => !isTaken(it)),
    kindOf: routeKindOf,
  };
}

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
