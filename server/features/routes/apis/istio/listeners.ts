// Which servers share a listener, and which of them istiod drops. Follows mergeGateways:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/gateway.go

import { groupBy } from '../../../../../common/collections.ts';
import { namespacedName } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { derive, deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { listenerPortOf } from '../../../mesh/gateway-proxies.ts';
import { oldestFirst } from '../../../mesh/visibility.ts';
import { type IstioGateway, type IstioServer, istioGatewayNamed, type Placement } from './gateways.ts';

/** One server of a Gateway, on one set of proxies. */
export interface PlacedServer {
  readonly gateway: IstioGateway;
  readonly placement: Placement;
  readonly server: IstioServer;
  /** Equal for the servers of one listener. */
  readonly listener: string;
  /** The port on the proxy's pods. */
  readonly listenerPort: number | undefined;
}

export interface ServerConflict {
  /** The first two drop the newer server. With `SNI`, Envoy refuses the whole listener. */
  readonly type: 'PROTOCOL' | 'HOST' | 'SNI';
  readonly newer: PlacedServer;
  readonly older: PlacedServer;
  readonly host?: string | undefined;
}

export function placedServersOf(gateway: IstioGateway): PlacedServer[] {
  return gateway.placements.flatMap((placement) =>
    gateway.servers.map((server) => {
      const listenerPort = server.port && listenerPortOf(placement.ports, server.port);
      const listener = `${placement.entry.id} ${server.origin?.at('bind').text() ?? ''}:${listenerPort}`;
      return { gateway, placement, server, listener, listenerPort };
    }),
  );
}

/** Oldest first. */
export const allPlacedServers = derive((snapshot): readonly PlacedServer[] =>
  oldestFirst(snapshot.list(Kind.IstioGateway))
    .flatMap((object) => istioGatewayNamed(snapshot, namespacedName(object)) ?? [])
    .flatMap(placedServersOf),
);

export const serverConflicts = derive((snapshot): readonly ServerConflict[] =>
  [...groupBy(allPlacedServers(snapshot), ({ listener }) => listener).values()].flatMap(conflictsAmong),
);

/** Why istiod drops a server, as a sentence. */
export function whyDropped(snapshot: Snapshot, server: PlacedServer): string | undefined {
  return reasonsIn(snapshot).get(keyOf(server));
}

/** Why Envoy refuses a listener, as a sentence. */
export function whyRejected(snapshot: Snapshot, listener: string): string | undefined {
  return reasonsIn(snapshot).get(listener);
}

export function describeConflict({ type, newer, older, host }: ServerConflict): string {
  const [loser, winner] = [newer, older].map(
    ({ gateway, server }) => `the server for port ${server.port} of Istio Gateway ${gateway.name}`,
  );
  if (type === 'SNI') return `Envoy refuses the whole listener, as ${loser} and ${winner} both take ${host}.`;
  const cause = type === 'HOST' ? `repeats the host ${host} of` : 'has another protocol than';
  return `istiod drops ${loser}, which ${cause} ${winner}, on the same listener.`;
}

const reasonsIn = derive(
  (snapshot) => new Map<string, string>(describedConflicts(snapshot).map((text) => JSON.parse(text))),
);

/** As text, which stays the same while Gateways that are in no conflict come and go. */
const describedConflicts = deriveSummary((snapshot: Snapshot): readonly string[] =>
  serverConflicts(snapshot).map((it) =>
    JSON.stringify([it.type === 'SNI' ? it.newer.listener : keyOf(it.newer), describeConflict(it)]),
  ),
);

function keyOf({ listener, gateway, server }: PlacedServer): string {
  return `${listener} ${gateway.name} ${gateway.servers.indexOf(server)}`;
}

function conflictsAmong(servers: readonly PlacedServer[]): ServerConflict[] {
  const conflicts: ServerConflict[] = [];
  const byWrittenHost = new Map<string, PlacedServer>();
  const bySni = new Map<string, PlacedServer>();
  let plain: PlacedServer | undefined;
  for (const newer of servers) {
    const { scheme, hosts, origin } = newer.server;
    const isSecure = scheme === 'https' || scheme === 'tls';
    const written = origin?.at('tls').exists
      ? hosts.map(({ namespace, host }) => (namespace ? `${namespace}/${host}` : host))
      : [];
    const repeated = written.find((host) => byWrittenHost.has(host));
    const older = repeated === undefined ? undefined : byWrittenHost.get(repeated);
    if (older) {
      conflicts.push({ type: 'HOST', newer, older, host: repeated });
      continue;
    }
    for (const host of written) byWrittenHost.set(host, newer);
    if (plain && !(scheme === 'http' && plain.server.scheme === 'http'))
      conflicts.push({ type: 'PROTOCOL', newer, older: plain });
    else if (!isSecure) plain ??= newer;
    else if (!newer.server.passesThrough) {
      for (const host of new Set(hosts.map((it) => it.host))) {
        const rival = bySni.get(host);
        if (rival) conflicts.push({ type: 'SNI', newer, older: rival, host });
        else bySni.set(host, newer);
      }
    }
  }
  return conflicts;
}
