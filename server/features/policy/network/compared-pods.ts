// The pods that a plan compares: those that are there both before and after.

import { perObject, uniqueBy } from '../../../../common/collections.ts';
import { sameJson } from '../../../../common/json.ts';
import { type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Comparison } from '../../../model/effect.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { changedObjects } from '../../../model/snapshot/changed-objects.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { namespacesWithParties, type PodParty, partiesIn, podParty, traitsOf } from '../../network-policy/parties.ts';
import { ALL_POLICY_KINDS, POLICY_KINDS } from '../../network-policy/policies.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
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
    const pods = this.#known.get(namespace) ?? [
      ...podsInView(this.#comparison, namespace),
      ...unseenOf(this.#comparison).filter(({ after }) => after.namespace === namespace),
    ];
    this.#known.set(namespace, pods);
    return pods;
  }
}

/** Those in which a policy, a pod's labels or ports, or the Namespace's labels change. 'all' where a tier does. */
export function namespacesTouched({ before, after }: Comparison): readonly string[] | 'all' {
  const { gone, come } = changedObjects(before, after, [...new Set([...before.kinds(), ...after.kinds()])]);
  const touched = [...gone, ...come].flatMap((object) => {
    if (ALL_POLICY_KINDS.includes(kindIdOf(object))) return object.metadata.namespace ?? EVERYWHERE;
    const [was, is] = [before.find(refOf(object)), after.find(refOf(object))];
    if (kindIdOf(object) === Kind.Namespace)
      return sameJson(was?.metadata.labels ?? {}, is?.metadata.labels ?? {}) && was && is ? [] : object.metadata.name;
    if (kindIdOf(object) === Kind.Node)
      return sameJson(was?.metadata.labels ?? {}, is?.metadata.labels ?? {}) ? [] : EVERYWHERE;
    return was && is && traitsOf(podTemplateOf(was)) !== traitsOf(podTemplateOf(is)) ? namespaceOf(object) : [];
  });
  return touched.includes(EVERYWHERE) ? 'all' : sortedUnique(touched);
}

/** Like is compared with like: where the draft replaces a workload's pods, its two templates. */
function podsInView({ before, after }: Comparison, namespace: string): ComparedPod[] {
  const [olds, news] = [partiesIn(before, namespace), partiesIn(after, namespace)];
  return news.flatMap((now) => {
    const stored = (): KubeObject | undefined => now.template && before.find(refOf(now.template.field.object));
    const old = olds.find(({ key }) => key === now.key) ?? (stored() && podParty(before, stored() as KubeObject));
    return old ? compared(old, now, false) : [];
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
