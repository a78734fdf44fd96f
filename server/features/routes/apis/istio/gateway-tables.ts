// Follows buildGatewayHTTPRouteConfig:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/gateway.go#L397

import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespacedName, namespaceOf } from '../../../../../common/object.ts';
import { byBytes, listed } from '../../../../../common/text.ts';
import { bestPattern, breadth, covers, hostsOf, narrower, overlap } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import { whyMayExist } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inClusterDomain } from '../../../dns/cluster-domain.ts';
import { meshConfigOf } from '../../../mesh/config.ts';
import { exportGroupOf, isExportedTo, isExportedToAll, oldestFirst } from '../../../mesh/visibility.ts';
import { isConnection } from '../../request.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import { httpsRedirectRow } from '../../table/rows.ts';
import type { HostTable, LeftOut, Row } from '../../table/types.ts';
import {
  CLOSED,
  CONNECTION_CRITERIA,
  type ConnectionRoute,
  connectionRoutesOf,
  connectionRows,
  hasConnectionRules,
  routesForSni,
} from './connections.ts';
import { withEnvoyFilters } from './envoy-filters.ts';
import { type IstioGateway, isTakenToSee, istioGatewayNamed } from './gateways.ts';
import { type PlacedServer, placedServersOf, whyDropped } from './listeners.ts';
import { boundGateways, MESH } from './names.ts';
import { canServe, ISTIO_CRITERIA, istioRows } from './rows.ts';
import { httpRoutesAt, lowerVirtualService, routesAt } from './virtual-service.ts';

/** A server that takes the host. */
interface ServerMatch extends PlacedServer {
  /** The most specific of the server's hosts, or of its passthrough rules' names, that covers it. */
  readonly pattern: string;
}

/** What one VirtualService, or a redirecting server by itself, adds to a virtual host. */
interface Binding {
  readonly at: ServerMatch;
  readonly virtualHost: string;
  readonly object?: KubeObject;
  readonly rows: readonly Row[];
}

export function istioGatewayTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const virtualServices = routes.covering(host, Kind.VirtualService);
  const names = new Set([
    ...routes.covering(host, Kind.IstioGateway).map(namespacedName),
    ...virtualServices.flatMap(boundGateways).filter((name) => name !== MESH),
  ]);
  const servers = [...names]
    .flatMap((name) => istioGatewayNamed(snapshot, name) ?? [])
    .sort(
      (a, b) =>
        a.age - b.age || byBytes(a.name.split('/')[1] ?? '', b.name.split('/')[1] ?? '') || byBytes(a.name, b.name),
    )
    .flatMap(placedServersOf)
    .filter(({ server }) => server.hosts.some((it) => covers(it.host, host)));
  const isSecure = ({ server }: PlacedServer): boolean => server.scheme === 'https' || server.scheme === 'tls';
  return [...groupBy(servers, (it) => `${it.listener} ${isSecure(it)}`).values()].flatMap((all) => {
    const pool = all.filter((it) => !whyDropped(snapshot, it)).flatMap((it) => serverMatchOf(snapshot, it, host) ?? []);
    const dropped = all.flatMap((it) => {
      const reason = whyDropped(snapshot, it);
      return reason && it.server.origin ? { origin: it.server.origin, reason } : [];
    });
    // Plain servers share one table. With TLS, the host chooses one server.
    const [first] = pool.toSorted((a, b) => breadth(a.pattern) - breadth(b.pattern));
    const table =
      first && isConnection(first.server.scheme)
        ? connectionTable(snapshot, first, host)
        : first && tableOf(snapshot, host, isSecure(first) ? [first] : pool, pool, virtualServices);
    if (table) return { ...table, leftOut: [...table.leftOut, ...dropped] };
    return dropped.length > 0 && all[0] ? { ...emptyTableAt(all[0]), virtualHost: host, leftOut: dropped } : [];
  });
}

function serverMatchOf(snapshot: Snapshot, at: PlacedServer, host: string): ServerMatch | undefined {
  const hasRules = at.server.passesThrough && at.server.origin?.at('tls', 'mode').text() !== 'AUTO_PASSTHROUGH';
  const pattern = hasRules
    ? routesForSni(connectionRoutesAt(snapshot, at, 'tls'), host)?.pattern
    : bestPattern(
        at.server.hosts.map((it) => it.host),
        host,
      );
  return pattern ? { ...at, pattern } : undefined;
}

