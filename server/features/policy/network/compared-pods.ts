// The pods that a plan compares: those that are there both before and after, under one name or two.

import { groupBy, lazy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { sameJson } from '../../../../common/json.ts';
import { kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Comparison } from '../../../model/effect.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import { changedObjects } from '../../../model/snapshot/changed-objects.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { namespacesWithParties, type PodParty, partiesIn, podParty, traitsOf } from '../../network-policy/parties.ts';
import { ALL_POLICY_KINDS, POLICY_KINDS } from '../../network-policy/policies.ts';
import { topLevelWorkloads } from '../../workloads/ownership.ts';
import { successorOf } from '../../workloads/successors.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { isWorkload } from '../../workloads/workload-kinds.ts';
import { partyOfSketch, sketchesFor } from './unseen.ts';

/** No namespace has this name. */
const EVERYWHERE = '*';

export interface ComparedPod {
  readonly before: PodParty;
  readonly after: PodParty;
  /** Its own labels, ports or namespace's labels differ. */
  readonly isChanged: boolean;
  /** It is not in view, and a policy guards it. */
  readonly isUnseenSubject: boolean;
}

export class ComparedPods {
  readonly #comparison: Comparison;
  readonly #known = new Map<string, readonly ComparedPod[]>();

  constructor(comparison: Comparison) {
    this.#comparison = comparison;
  }

  get namespaces(): readonly string[] {
    return sortedUnique([
      ...namespacesWithParties(this.#comparison.after),
      ...unseenOf(this.#comparison).map(({ after }) => after.namespace),
    ]);
  }

  in(namespace: string): readonly ComparedPod[] {
    const pods = this.#known.get(namespace) ?? podsIn(this.#comparison, namespace);
    this.#known.set(namespace, pods);
    return pods;
  }
}

/** Those in which a policy, a pod's labels or ports, or the Namespace's labels change, or a workload goes. 'all' for a tier. */
export function namespacesTouched({ before, after }: Comparison): readonly string[] | 'all' {
  const { gone, come } = changedObjects(before, after, [...new Set([...before.kinds(), ...after.kinds()])]);
  const touched = [...gone, ...come].flatMap((object) => {
    if (ALL_POLICY_KINDS.includes(kindIdOf(object))) return object.metadata.namespace ?? EVERYWHERE;
    const [was, is] = [before.find(refOf(object)), after.find(refOf(object))];
    if (kindIdOf(object) === Kind.Namespace)
      return sameJson(was?.metadata.labels ?? {}, is?.metadata.labels ?? {}) && was && is ? [] : object.metadata.name;
    if (kindIdOf(object) === Kind.Node)
      return sameJson(was?.metadata.labels ?? {}, is?.metadata.labels ?? {}) ? [] : EVERYWHERE;
    if (was && !is && isWorkload(was)) return namespaceOf(object);
    return was && is && traitsOf(podTemplateOf(was)) !== traitsOf(podTemplateOf(is)) ? namespaceOf(object) : [];
  });
  return touched.includes(EVERYWHERE) ? 'all' : sortedUnique(touched);
}

function podsIn(comparison: Comparison, namespace: string): ComparedPod[] {
  const inView = podsInView(comparison, namespace);
  const unseen = unseenOf(comparison).filter(({ after }) => after.namespace === namespace);
  return [...inView, ...unseen.filter((it) => it.isUnseenSubject || !inView.some((pod) => accountsFor(pod, it.after)))];
}

/** A selector that picks this pod on one side only means it, and no pods that are kept elsewhere. */
function accountsFor({ before, after }: ComparedPod, { labels }: PodParty): boolean {
  const hasLabels = (pod: PodParty): boolean =>
    Object.entries(labels.known).every(([key, value]) => labelValue(pod.labels.known, key) === value);
  return hasLabels(before) !== hasLabels(after);
}

/** Like is compared with like: where the draft replaces a workload or its pods, the two templates. */
function podsInView(comparison: Comparison, namespace: string): ComparedPod[] {
  const { before, after } = comparison;
  const [olds, news] = [partiesIn(before, namespace), partiesIn(after, namespace)];
  const predecessors = lazy(() => groupBy(topLevelWorkloads(before, namespace), (it) => successorOf(comparison, it)));
  return news.flatMap((now) => {
    const same = olds.find(({ key }) => key === now.key);
    if (same) return compared(same, now, false);
    const stored = now.template && before.find(refOf(now.template.field.object));
    const earlier = stored ? [stored] : ((now.owner && predecessors().get(now.owner)) ?? []);
    return earlier.flatMap((it) => podParty(before, it) ?? []).map((old) => compared(old, now, false));
  });
}

const allSketches = derive((snapshot) =>
  sortedUnique(POLICY_KINDS.flatMap((kind) => snapshot.namespacesWith(kind))).flatMap((it) =>
    sketchesFor(snapshot, it),
  ),
);

const unseenOf = perObject(({ before, after }: Comparison): readonly ComparedPod[] => {
  const sketches = [before, after].flatMap((side) => allSketches(side));
  const subjectsFirst = sketches.toSorted((a, b) => Number(b.isSubject) - Number(a.isSubject));
  return uniqueBy(subjectsFirst, ({ namespace, labels }) => JSON.stringify([namespace, labels])).map((sketch) =>
    compared(partyOfSketch(before, sketch), partyOfSketch(after, sketch), sketch.isSubject),
  );
});

function compared(before: PodParty, after: PodParty, isUnseenSubject: boolean): ComparedPod {
  const isChanged =
    before !== after &&
    (traitsOf(before.template) !== traitsOf(after.template) ||
      !sameJson(before.namespaceLabels, after.namespaceLabels));
  return { before, after, isChanged, isUnseenSubject };
}
