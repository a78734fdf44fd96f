// From a proxy to the pods behind a Service: is there a pod, has it the port, and does it take what is sent?

import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, namespaceOf, refOf } from '../../../../common/object.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';
import { appliedRules, subsetNamed } from '../../mesh/destination-rules.ts';
import { clientTlsOf, tlsFaultAt } from '../../mesh/mutual-tls.ts';
import type { MeshPod } from '../../mesh/pods.ts';
import { targetPortOn } from '../../mesh/ports.ts';
import { seesAllPods } from '../../workloads/services.ts';
import { isConnection } from '../request.ts';
import { type Backing, backingOf, comingPods } from '../table/backing.ts';
import { reasonAt } from '../table/reasons.ts';
import { serviceEntryFor } from '../table/services.ts';
import { isServiceImport } from '../table/targets.ts';
import type { DeliveryReason, Destination, HostTable } from '../table/types.ts';
import { whyElsewhere, whyUnread } from '../table/unread.ts';
import { type Backend, portsOfService } from './backends.ts';
import { linkerdReasons } from './linkerd.ts';
import { networkReasonsAt, networkReasonsAtKnative, networkReasonsOutside } from './network-reasons.ts';
import type { Sending } from './proxy-pods.ts';

/** What stands before each sort of pod behind a backend. There is always at least one list. */
export function lastHopsOf(
  snapshot: Snapshot,
  table: HostTable,
  destination: Destination,
  backend: Backend,
): readonly (readonly DeliveryReason[])[] {
  if (isServiceImport(destination.target)) return [[]];
  const { type } = table.entry;
  const isIstios = type === 'ISTIO_GATEWAY' || type === 'MESH';
  const sender: Sender = {
    entry: table.entry,
    viewpoint: table.viewpoint,
    caller: table.caller,
    proxy: isIstios ? (destination.isPassedThrough && 'NONE') || 'ISTIO' : 'OTHER',
    status: isConnection(table.scheme) || destination.isPassedThrough ? undefined : 503,
  };
  return lastHops(snapshot, canonicalJson(backend), canonicalJson(sender));
}

interface Sender extends Sending {
  /** `OTHER` may or may not have a sidecar of its own. */
  readonly proxy: 'ISTIO' | 'NONE' | 'OTHER';
  /** What it answers when the hop fails. */
  readonly status: number | undefined;
}

const lastHops = derive((snapshot, backendKey: string, senderKey: string): readonly (readonly DeliveryReason[])[] => {
  const [backend, sender]: [Backend, Sender] = [JSON.parse(backendKey), JSON.parse(senderKey)];
  const { namespace, service: name, subset } = backend;
  const knative = knativeServiceNamed(snapshot, namespace, name);
  const service = knative ? undefined : snapshot.get(Kind.Service, namespace, name);
  const isOutside = service
    ? Field.of(service, 'spec', 'type').text() === 'ExternalName'
    : !namespace || serviceEntryFor(snapshot, name);
  if (isOutside) return [networkReasonsOutside(snapshot, sender, backend.port)];
  const backing = service && backingOf(snapshot, service, subset, sender.viewpoint);
  const refusals = linkerdReasons(snapshot, namespace, service);
  if (knative) return [[...networkReasonsAtKnative(snapshot, sender, knative.object), ...refusals]];
  const hops =
    service && backing ? hopsTo(snapshot, service, backing, backend, sender) : [[missingService(snapshot, backend)]];
  return hops.map((reasons) =>
    reasons.some(({ status }) => status === 'BLOCKED') ? reasons : [...reasons, ...refusals],
  );
});

function missingService(snapshot: Snapshot, { namespace, service: name }: Backend): DeliveryReason {
  const about = { cause: 'SERVICE', object: { apiVersion: 'v1', kind: 'Service', namespace, name } } as const;
  const why =
    whyMayExist(snapshot, Kind.Service, namespace, name) ??
    whyUnread(snapshot, Kind.KnativeService, namespace) ??
    whyUnread(snapshot, Kind.ServiceEntry) ??
    whyElsewhere(snapshot, namespace, name);
  return why
    ? {
        ...about,
        status: 'UNKNOWN',
        message: `Service ${namespace}/${name} is not among the objects, but may exist: ${why}.`,
      }
    : {
        ...about,
        status: 'BLOCKED',
        message: `Service ${namespace}/${name} does not exist, so its name does not resolve.`,
      };
}

function hopsTo(
  snapshot: Snapshot,
  service: KubeObject,
  backing: Backing,
  backend: Backend,
  sender: Sender,
): DeliveryReason[][] {
  const ports = portsOfService(service).filter((it) => it.at('port').number() === backend.port);
  const port = ports.find((it) => (it.at('protocol').text() ?? 'TCP') === 'TCP');
  if (!port && backend.port !== undefined) {
    const origin = ports[0]?.at('protocol') ?? Field.of(service, 'spec', 'ports');
    // A headless Service only gives its pods' addresses, and they may listen anywhere.
    const isHeadless = Field.of(service, 'spec', 'clusterIP').text() === 'None' && sender.proxy === 'NONE';
    if (!isHeadless)
      return [
        [
          reasonAt(
            'BLOCKED',
            'PORT',
            origin,
            `${describeObject(service)} has no TCP port ${backend.port}.`,
            sender.status,
          ),
        ],
      ];
  }
  const rules = appliedRules(snapshot, sender.viewpoint, hostOfService(service), namespaceOf(service));
  const subset = backend.subset === undefined ? undefined : subsetNamed(rules, backend.subset);
  const pods = comingPods(snapshot, backing);
  const lacksPort = (pod: MeshPod): boolean => !!port && targetPortOn(pod.template, port) === undefined;
  if (port && pods.length > 0 && pods.every(lacksPort)) {
    const message = `No pod of ${describeObject(service)} has a port named ${port.at('targetPort').text()}, its targetPort.`;
    return [[reasonAt('BLOCKED', 'PORT', port.at('targetPort'), message, sender.status)]];
  }
  const about = { cause: 'PODS', message: backing.reason, object: refOf(service), origin: subset } as const;
  if (backing.state === 'EMPTY' || backing.state === 'UNREADY')
    return [[{ ...about, status: 'BLOCKED', httpStatus: sender.status }]];
  if (backing.state === 'UNKNOWN') {
    const isUnread =
      !seesAllPods(snapshot, namespaceOf(service)) && snapshot.coverage(Kind.Pod, namespaceOf(service)) !== 'NOT_READ';
    const assumed = `${backing.reason} They are taken to be there.`;
    return [
      [
        backing.inDoubt || isUnread
          ? { ...about, status: 'UNKNOWN' }
          : { ...about, status: 'REACHES', message: assumed },
        ...networkReasonsAt(snapshot, sender, service, backend.port),
      ],
    ];
  }
  const client = sender.proxy === 'ISTIO' ? clientTlsOf(subset, rules.trafficPolicy, backend.port) : undefined;
  const hops = pods
    .filter((pod) => !lacksPort(pod))
    .map((pod) => {
      const fault =
        sender.proxy === 'OTHER'
          ? undefined
          : tlsFaultAt(snapshot, client, pod, port && targetPortOn(pod.template, port));
      return [
        ...networkReasonsAt(snapshot, sender, service, backend.port, pod.object),
        ...(fault ? [reasonAt(fault.status, 'TLS_MODE', fault.origin, fault.message, sender.status)] : []),
      ];
    });
  return hops.length > 0 ? uniqueBy(hops, (reasons) => reasons.map(({ status }) => status).join()) : [[]];
}
