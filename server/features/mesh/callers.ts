import { type Endpoint, readEndpoint } from '../../../common/endpoint.ts';
import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject, type ObjectRef, refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import { findNamed } from '../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { parseAddress } from '../bgp/address.ts';
import { podsOfWorkload, topLevelWorkloads } from '../workloads/ownership.ts';
import { podAddressOf } from '../workloads/pods.ts';
import { accountOf } from '../workloads/templates.ts';
import { WORKLOAD_KINDS, workloadKindsIn } from '../workloads/workload-kinds.ts';
import { identityOf } from './authorization/message.ts';
import { meshConfigOf } from './config.ts';
import { type MeshPod, meshPodOf } from './pods.ts';

/** All about a calling pod that decides where its requests go. */
export interface Caller extends Pick<MeshPod, 'proxy' | 'namespace' | 'labels'> {
  readonly object: ObjectRef;
  /** A setting of its sidecar that changes which requests it handles. */
  readonly unmodelled?: string | undefined;
}

/** `NAMESPACE/[KIND/]NAME`, or an address. */
export function parseEndpoint(text: string): Endpoint {
  const endpoint = readEndpoint(text);
  if (endpoint) return endpoint;
  throw new UserError(
    'BAD_INPUT',
    `"${text}" names no pod, workload or address. Give NAMESPACE/POD, NAMESPACE/KIND/NAME or an address.`,
  );
}

/** Undefined for an address that is no pod's. Throws a `UserError`, with a near match, for a name that is nobody's. */
export function findPodAt(
  snapshot: Snapshot,
  { ip, namespace = 'default', kind, name }: Endpoint,
): MeshPod | undefined {
  if ((ip === undefined) === (name === undefined))
    throw new UserError('BAD_INPUT', 'A caller has either a name or an ip.');
  if (ip !== undefined && !parseAddress(ip)) throw new UserError('BAD_INPUT', `"${ip}" is not an IP address.`);
  const kinds = [Kind.Pod, ...WORKLOAD_KINDS, ...workloadKindsIn(snapshot)];
  // In a folder there are seldom Pods, so a bare name may be a workload's.
  const namesake = kinds.flatMap((it) => snapshot.get(it, namespace, name ?? '') ?? [])[0];
  const object = name
    ? (!kind && namesake) ||
      findNamed(snapshot, kinds, { kind: kind ?? likelyKindIn(snapshot, namespace), namespace, name })
    : snapshot
        .list(Kind.Pod)
        .find((pod) => podAddressOf(pod) === ip && !Field.of(pod, 'spec', 'hostNetwork').boolean());
  if (!object) return undefined;
  const pod = callingPod(snapshot, object);
  if (!pod) throw new UserError('BAD_INPUT', `${describeObject(object)} has no pod template.`);
  return pod;
}

/** A workload's running pod shows what was really injected, unless the draft is about to replace it. */
export function callingPod(snapshot: Snapshot, object: KubeObject): MeshPod | undefined {
  const [running] = object.kind === 'Pod' || isChangedByDraft(snapshot, object) ? [] : podsOfWorkload(snapshot, object);
  return meshPodOf(snapshot, running ?? object);
}

/** Who it is to the pods that it calls with mutual TLS. */
export function identityOfPod(snapshot: Snapshot, pod: MeshPod): string {
  return identityOf(meshConfigOf(snapshot).trustDomain, pod.namespace, accountOf(pod.template));
}

function likelyKindIn(snapshot: Snapshot, namespace: string): string {
  return snapshot.list(Kind.Pod, namespace).length > 0
    ? 'Pod'
    : (topLevelWorkloads(snapshot, namespace)[0]?.kind ?? 'Pod');
}

export function callerOf({ object, proxy, namespace, labels, template }: MeshPod): Caller {
  const annotations = template.field.at('metadata', 'annotations').textMap();
  const unmodelled = Object.keys(annotations).find(
    (name) =>
      /^traffic\.sidecar\.istio\.io\/.*(Outbound|Interfaces)/.test(name) ||
      (name === 'proxy.istio.io/config' && annotations[name]?.includes('DNS_CAPTURE')),
  );
  return { object: refOf(object), proxy, namespace, labels, unmodelled };
}
