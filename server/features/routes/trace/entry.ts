import { uniqueBy } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors.ts';
import { namespacedName, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { breadth, serviceHost } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Caller } from '../../mesh/callers.ts';
import { istioGatewayNamed } from '../apis/istio/gateways.ts';
import { MESH_ENTRY } from '../apis/istio/mesh-tables.ts';
import { MESH } from '../apis/istio/names.ts';
import { layersBehind } from '../apis/knative/tables.ts';
import { objectsCovering } from '../lookup/route-index.ts';
import { lastResortsFor, meshTableAt, tablesFor } from '../lookup/tables.ts';
import { type HttpRequest, hostIn } from '../request.ts';
import { failedCondition } from '../table/conditions.ts';
import { compareRanks } from '../table/ranking.ts';
import { ordinaryRows } from '../table/rows.ts';
import { isClusterName, serviceEntryFor } from '../table/services.ts';
import type { EntryPoint, HostTable } from '../table/types.ts';
import type { Hop } from './backends.ts';

/** What chooses a table, before any rule is looked at. */
export type Address = Pick<HttpRequest, 'scheme' | 'port' | 'authority'>;

export interface EntryChoice {
  readonly table: HostTable | undefined;
  /** Other entry points that serve the same host and port. */
  readonly alternatives: readonly EntryPoint[];
  readonly assumptions: readonly string[];
}

const GATEWAY_FORMS = /^(mesh|(ingress|knative):\S*|[^\s/]+\/[^\s/]+)$/;

export function chooseEntry(
  snapshot: Snapshot,
  request: HttpRequest,
  gateway: string | undefined,
  caller?: Caller,
): EntryChoice {
  if (gateway && !GATEWAY_FORMS.test(gateway)) {
    const forms = 'namespace/name of a Gateway, mesh, ingress:CLASS or knative:CLASS';
    throw new UserError('BAD_INPUT', `"${gateway}" is not an entry point. Give ${forms}.`);
  }
  if (caller && (!gateway || gateway === MESH)) {
    const table = meshTableAt(snapshot, { ...request, host: hostIn(request.authority) }, caller);
    return { table, alternatives: [], assumptions: [] };
  }
  const { host, assumption } = hostToLookUp(snapshot, hostIn(request.authority), gateway);
  const takesIt = (table: HostTable): boolean => table.rows.some(({ match }) => !failedCondition(match, request));
  const candidates = candidateTables(snapshot, { ...request, authority: host }, gateway);
  const [best] = candidates;
  const table =
    candidates.find((it) => best && isAsSpecific(it, best) && takesIt(it)) ??
    best ??
    (gateway || tablesFor(snapshot, host).length > 0 ? [] : lastResortsFor(snapshot, host)).find(
      (it) => isReachedAt(it, request) && takesIt(it),
    );
  const alternatives = candidates.filter((it) => it !== table && isServing(it)).map(({ entry }) => entry);
  return { table, alternatives, assumptions: assumption ? [assumption] : [] };
}

/** One table for each entry point that the request could mean, the likeliest first. */
export function candidateTables(snapshot: Snapshot, address: Address, gateway: string | undefined): HostTable[] {
  const host = hostIn(address.authority);
  const isMeant = gateway ? namedEntry(snapshot, gateway) : reachableEntry(snapshot, host);
  const likelihood = (table: HostTable): number[] => [
    Number(ordinaryRows(table).length === 0 && !table.unknown),
    breadth(table.virtualHost),
    Number(table.isIncidental ?? false),
    Number(table.entry.type === 'MESH'),
    Number(table.entry.internal),
    Number(table.port !== address.port),
  ];
  const knative = gateway?.startsWith('knative:') ? objectsCovering(snapshot, host, Kind.KnativeIngress) : [];
  const isAt = (table: HostTable): boolean =>
    table.entry.type !== 'MESH' &&
    [table.entry, ...layersBehind(table, knative)].some(isMeant) &&
    isReachedAt(table, address);
  const lastResorts = gateway ? lastResortsFor(snapshot, host).filter(isServing) : [];
  const named = [...tablesFor(snapshot, host), ...lastResorts].filter(isAt);
  const inMesh = isMeant(MESH_ENTRY) ? meshTableAt(snapshot, { ...address, host }) : undefined;
  // A plain TCP server cannot tell which host was called.
  const unnamed =
    named.length > 0 || inMesh
      ? []
      : tcpHostsIn(snapshot)
          .flatMap((it) => tablesFor(snapshot, it))
          .filter((it) => it.scheme === 'tcp' && isAt(it));
  const tables = [...named, ...(inMesh ? [inMesh] : []), ...unnamed].sort((a, b) =>
    compareRanks(likelihood(a), likelihood(b)),
  );
  return uniqueBy(tables, ({ entry }) => entry.id);
}

