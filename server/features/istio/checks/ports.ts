import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { placeOf } from '../../../model/checks.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import type { MeshPod } from '../../mesh/pods.ts';
import { hostPortsOf, targetPortOn } from '../../mesh/ports.ts';
import { oldestFirst } from '../../mesh/visibility.ts';
import { report } from '../catalogue.ts';
import { podsBehind } from '../evidence.ts';

export function checkDeclaredProtocols(snapshot: Snapshot, service: KubeObject): Finding[] {
  const sniffed = hostPortsOf(service).filter(({ protocol }) => protocol === 'SNIFFED');
  if (sniffed.length === 0 || sidecarsBehind(snapshot, service).length === 0) return [];
  return sniffed.map(({ field, number }) =>
    report('istio/port-protocol-undeclared', field, {
      subject: `${number}`,
      message: `Port ${number} of ${describeObject(service)} names no protocol that Istio knows, so sidecars guess it for each connection. Set appProtocol to http, grpc, tls or tcp.`,
    }),
  );
}

/** The Services that lead to one port of a pod agree on whether it is HTTP. */
export function checkSharedContainerPorts(snapshot: Snapshot, namespace: string): Finding[] {
  const ports = oldestFirst(snapshot.list(Kind.Service, namespace))
    .filter((service) => !isControllerGenerated(service))
    .flatMap(hostPortsOf)
    .filter(({ protocol }) => protocol !== 'SNIFFED');
  if (new Set(ports.map(({ protocol }) => protocol === 'HTTP')).size < 2) return [];
  const uses = ports.flatMap((port) =>
    sidecarsBehind(snapshot, port.field.object).map((pod) => ({
      ...port,
      pod,
      target: targetPortOn(pod.template, port.field),
    })),
  );
  const findings = [...groupBy(uses, ({ pod }) => pod).values()].flatMap((ofPod) =>
    ofPod.flatMap(({ field, number, protocol, target }) => {
      const first = ofPod.find((it) => it.target === target);
      if (
        !first ||
        !target ||
        first.field.object === field.object ||
        (first.protocol === 'HTTP') === (protocol === 'HTTP')
      )
        return [];
      return report('istio/port-protocol-conflict', field, {
        subject: `${number}`,
        message: `Requests to port ${number} of ${describeObject(field.object)} are declared as ${protocol}, but its pods' sidecars treat them as ${first.protocol}: ${describeObject(first.field.object)} leads to the container port ${target} too, and comes first by age or name.`,
        related: [first.field],
      });
    }),
  );
  return uniqueBy(findings, placeOf);
}

function sidecarsBehind(snapshot: Snapshot, service: KubeObject): MeshPod[] {
  return podsBehind(snapshot, service).filter(({ proxy }) => proxy === 'SIDECAR');
}
