import { groupBy, perObject, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelValue } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { describePodState, nodeNameOf, podAddressOf, podStateOf } from './pods.ts';
import { podsOfService, serviceSelectorOf } from './services.ts';
import { declaredPorts, type PodTemplate, podTemplateOf } from './templates.ts';

export interface Endpoint {
  /** Absent for an address that was put in an EndpointSlice by hand. */
  readonly pod: KubeObject | undefined;
  readonly address: string | undefined;
  readonly nodeName: string | undefined;
  /** Whether it receives traffic. */
  readonly ready: boolean;
  /** Why it gets no traffic, or none on some port. */
  readonly note: string | undefined;
}

export interface NamedTargetPort {
  readonly field: Field;
  readonly name: string;
  readonly protocol: string;
}

/**
 * Where a Service's traffic goes. With a selector this is worked out from the pods, as the EndpointSlice controller
 * does, so that it holds for a draft too. Without one it is read from the EndpointSlices.
 */
export function endpointsOf(snapshot: Snapshot, service: KubeObject): Endpoint[] {
  if (!serviceSelectorOf(service)) return listedEndpoints(snapshot, service);
  return podsOfService(snapshot, service).map((pod) => endpointOfPod(service, pod));
}

export function endpointOfPod(service: KubeObject, pod: KubeObject): Endpoint {
  const place = { pod, address: podAddressOf(pod), nodeName: nodeNameOf(pod) };
  const state = podStateOf(pod);
  if (state === 'FINISHED' || state === 'UNKNOWN') return { ...place, ready: false, note: describePodState(pod) };
  if (state !== 'READY' && Field.of(service, 'spec', 'publishNotReadyAddresses').boolean() !== true) {
    return { ...place, ready: false, note: describePodState(pod) };
  }
  if (!place.address) return { ...place, ready: false, note: 'No address yet' };
  const missing = namedTargetPorts(service).filter((port) => !declares(podTemplateOf(pod), port));
  if (missing.length === 0) return { ...place, ready: true, note: undefined };
  const names = missing.map(({ name }) => name);
  const hasOtherPorts = missing.length < Field.of(service, 'spec', 'ports').items().length;
  return { ...place, ready: hasOtherPorts, note: `No port named ${listed(names, 'or')}` };
}

export const namedTargetPorts = perObject((service: KubeObject): NamedTargetPort[] =>
  Field.of(service, 'spec', 'ports')
    .items()
    .flatMap((port) => {
      const field = port.at('targetPort');
      const name = field.text();
      return name ? [{ field, name, protocol: port.at('protocol').text() ?? 'TCP' }] : [];
    }),
);

export function declares(template: PodTemplate | undefined, { name, protocol }: NamedTargetPort): boolean {
  return !!template && declaredPorts(template).some((port) => port.name === name && port.protocol === protocol);
}

export const SERVICE_NAME_LABEL = 'kubernetes.io/service-name';

const slicesByService = perObject((slices: readonly KubeObject[]) =>
  groupBy(slices, (slice) => labelValue(slice.metadata.labels, SERVICE_NAME_LABEL)),
);

export function slicesOf(
  snapshot: Snapshot,
  { metadata: { namespace = '', name } }: KubeObject,
): readonly KubeObject[] {
  return slicesByService(snapshot.list(Kind.EndpointSlice, namespace)).get(name) ?? [];
}

function listedEndpoints(snapshot: Snapshot, service: KubeObject): Endpoint[] {
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName') return [];
  const { namespace = '' } = service.metadata;
  const endpoints = slicesOf(snapshot, service)
    .flatMap((slice) => Field.of(slice, 'endpoints').items())
    .map((endpoint): Endpoint => {
      const target = endpoint.at('targetRef').textMap();
      const isPod = target.kind === 'Pod' && target.name !== undefined;
      const ready = endpoint.at('conditions', 'ready').boolean() ?? true;
      return {
        pod: isPod ? snapshot.get(Kind.Pod, target.namespace ?? namespace, target.name ?? '') : undefined,
        address: endpoint.at('addresses', 0).text(),
        nodeName: endpoint.at('nodeName').text(),
        ready,
        note: ready ? undefined : 'Not ready',
      };
    });
  // A dual-stack Service lists each pod once for each address family.
  return uniqueBy(endpoints, ({ pod, address }) => pod ?? address);
}
