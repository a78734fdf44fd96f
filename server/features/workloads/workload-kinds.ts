import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { isNamedKind, Kind } from '../../model/kube/kinds.ts';
import { type ReadSelector, readLabelMap, readLabelSelector } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podTemplateOf } from './templates.ts';

/** Kinds that are workloads whatever their objects hold. Any other kind is one by its shape. */
export const WORKLOAD_KINDS: readonly KindId[] = [
  Kind.Deployment,
  Kind.StatefulSet,
  Kind.DaemonSet,
  Kind.CronJob,
  Kind.Job,
  Kind.ReplicaSet,
  Kind.ReplicationController,
  Kind.ArgoRollout,
  Kind.CloneSet,
  Kind.KruiseStatefulSet,
  Kind.KruiseDaemonSet,
];

export const isWorkload = perObject((object: KubeObject): boolean => {
  const kind = kindIdOf(object);
  if (isNamedKind(kind)) return WORKLOAD_KINDS.includes(kind);
  return Field.of(object, 'spec', 'selector').exists && podTemplateOf(object) !== undefined;
});

/** The kinds that have workloads in this Snapshot. */
export const workloadKindsIn = derive((snapshot: Snapshot): KindId[] =>
  snapshot
    .kinds()
    .filter((kind) => (isNamedKind(kind) ? WORKLOAD_KINDS.includes(kind) : snapshot.list(kind).some(isWorkload))),
);

export function isBatchWorkload(workload: KubeObject): boolean {
  return workload.kind === 'Job' || workload.kind.endsWith('CronJob');
}

export function selectorFieldOf(workload: KubeObject): Field {
  const isCronJob = kindIdOf(workload) === Kind.CronJob;
  return Field.of(workload, 'spec', ...(isCronJob ? ['jobTemplate', 'spec'] : []), 'selector');
}

/** Nothing where a workload has no selector, as a Job need not. */
export const workloadSelectorOf = perObject((workload: KubeObject): ReadSelector | undefined => {
  const field = selectorFieldOf(workload);
  const entries = field.entries();
  if (entries.length === 0) return undefined;
  // A ReplicationController takes a plain map, and so do some custom kinds.
  const isPlainMap =
    kindIdOf(workload) === Kind.ReplicationController ||
    (!isNamedKind(kindIdOf(workload)) && entries.every(([, value]) => value.text() !== undefined));
  const read = isPlainMap ? readLabelMap(field) : readLabelSelector(field);
  if ('fault' in read || read.selector.length > 0) return read;
  return isBatchWorkload(workload)
    ? undefined
    : { fault: 'it needs labels under matchLabels, or matchExpressions', field };
});

/** How many pods are asked for. Nothing for kinds whose count follows nodes or a schedule. */
export function desiredReplicas(workload: KubeObject): number | undefined {
  if (workload.kind === 'DaemonSet') return Field.of(workload, 'status', 'desiredNumberScheduled').number();
  return isBatchWorkload(workload) ? undefined : (Field.of(workload, 'spec', 'replicas').number() ?? 1);
}