function emptyTableAt({ placement, server, listenerPort }: PlacedServer): Omit<HostTable, 'virtualHost'> {
  const leading = (placement.ports ?? [])
    .filter(({ targetPort }) => targetPort === listenerPort)
    .map(({ port }) => port);
  return {
    entry: placement.entry,
    listener: server.origin,
    scheme: server.scheme,
    port: server.port,
    servicePorts: [...new Set(leading)].filter((port) => port !== server.port),
    listenerPort,
    viewpoint: placement.proxy,
    rows: [],
    criteria: ISTIO_CRITERIA,
    leftOut: [],
    assumptions: [],
  };
}

/** The first `tcp` rule takes every connection to a server, whichever of its hosts was called. */
function connectionTable(snapshot: Snapshot, at: ServerMatch, host: string): HostTable {
  const routes = at.server.passesThrough
    ? (routesForSni(connectionRoutesAt(snapshot, at, 'tls'), host)?.routes ?? [])
    : connectionRoutesAt(snapshot, at, 'tcp');
  const isAutomatic = at.server.origin?.at('tls', 'mode').text() === 'AUTO_PASSTHROUGH';
  return {
    ...emptyTableAt(at),
    virtualHost: at.pattern,
    rows: connectionRows(routes),
    criteria: CONNECTION_CRITERIA,
    unusableBackend: CLOSED,
    unknown: isAutomatic ? 'AUTO_PASSTHROUGH is not modelled.' : undefined,
  };
}

/** Whatever their hosts: one for another host can take the connection, or make Istio drop a match. */
const withConnectionRules = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  snapshot.list(Kind.VirtualService).filter(hasConnectionRules),
);

function connectionRoutesAt(snapshot: Snapshot, at: PlacedServer, protocol: 'tcp' | 'tls'): ConnectionRoute[] {
  const isAdmitted = (object: KubeObject): boolean =>
    hostsOpenTo(at, object).some((pattern) => hostsOf(object).some((host) => overlap(pattern, host)));
  const routes = oldestFirst(
    withConnectionRules(snapshot).filter((it) => isBoundTo(it, at) && isSeenAt(snapshot, at, it) && isAdmitted(it)),
  )
    .sort((a, b) => groupAt(snapshot, at, a) - groupAt(snapshot, at, b))
    .flatMap((object) => connectionRoutesOf(object, protocol));
  return routesAt(routes, at.gateway.name, at.server.port);
}

function hostsOpenTo({ server }: PlacedServer, object: KubeObject): string[] {
  return server.hosts
    .filter(({ namespace = namespaceOf(object) }) => namespace === namespaceOf(object))
    .map(({ host }) => host);
}

function podNamespacesOf({ gateway, placement }: PlacedServer): readonly string[] {
  return placement.proxy ? [placement.proxy.namespace] : gateway.podNamespaces;
}

function isSeenAt(snapshot: Snapshot, at: PlacedServer, object: KubeObject): boolean {
  return isTakenToSee(at.gateway, object) || podNamespacesOf(at).some((it) => isExportedTo(snapshot, object, it));
}

function groupAt(snapshot: Snapshot, at: PlacedServer, object: KubeObject): number {
  return Math.min(...podNamespacesOf(at).map((it) => exportGroupOf(snapshot, object, it)));
}

function tableOf(
  snapshot: Snapshot,
  host: string,
  matches: readonly ServerMatch[],
  pool: readonly ServerMatch[],
  virtualServices: readonly KubeObject[],
): HostTable | undefined {
  const outcomes = matches.flatMap((at, index) => [
    ...redirectBinding(at, host),
    ...virtualServices.filter((it) => isBoundTo(it, at)).map((it) => bind(snapshot, host, at, index, it)),
  ]);
  const bindings = outcomes.filter((outcome) => 'at' in outcome);
  const virtualHost = bestPattern(
    bindings.map((binding) => binding.virtualHost),
    host,
  );
  const chosen = bindings.filter((binding) => binding.virtualHost === virtualHost);
  const objects = [...new Set(chosen.flatMap(({ object }) => object ?? []))];
  const leftOut = [
    ...outcomes.filter((outcome) => 'reason' in outcome),
    ...bindings.flatMap((binding) => hidden(binding, virtualHost ?? host)),
    ...virtualServices.filter((it) => pool.some((at) => isBoundTo(it, at))).flatMap((it) => otherServer(it, matches)),
  ].filter(({ origin }) => !objects.includes(origin.object));
  if (chosen.length === 0 && leftOut.length === 0) return undefined;

  const rows = uniqueBy(ranked(chosen.flatMap((binding) => binding.rows)), ({ match }) => match);
  const redirecting = chosen.find(({ at }) => at.server.httpsRedirect)?.at;
  const at =
    redirecting ??
    chosen.find((binding) => binding.rows.length > 0)?.at ??
    chosen[0]?.at ??
    (matches[0] as ServerMatch);
  const { gateway, server } = at;
  const table: HostTable = {
    ...emptyTableAt(at),
    pathNormalization: meshConfigOf(snapshot).pathNormalization,
    virtualHost: virtualHost ?? at.pattern,
    rows: redirecting && server.origin ? [httpsRedirectRow('ISTIO', server.origin.at('tls', 'httpsRedirect'))] : rows,
    leftOut: [
      ...uniqueBy(leftOut, ({ origin }) => origin.object),
      ...objects.flatMap((object) => lowerVirtualService(snapshot, object).leftOut),
    ],
    assumptions: assumptionsAbout(snapshot, gateway, objects),
    unknown: unknownAbout(snapshot, at),
  };
  return redirecting || chosen.length === 0 ? table : withEnvoyFilters(snapshot, table, podNamespacesOf(at));
}

