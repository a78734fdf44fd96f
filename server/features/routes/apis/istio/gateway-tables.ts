// Follows buildGatewayHTTPRouteConfig:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/gateway.go#L397
import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespacedName, namespaceOf } from '../../../../../common/object.ts';
import { byBytes, listed } from '../../../../../common/text.ts';
import { bestPattern, breadth, hostsOf, narrower } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { whyMayExist } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inClusterDomain } from '../../../dns/cluster-domain.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import { httpsRedirectRow } from '../../table/rows.ts';
import type { HostTable, LeftOut, Row } from '../../table/types.ts';
import { withEnvoyFilters } from './envoy-filters.ts';
import { type IstioGateway, type IstioServer, istioGatewayNamed, servicePortsOf } from './gateways.ts';
import { boundGateways, isExportedTo, isExportedToAll, MESH } from './names.ts';
import { canServe, ISTIO_CRITERIA, istioRows } from './rows.ts';
import { lowerVirtualService, routesAt } from './virtual-service.ts';

/** A server that takes the host. */
interface ServerMatch {
  readonly gateway: IstioGateway;
  readonly server: IstioServer;
  /** The most specific of the server's hosts that covers it. */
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
  const matches = [...names]
    .flatMap((name) => istioGatewayNamed(snapshot, name) ?? [])
    .sort((a, b) => a.age - b.age || byBytes(a.name, b.name))
    .flatMap((gateway) => gateway.servers.flatMap((server) => serverMatchOf(gateway, server, host) ?? []));
  const pools = groupBy(matches, ({ gateway, server }) => `${gateway.entry.id} ${server.scheme} ${server.port}`);
  return [...pools.values()].flatMap((pool) => {
    // Plain servers share one table. With TLS, the host chooses one server.
    const sharing =
      pool[0]?.server.scheme === 'http'
        ? pool
        : pool.toSorted((a, b) => breadth(a.pattern) - breadth(b.pattern)).slice(0, 1);
    return tableOf(snapshot, host, sharing, pool, virtualServices) ?? [];
  });
}

function serverMatchOf(gateway: IstioGateway, server: IstioServer, host: string): ServerMatch | undefined {
  const pattern = bestPattern(
    server.hosts.map((it) => it.host),
    host,
  );
  return pattern ? { gateway, server, pattern } : undefined;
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
    entry: gateway.entry,
    listener: server.origin,
    scheme: server.scheme,
    port: server.port,
    servicePorts: servicePortsOf(snapshot, gateway, server.port),
    virtualHost: virtualHost ?? at.pattern,
    rows: redirecting && server.origin ? [httpsRedirectRow('ISTIO', server.origin.at('tls', 'httpsRedirect'))] : rows,
    criteria: ISTIO_CRITERIA,
    leftOut: [
      ...uniqueBy(leftOut, ({ origin }) => origin.object),
      ...objects.flatMap((object) => lowerVirtualService(snapshot, object).leftOut),
    ],
    assumptions:
      gateway.source === 'assumed'
        ? [`Knative's gateway ${gateway.name} is installed, and takes every host on port 80.`]
        : [],
    unknown: unknownAbout(snapshot, at, objects),
  };
  return redirecting || chosen.length === 0 ? table : withEnvoyFilters(snapshot, table, gateway.podNamespaces);
}

function isBoundTo(virtualService: KubeObject, { gateway }: ServerMatch): boolean {
  return boundGateways(virtualService).includes(gateway.name);
}

function bind(snapshot: Snapshot, host: string, at: ServerMatch, index: number, object: KubeObject): Binding | LeftOut {
  const { gateway, server } = at;
  const namespace = namespaceOf(object);
  const leftOut = (field: string, reason: string): LeftOut => ({ origin: Field.of(object, 'spec', field), reason });
  if (gateway.source !== 'unread' && !gateway.podNamespaces.some((it) => isExportedTo(object, it))) {
    return leftOut('exportTo', `It is not exported to ${listed(gateway.podNamespaces, 'or')}, where the gateway runs.`);
  }
  const open = server.hosts.filter((it) => (it.namespace ?? namespace) === namespace).map((it) => it.host);
  const pattern = bestPattern(open, host);
  if (!pattern) return leftOut('hosts', `The server does not offer this host to the namespace ${namespace}.`);

  const virtualHost = narrower(
    pattern,
    bestPattern(
      hostsOf(object).map((it) => inClusterDomain(snapshot, it)),
      host,
    ) ?? '*',
  );
  if (server.opaque) {
    const hasRules = ['tls', 'tcp'].some((key) => Field.of(object, 'spec', key).exists);
    return hasRules ? { at, virtualHost, object, rows: [] } : leftOut('http', 'The server does not read HTTP.');
  }
  const lowered = lowerVirtualService(snapshot, object);
  const routes = routesAt(lowered.routes, gateway.name, server.port);
  if (routes.length === 0) {
    return lowered.leftOut[0] ?? leftOut('http', 'None of its HTTP rules applies to this gateway and port.');
  }
  const exportGroup = isExportedToAll(object) ? 2 : Number(!gateway.podNamespaces.includes(namespace));
  const rows = istioRows(object, routes, index, exportGroup).filter((row) => canServe(row, [host]));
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

function unknownAbout(
  snapshot: Snapshot,
  { gateway, server }: ServerMatch,
  [object]: readonly KubeObject[],
): string | undefined {
  if (server.opaque && object)
    return `${describeObject(object)} serves this host with tcp or tls rules, which are not modelled.`;
  if (gateway.source !== 'unread') return undefined;
  const [namespace = '', name = ''] = gateway.name.split('/');
  const why = whyMayExist(snapshot, Kind.IstioGateway, namespace, name);
  return `The servers of ${gateway.entry.label} are not known: ${why}.`;
}
