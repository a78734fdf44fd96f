import type { KubeObject, Labels } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Selector } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { LabelIndex } from '../label-index.ts';
import { namespacesWithWorkloads, podsOfWorkload, workloadByPodIn } from '../ownership.ts';
import { selectTemplates, templateIndexIn } from '../services.ts';

/** What a selector may be aimed at: a pod, or the template of a workload that has no pods to speak for it. */
export interface Candidate {
  readonly labels: Labels;
  readonly pod: KubeObject | undefined;
  readonly workload: KubeObject | undefined;
}

const candidatesIn = derive((snapshot: Snapshot, namespace: string): LabelIndex<Candidate> => {
  const workloadByPod = workloadByPodIn(snapshot, namespace);
  const pods = snapshot
    .list(Kind.Pod, namespace)
    .map((pod) => ({ labels: pod.metadata.labels ?? {}, pod, workload: workloadByPod.get(pod) }));
  const podless = templateIndexIn(snapshot, namespace).items.filter(({ workload }) => hasNoPods(snapshot, workload));
  const templates = podless.map(({ workload, template }) => ({ labels: template.labels, pod: undefined, workload }));
  return new LabelIndex<Candidate>([...pods, ...templates], ({ labels }) => labels);
});

/** With no namespace, in all of them. */
export function candidateIndexes(snapshot: Snapshot, namespace: string | undefined): LabelIndex<Candidate>[] {
  const namespaces =
    namespace === undefined
      ? sortedUnique([...snapshot.namespacesWith(Kind.Pod), ...namespacesWithWorkloads(snapshot)])
      : [namespace];
  return namespaces.map((each) => candidatesIn(snapshot, each));
}

export function selectCandidates(snapshot: Snapshot, namespace: string | undefined, selector: Selector): Candidate[] {
  return candidateIndexes(snapshot, namespace).flatMap((index) => index.select(selector));
}

/** The workloads that have no pods, and whose templates match. */
export function selectPodless(snapshot: Snapshot, namespace: string | undefined, selector: Selector): KubeObject[] {
  return (namespace === undefined ? namespacesWithWorkloads(snapshot) : [namespace])
    .flatMap((each) => selectTemplates(snapshot, each, selector))
    .map(({ workload }) => workload)
    .filter((workload) => hasNoPods(snapshot, workload));
}

function hasNoPods(snapshot: Snapshot, workload: KubeObject): boolean {
  return podsOfWorkload(snapshot, workload).length === 0;
}
