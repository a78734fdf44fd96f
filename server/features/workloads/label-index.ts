import { concatenated, perObject } from '../../../common/collections.ts';
import type { KubeObject, Labels } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Requirement, type Selector, selects } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

const NO_VALUES: ReadonlyMap<string, readonly number[]> = new Map();

/** Finds items by their labels without testing every one. Answers keep the order of the items. */
export class LabelIndex<Item> {
  readonly items: readonly Item[];
  /** The labels are stored instead of `labelsOf`, whose closure could keep a whole Snapshot in memory. */
  readonly #labels: readonly (Labels | undefined)[];
  readonly #positions = new Map<string, Map<string, number[]>>();

  constructor(items: readonly Item[], labelsOf: (item: Item) => Labels | undefined) {
    this.items = items;
    this.#labels = items.map(labelsOf);
    for (const [position, labels] of this.#labels.entries()) {
      for (const [key, value] of Object.entries(labels ?? {})) {
        const byValue = this.#positions.get(key) ?? new Map<string, number[]>();
        this.#positions.set(key, byValue);
        const positions = byValue.get(value);
        if (positions) positions.push(position);
        else byValue.set(value, [position]);
      }
    }
  }

  select(selector: Selector): Item[] {
    const [narrowest] = selector
      .filter(({ operator }) => operator === 'In')
      .map((requirement) => this.#positionsIn(requirement))
      .sort((a, b) => a.length - b.length);
    return (narrowest ?? [...this.items.keys()])
      .filter((position) => selects(selector, this.#labels[position]))
      .map((position) => this.items[position] as Item);
  }

  keys(): string[] {
    return [...this.#positions.keys()];
  }

  valuesOf(key: string): string[] {
    return [...(this.#positions.get(key) ?? NO_VALUES).keys()];
  }

  #positionsIn({ key, values }: Requirement): readonly number[] {
    const byValue = this.#positions.get(key) ?? NO_VALUES;
    const lists = [...new Set(values)].map((value) => byValue.get(value) ?? []);
    return lists.length === 1 ? (lists[0] ?? []) : lists.flat().sort((a, b) => a - b);
  }
}

// A Snapshot hands out the same list until a pod of that namespace changes.
const indexOfList = perObject((pods: readonly KubeObject[]) => new LabelIndex(pods, (pod) => pod.metadata.labels));

export function podIndexIn(snapshot: Snapshot, namespace: string): LabelIndex<KubeObject> {
  return indexOfList(snapshot.list(Kind.Pod, namespace));
}

/** What `kubectl get pods -l` answers. With no namespace, in all of them. */
export function selectPods(snapshot: Snapshot, namespace: string | undefined, selector: Selector): KubeObject[] {
  const namespaces = namespace === undefined ? snapshot.namespacesWith(Kind.Pod) : [namespace];
  return concatenated(namespaces.map((each) => podIndexIn(snapshot, each).select(selector)));
}
