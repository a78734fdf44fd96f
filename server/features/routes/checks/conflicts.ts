import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { selectorOf } from '../../mesh/gateway-proxies.ts';
import { isExportedTo, isExportedToAll, oldestFirst } from '../../mesh/visibility.ts';
import { boundGateways, MESH, serverHosts } from '../apis/istio/names.ts';
import { report } from '../catalogue.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { writtenOrigin } from '../table/authorship.ts';
import { nameOf } from '../wording.ts';

/** No two Istio Gateways have the same selector, port and host. */
export function checkGatewayConflicts(snapshot: Snapshot): Finding[] {
  const claims = oldestFirst(snapshot.list(Kind.IstioGateway)).flatMap((gateway) =>
    Field.of(gateway, 'spec', 'servers')
      .items()
      .flatMap((server) =>
        serverHosts(server).map((host) => ({ server, ...host, port: server.at('port', 'number').number() })),
      ),
  );
  const keyOf = ({ server, ...claim }: (typeof claims)[number]): string =>
    canonicalJson([selectorOf(server.object), server.at('bind').value, claim]);
  return [...groupBy(claims, keyOf).values()].flatMap((rivals) => {
    const [oldest, ...newer] = uniqueBy(rivals, ({ server }) => server.object);
    return newer
      .filter(({ server }) => oldest && !isControllerGenerated(server.object))
      .map(({ server, host, port }) =>
        report('route/gateway-conflict', server, {
          subject: `${host}:${port}`,
          message: `${describeObject(server.object)} claims ${host} on port ${port}, which ${oldest && describeObject(oldest.server.object)} already has on the same pods. Keep one of the two servers.`,
          related: oldest ? [oldest.server] : [],
        }),
      );
  });
}

/** A host has one VirtualService in the mesh. */
export function checkMeshConflicts(snapshot: Snapshot, host: string): Finding[] {
  const rivals = oldestFirst(
    objectsNaming(snapshot, host).filter(
      (it) => kindIdOf(it) === Kind.VirtualService && boundGateways(it).includes(MESH),
    ),
  );
  return rivals.flatMap((object, index) => {
    const older = rivals.slice(0, index).find((other) => shareCallers(snapshot, other, object));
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

function shareCallers(snapshot: Snapshot, a: KubeObject, b: KubeObject): boolean {
  const namespaces = Field.of(a, 'spec', 'exportTo').texts();
  return (
    isExportedToAll(snapshot, a) || namespaces.some((it) => isExportedTo(snapshot, b, it === '.' ? namespaceOf(a) : it))
  );
}