function isBoundTo(virtualService: KubeObject, { gateway }: PlacedServer): boolean {
  return boundGateways(virtualService).includes(gateway.name);
}

function bind(snapshot: Snapshot, host: string, at: ServerMatch, index: number, object: KubeObject): Binding | LeftOut {
  const { gateway, server } = at;
  const namespace = namespaceOf(object);
  const leftOut = (field: string, reason: string): LeftOut => ({ origin: Field.of(object, 'spec', field), reason });
  if (!isSeenAt(snapshot, at, object)) {
    return leftOut('exportTo', `It is not exported to ${listed(podNamespacesOf(at), 'or')}, where the gateway runs.`);
  }
  const pattern = bestPattern(hostsOpenTo(at, object), host);
  if (!pattern) return leftOut('hosts', `The server does not offer this host to the namespace ${namespace}.`);

  const virtualHost = narrower(
    pattern,
    bestPattern(
      hostsOf(object).map((it) => inClusterDomain(snapshot, it)),
      host,
    ) ?? '*',
  );
  const lowered = lowerVirtualService(snapshot, object);
  const routes = httpRoutesAt(lowered.routes, gateway.name, server.port, at.placement.proxy);
  if (routes.length === 0) {
    return lowered.leftOut[0] ?? leftOut('http', 'None of its HTTP rules applies to this gateway and port.');
  }
  const rows = istioRows(object, routes, index, groupAt(snapshot, at, object))
    .filter((row) => canServe(row, [host]))
    .map((row) => ({ ...row, serverPort: server.port }));
  return { at, virtualHost, object, rows };
}

function redirectBinding(at: ServerMatch, host: string): Binding[] {
  const unlimited = at.server.hosts.filter(({ namespace }) => namespace === undefined).map((it) => it.host);
  const virtualHost = at.server.httpsRedirect ? bestPattern(unlimited, host) : undefined;
  return virtualHost ? [{ at, virtualHost, rows: [] }] : [];
}

function hidden({ object, virtualHost, rows }: Binding, chosen: string): LeftOut[] {
  if (!object || virtualHost === chosen) return [];
  const reason = `It serves ${virtualHost}, but the request takes the more specific ${chosen}, and never falls back.`;
  return [{ origin: Field.of(object, 'spec', 'hosts'), reason, hiddenRows: rows }];
}

function otherServer(object: KubeObject, matches: readonly ServerMatch[]): LeftOut[] {
  if (matches.some((at) => isBoundTo(object, at))) return [];
  const reason = `The TLS connection goes to a server of ${matches[0]?.gateway.entry.label}, which it is not bound to.`;
  return [{ origin: Field.of(object, 'spec', 'gateways'), reason }];
}

function assumptionsAbout(snapshot: Snapshot, gateway: IstioGateway, routes: readonly KubeObject[]): string[] {
  const { source, name, entry, arePodsKnown } = gateway;
  if (source === 'assumed') return [`Knative's gateway ${name} is installed, and takes every host on port 80.`];
  if (source === 'elsewhere') return [`${entry.label} is kept elsewhere, and takes this host on the ports 80 and 443.`];
  return routes
    .filter((route) => !arePodsKnown && !isExportedToAll(snapshot, route))
    .map((route) => `The pods of ${entry.label} run in a namespace to which ${describeObject(route)} is exported.`);
}

function unknownAbout(snapshot: Snapshot, { gateway }: ServerMatch): string | undefined {
  if (gateway.source !== 'unread') return undefined;
  const [namespace = '', name = ''] = gateway.name.split('/');
  const why = whyMayExist(snapshot, Kind.IstioGateway, namespace, name);
  return `The servers of ${gateway.entry.label} are not known: ${why}.`;
}