const tcpHostsIn = deriveSummary((snapshot: Snapshot): readonly string[] =>
  sortedUnique([
    ...(snapshot.namespacesWith(Kind.TcpRoute).length > 0 ? ['*'] : []),
    ...snapshot
      .list(Kind.IstioGateway)
      .flatMap((gateway) => istioGatewayNamed(snapshot, namespacedName(gateway))?.servers ?? [])
      .flatMap(({ scheme, hosts }) => (scheme === 'tcp' ? hosts.map(({ host }) => host) : [])),
  ]),
);

export function tableAfterHop(snapshot: Snapshot, hop: Hop, host: string): HostTable | undefined {
  const tables = tablesFor(snapshot, host);
  if (hop.type === 'knative') {
    return tables.find(({ entry, scheme }) => entry.internal && entry.type !== 'MESH' && scheme === 'http');
  }
  const isBehind = namedEntry(snapshot, hop.gateway);
  return tables.find(({ entry, listenerPort }) => isBehind(entry) && listenerPort === hop.port);
}

function isReachedAt(table: HostTable, { scheme, port }: Address): boolean {
  const takes = table.scheme === scheme || table.scheme === 'tcp' || (table.scheme === 'tls' && scheme === 'https');
  return takes && ((table.port ?? port) === port || table.servicePorts.includes(port));
}

function namedEntry(snapshot: Snapshot, gateway: string): (entry: EntryPoint) => boolean {
  const pool = gateway.includes('/') ? istioGatewayNamed(snapshot, gateway) : undefined;
  return (entry) =>
    entry.gateway === gateway ||
    !!entry.otherNames?.includes(gateway) ||
    !!pool?.placements.some((it) => it.entry.id === entry.id);
}

/** A public name is asked for from outside, so what serves it only inside the cluster does not count. */
function reachableEntry(snapshot: Snapshot, host: string): (entry: EntryPoint) => boolean {
  const fromInside = isClusterName(snapshot, host) || serviceEntryFor(snapshot, host) !== undefined;
  return (entry) => fromInside || !entry.internal;
}

/** Whether something there was written for the host. */
export function isServing(table: HostTable): boolean {
  return !table.isIncidental && ordinaryRows(table).some(({ rule }) => !rule.implicit || table.entry.type !== 'MESH');
}

function isAsSpecific(table: HostTable, best: HostTable): boolean {
  return table.virtualHost === best.virtualHost && table.entry.internal === best.entry.internal && isServing(table);
}

/** In the mesh, a bare name is a Service of the caller's namespace, which only one may be. */
function hostToLookUp(
  snapshot: Snapshot,
  host: string,
  gateway: string | undefined,
): { host: string; assumption?: string } {
  // A gateway that takes any host says nothing about this one.
  const isUnnamed = (): boolean => tablesFor(snapshot, host).every(({ virtualHost }) => virtualHost === '*');
  const isBare = !host.includes('.') && (gateway === MESH || (!gateway && isUnnamed()));
  const services = isBare ? snapshot.list(Kind.Service).filter(({ metadata }) => metadata.name === host) : [];
  const [service, another] = services;
  if (!service) return { host };
  const namespace = namespaceOf(service);
  if (another) {
    const names = `${host}.${namespace} or ${host}.${namespaceOf(another)}`;
    throw new UserError('BAD_INPUT', `Several namespaces have a Service ${host}. Say which one, as in ${names}.`);
  }
  return { host: serviceHost({ namespace, name: host }), assumption: `The caller is in the namespace ${namespace}.` };
}
