import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Endpoint } from '../../../../common/endpoint.ts';
import { endpointOf } from '../../../../common/endpoint.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { isWildcard } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hasPolicies } from '../../mesh/authorization/binding.ts';
import { callerOf, findPodAt } from '../../mesh/callers.ts';
import { MESH } from '../apis/istio/names.ts';
import { type CallerGroup, callersOf, dependsOnCaller } from '../lookup/callers.ts';
import { formerCallerOf } from '../lookup/former-callers.ts';
import { meshTableAt, tablesFor } from '../lookup/tables.ts';
import { USUAL_PORT } from '../request.ts';
import type { Place } from '../request-space/request-space.ts';
import { exampleHost, meshPortsOf } from '../request-space/table-space.ts';
import { ordinaryRows, portsOf } from '../table/rows.ts';
import type { HostTable } from '../table/types.ts';
import { candidateTables, isServing } from '../trace/entry.ts';
import { admittedGroups } from './admitted-callers.ts';
import { callersChange } from './direct-calls.ts';

export type Sides<Value> = readonly [before: Value, after: Value];

/** One way to send requests to a host, and the table that they meet on each side. */
export interface Address {
  readonly place: Place;
  readonly gateway: string | undefined;
  /** For requests from inside the cluster, where it matters who sends them. */
  readonly from?: Endpoint;
  /** For the same: all those in view who meet these tables. */
  readonly callers?: () => readonly KubeObject[];
  readonly tables: Sides<HostTable | undefined>;
}

/** Every entry point and port at which a host or wildcard has rules, before or after. */
export function addressesOf(sides: Sides<Snapshot>, pattern: string): Address[] {
  const all = exampleHosts(sides, pattern).flatMap((host) => {
    const wildcard = isWildcard(pattern) ? pattern : undefined;
    const tables = sides.flatMap((side) => tablesFor(side, host)).filter((table) => isServing(table) || table.unknown);
    const reached = tables.flatMap((table) => portsFor(sides, host, table).map((port) => ({ table, port })));
    return [...groupBy(reached, ({ table, port }) => `${table.scheme} ${port}`).values()].flatMap((group) => {
      const { table, port } = group[0] as (typeof reached)[number];
      return addressesAt(
        sides,
        { scheme: table.scheme, port, host, wildcard },
        group.map((it) => it.table),
      );
    });
  });
  const serving = all.filter(({ tables }) => tables.some((table) => table && (isServing(table) || table.unknown)));
  return serving.flatMap((address) => (address.gateway === MESH ? byCaller(sides, address) : address));
}

/** The table of any sidecar gives way to one for each group of callers, where all those that differ are in view. */
function byCaller(sides: Sides<Snapshot>, address: Address): Address[] {
  const { host } = address.place;
  const byRules = sides.some((side) => dependsOnCaller(side, host));
  const callers = byRules || callersChange(sides) ? callersOf(sides, host) : undefined;
  if (!callers || !(byRules || callers.groups.some(({ changesSidecar }) => changesSidecar)))
    return [{ ...address, callers: () => withSidecars(sides, host) }];
  const own = admittedGroups(sides, host, portsLedTo(address), callers.groups)
    .filter(({ hasSidecar }) => hasSidecar)
    .map((it) => addressFor(sides, address.place, it));
  return callers.isComplete ? own : [address, ...own];
}

function portsLedTo({ place, tables }: Address): number[] {
  const ports = tables
    .flatMap((table) => table?.rows ?? [])
    .flatMap(({ rule: { action } }) => (action.type === 'forward' ? action.destinations : []))
    .map(({ target }) => ('port' in target && typeof target.port === 'number' ? target.port : place.port));
  return ports.length > 0 ? ports : [place.port];
}

function withSidecars(sides: Sides<Snapshot>, host: string): KubeObject[] {
  return (callersOf(sides, host)?.groups ?? []).flatMap(({ hasSidecar, members }) => (hasSidecar ? members : []));
}

