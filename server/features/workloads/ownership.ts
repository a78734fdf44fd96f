import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { controllerOf, type KubeObject, kindIdOf, namespaceOf, type OwnerReference } from '../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type PodTemplate, podTemplateOf } from './templates.ts';
import { isWorkload, workloadKindsIn } from './workload-kinds.ts';

/** The object with an owner reference's kind and name, whatever its uid. Owners may be cluster-scoped. */
export function namesakeOf(snapshot: Snapshot, child: KubeObject, owner: OwnerReference): KubeObject | undefined {
  const kind = kindIdOf(owner);
  return snapshot.get(kind, child.metadata.namespace, owner.name) ?? snapshot.get(kind, undefined, owner.name);
}

/** An owner that was deleted and made again is another object. Manifests carry no uid, so there the name decides. */
export function isOwner(candidate: KubeObject, owner: OwnerReference): boolean {
  return !owner.uid || !candidate.metadata.uid || owner.uid === candidate.metadata.uid;
}

export function findController(snapshot: Snapshot, object: KubeObject): KubeObject | undefined {
  const owner = controllerOf(object);
  const namesake = owner && namesakeOf(snapshot, object, owner);
  return namesake && isOwner(namesake, owner) ? namesake : undefined;
}

interface WorkloadTree {
  readonly topLevel: readonly KubeObject[];
  /** Every workload of the namespace, and the top-level one at or above it. */
  readonly topOf: ReadonlyMap<KubeObject, KubeObject>;
}

const workloadTreeIn = derive((snapshot: Snapshot, namespace: string): WorkloadTree => {
  const workloads = workloadKindsIn(snapshot).flatMap((kind) => snapshot.list(kind, namespace).filter(isWorkload));
  const topOf = new Map<KubeObject, KubeObject>();
  for (const workload of workloads) {
    const chain = new Set<KubeObject>();
    let next: KubeObject | undefined = workload;
    for (; next && isWorkload(next) && !topOf.has(next) && !chain.has(next); next = findController(snapshot, next)) {
      chain.add(next);
    }
    const below = [...chain];
    // Workloads that own each other in a ring have no top. Each stands for itself, so that none is hidden.
    if (next && chain.has(next)) for (const member of below.splice(below.indexOf(next))) topOf.set(member, member);
    const top = (next && topOf.get(next)) ?? below.at(-1) ?? workload;
    for (const member of below) topOf.set(member, top);
  }
  const topLevel = workloads.filter((workload) => topOf.get(workload) === workload);
  return { topLevel: topLevel.sort((a, b) => byBytes(a.metadata.name, b.metadata.name)), topOf };
});

/** The workloads of a namespace whose controller is not another workload, by name. */
export function topLevelWorkloads(snapshot: Snapshot, namespace: string): readonly KubeObject[] {
  return workloadTreeIn(snapshot, namespace).topLevel;
}

/** Every workload of a namespace, ReplicaSets and Jobs included. */
export function allWorkloads(snapshot: Snapshot, namespace: string): KubeObject[] {
  return [...workloadTreeIn(snapshot, namespace).topOf.keys()];
}

export const namespacesWithWorkloads = derive((snapshot: Snapshot): string[] =>
  sortedUnique(workloadKindsIn(snapshot).flatMap((kind) => snapshot.namespacesWith(kind))),
);

/** The top-level workload of a pod or of a workload, which may be that workload itself. */
export function topLevelWorkloadOf(snapshot: Snapshot, object: KubeObject): KubeObject | undefined {
  const workload = isWorkload(object) ? object : findController(snapshot, object);
  return workload && workloadTreeIn(snapshot, namespaceOf(object)).topOf.get(workload);
}

/** The top-level workload of each pod of a namespace that has one. */
export const workloadByPodIn = derive((snapshot: Snapshot, namespace: string): ReadonlyMap<KubeObject, KubeObject> => {
  const { topOf } = workloadTreeIn(snapshot, namespace);
  const byName = groupBy(topOf.keys(), (workload) => workload.metadata.name);
  const workloads = new Map<KubeObject, KubeObject>();
  for (const pod of snapshot.list(Kind.Pod, namespace)) {
    const owner = controllerOf(pod);
    const controller =
      owner && byName.get(owner.name)?.find((named) => kindIdOf(named) === kindIdOf(owner) && isOwner(named, owner));
    const top = controller && topOf.get(controller);
    if (top) workloads.set(pod, top);
  }
  return workloads;
});

const podsByWorkloadIn = derive((snapshot: Snapshot, namespace: string) => {
  const workloadByPod = workloadByPodIn(snapshot, namespace);
  return groupBy(workloadByPod.keys(), (pod) => workloadByPod.get(pod));
});

/** The pods that a workload owns, directly or through the workloads below it, in any phase. */
export function podsOfWorkload(snapshot: Snapshot, workload: KubeObject): readonly KubeObject[] {
  const top = topLevelWorkloadOf(snapshot, workload);
  const pods = (top && podsByWorkloadIn(snapshot, namespaceOf(workload)).get(top)) ?? [];
  return top === workload ? pods : pods.filter((pod) => controllersAbove(snapshot, pod).includes(workload));
}

/** An object's controller, that one's controller and so on. In a ring, the list ends before it would repeat. */
export function controllersAbove(snapshot: Snapshot, object: KubeObject): KubeObject[] {
  const chain = new Set<KubeObject>();
  for (let next = findController(snapshot, object); next && !chain.has(next); next = findController(snapshot, next)) {
    chain.add(next);
  }
  return [...chain];
}

/** Like `podTemplateOf`, but follows an Argo Rollout's `workloadRef` to the Deployment that lends its template. */
export function templateOfWorkload(snapshot: Snapshot, workload: KubeObject): PodTemplate | undefined {
  const own = podTemplateOf(workload);
  const lender = Field.of(workload, 'spec', 'workloadRef', 'name').text();
  if (!lender || kindIdOf(workload) !== Kind.ArgoRollout) return own;
  const deployment = snapshot.get(Kind.Deployment, workload.metadata.namespace, lender);
  return deployment ? podTemplateOf(deployment) : own;
}
