import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { placeOf } from '../../../model/checks.ts';
import type { Finding } from '../../../model/findings.ts';
import { covers } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { exportGroupOf, exportsOf, isExportedTo, oldestFirst } from '../../mesh/visibility.ts';
import type { IstioServer } from '../apis/istio/gateways.ts';
import {
  allPlacedServers,
  describeConflict,
  type PlacedServer,
  type ServerConflict,
  serverConflicts,
  whyDropped,
} from '../apis/istio/listeners.ts';
import { boundGateways, MESH } from '../apis/istio/names.ts';
import { report } from '../catalogue.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { writtenOrigin } from '../table/authorship.ts';
import { nameOf } from '../wording.ts';

/** No server with `tls` repeats a host of an older one on its listener. Plain HTTP servers are pooled. */
export function checkGatewayConflicts(snapshot: Snapshot): Finding[] {
  const findings = serverConflicts(snapshot).flatMap((conflict) => {
    const { type, newer, older, host } = conflict;
    if (type !== 'HOST' || !newer.server.origin || !isJudgedServer(newer) || losesNothing(snapshot, conflict))
      return [];
    return report('route/gateway-conflict', newer.server.origin, {
      subject: `${host?.split('/').at(-1)}:${newer.server.port}`,
      message: `${describeConflict(conflict)} It would serve ${describeServed(newer.server)}. Keep the host in one of the two.`,
      related: older.server.origin ? [older.server.origin] : [],
    });
  });
  return uniqueBy(findings, placeOf);
}

/** Not one that Knative generates, whose port is yet to be filled in, or that is for UDP or a socket. */
export function isJudgedServer(at: PlacedServer): boolean {
  const { origin, port } = at.server;
  return !!origin && !!port && !isUdp(at) && !isControllerGenerated(origin.object);
}

export function isUdp({ server }: PlacedServer): boolean {
  return server.origin?.at('port', 'protocol').text()?.toUpperCase() === 'UDP';
}

export function describeServed({ hosts, port }: IstioServer): string {
  return `${listed(
    hosts.map(({ host }) => (host === '*' ? 'every host' : host)),
    'and',
    3,
  )} on port ${port}`;
}

/** A server that only redirects is not missed where others redirect all its hosts. */
function losesNothing(snapshot: Snapshot, { newer, older }: ServerConflict): boolean {
  if (!newer.server.httpsRedirect || !older.server.httpsRedirect) return false;
  const redirected = allPlacedServers(snapshot)
    .filter((it) => it.listener === newer.listener && it.server.httpsRedirect && !whyDropped(snapshot, it))
    .flatMap(({ server }) => server.hosts);
  return newer.server.hosts.every(({ host }) => redirected.some((it) => covers(it.host, host)));
}

/** A host has one VirtualService in the mesh. */
export function checkMeshConflicts(snapshot: Snapshot, host: string): Finding[] {
  const rivals = oldestFirst(
    objectsNaming(snapshot, host).filter(
      (it) => kindIdOf(it) === Kind.VirtualService && boundGateways(it).includes(MESH),
    ),
  );
  return rivals.flatMap((object, index) => {
    const older = rivals.slice(0, index).find((other) => shareGroup(snapshot, other, object));
    if (!older || isControllerGenerated(object)) return [];
    const winner = writtenOrigin(snapshot, Field.of(older, 'spec', 'hosts'));
    const message = `${nameOf(object)} has no effect on ${host} in the mesh: ${describeObject(winner.object)} names that host too, and comes first by age or name. Merge their rules.`;
    return [
      report('route/mesh-host-conflict', Field.of(object, 'spec', 'hosts'), {
        subject: host,
        message,
        related: [winner],
      }),
    ];
  });
}

/** One that is kept to a namespace overrides the others there, which is what it is for. */
function shareGroup(snapshot: Snapshot, a: KubeObject, b: KubeObject): boolean {
  return exportsOf(snapshot, a).some(
    (namespace) =>
      isExportedTo(snapshot, b, namespace) &&
      exportGroupOf(snapshot, a, namespace) === exportGroupOf(snapshot, b, namespace),
  );
}