/** The calls to a host that go by no route: all of them where it has none, and else those of callers with no sidecar. */
export function directAddressesOf(sides: Sides<Snapshot>, host: string): Address[] {
  const tables = sides.flatMap((side) => tablesFor(side, host)).filter(({ entry }) => entry.type === 'MESH');
  const callers = callersOf(sides, host);
  return [...groupBy(tables, ({ scheme, port }) => `${scheme} ${port}`).values()].flatMap((alike) => {
    const { scheme, port = USUAL_PORT[scheme] } = alike[0] as HostTable;
    const place = { scheme, port, host, wildcard: undefined };
    const direct = admittedGroups(sides, host, [port], callers?.groups ?? []).filter(
      ({ hasSidecar }) => !hasSidecar || !alike.some(isServing),
    );
    const own = direct.map((group) => addressFor(sides, place, group));
    // With no sidecar in view, policies are still compared for any that there may be.
    if (callers || alike.some(isServing) || !sides.some(hasPolicies)) return own;
    const [before, after] = sides.map((side) => meshTableAt(side, place));
    return before && after ? [{ place, gateway: MESH, tables: [before, after] as const }] : [];
  });
}

function addressFor(sides: Sides<Snapshot>, place: Place, { members }: CallerGroup): Address {
  const lead = members[0] as KubeObject;
  const from = endpointOf(lead);
  const [before, after] = sides.map((side, index) => {
    const pod = findPodAt(side, index === 0 ? endpointOf(formerCallerOf(sides, lead) ?? lead) : from);
    return pod && meshTableAt(side, place, callerOf(pod));
  });
  return { place, gateway: undefined, from, callers: () => members, tables: [before, after] };
}

/** An Ingress's wildcard stands for one label and the others' for several, so deeper names may fare differently. */
function exampleHosts(sides: Sides<Snapshot>, pattern: string): string[] {
  const host = exampleHost(sides, pattern);
  const hasIngress = sides.some((side) => tablesFor(side, host).some(({ entry }) => entry.type === 'INGRESS_CLASS'));
  return pattern.startsWith('*.') && hasIngress ? [host, `deeper.${host}`] : [host];
}

function portsFor(sides: Sides<Snapshot>, host: string, table: HostTable): number[] {
  const own = portsOf(table);
  if (own.length > 0) return own;
  const ofService = table.entry.type === 'MESH' ? sides.flatMap((side) => meshPortsOf(side, host)) : [];
  const taken = sides
    .flatMap((side) => tablesFor(side, host))
    .filter(({ entry }) => entry.id === table.entry.id)
    .flatMap(portsOf);
  const usual = [USUAL_PORT[table.scheme], 8080, 8000].find((port) => !taken.includes(port));
  return ofService.length > 0 ? ofService : [usual ?? USUAL_PORT[table.scheme]];
}

function addressesAt(sides: Sides<Snapshot>, place: Place, serving: readonly HostTable[]): Address[] {
  const candidatesFor = (gateway: string | undefined): HostTable[][] =>
    sides.map((side) => candidateTables(side, { ...place, authority: place.host }, gateway));
  const addressOf = (gateway: string | undefined): Address => {
    const [before, after] = candidatesFor(gateway);
    return { place, gateway, tables: [before?.[0], after?.[0]] };
  };
  const open = addressOf(undefined);
  const isPlain = candidatesFor(undefined).every((tables) => tables.filter(hasSay).length <= 1) && isOneWayIn(open);
  const covered = isPlain ? open.tables.map((table) => table?.entry.id) : [];
  const named = uniqueBy(
    serving.filter(({ entry }) => !covered.includes(entry.id)),
    ({ entry }) => entry.gateway,
  )
    .map(({ entry }) => addressOf(entry.gateway))
    // Of the names of one set of proxies, use one that exists on both sides.
    .sort((a, b) => b.tables.filter(Boolean).length - a.tables.filter(Boolean).length);
  const distinct = uniqueBy(named, ({ tables: [before, after] }) => (before ?? after)?.entry.id);
  return isPlain ? [open, ...distinct] : distinct;
}

/**
 * A host that moves between two APIs is being converted, and its requests are compared as if DNS followed. Between two
 * gateways of one kind, each is compared by itself.
 */
function isOneWayIn({ tables }: Address): boolean {
  const entries = tables.flatMap((table) => table?.entry ?? []);
  const [before, after] = entries;
  if (!before || entries.some(({ type }) => type === 'MESH')) return false;
  return !after || before.id === after.id || (before.type !== after.type && before.internal === after.internal);
}

function hasSay(table: HostTable): boolean {
  return ordinaryRows(table).length > 0 || table.unknown !== undefined;
}
