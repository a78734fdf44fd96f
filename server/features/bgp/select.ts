import { groupBy, perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { isRecord, type KubeObject, type Labels } from '../../../common/object.ts';
import { labelValue, type ReadSelector, readLabelSelector, type Selector, selects } from '../../model/kube/selector.ts';

/** Nodes that the same configurations select. */
export interface Selection {
  readonly configurations: readonly KubeObject[];
  readonly nodes: readonly KubeObject[];
}

export const nodeSelectorOf = perObject((configuration: KubeObject): ReadSelector => {
  const field = Field.of(configuration, 'spec', 'nodeSelector');
  const [labels, expressions] = [field.at('matchLabels'), field.at('matchExpressions')];
  const notMap = [field, labels].find((part) => part.exists && !isRecord(part.value));
  if (notMap) return { fault: `${notMap.path.at(-1)} must be a map`, field: notMap };
  if (expressions.exists && !Array.isArray(expressions.value)) {
    return { fault: 'matchExpressions must be a list', field: expressions };
  }
  return readLabelSelector(field);
});

interface Candidate {
  readonly position: number;
  readonly configuration: KubeObject;
  readonly selector: Selector;
}

/** Keeps the order of both lists. A configuration whose selector cannot be read selects nothing here. */
export function selectNodes(configurations: readonly KubeObject[], nodes: readonly KubeObject[]): Selection[] {
  const candidates = configurations.flatMap((configuration, position): Candidate[] => {
    const read = nodeSelectorOf(configuration);
    return 'selector' in read ? [{ position, configuration, selector: read.selector }] : [];
  });
  const keys = [...new Set(candidates.flatMap(({ selector }) => selector.map(({ key }) => key)))];
  const selecting = indexSelectors(candidates, keys);
  const byLabels = new Map<string, KubeObject[]>();
  const selections = new Map<string, { configurations: KubeObject[]; nodes: KubeObject[] }>();

  function groupFor(labels: Labels | undefined): KubeObject[] {
    const chosen = selecting(labels);
    const id = chosen.map(({ position }) => position).join();
    const selection = selections.get(id) ?? { configurations: chosen.map((one) => one.configuration), nodes: [] };
    selections.set(id, selection);
    return selection.nodes;
  }

  for (const node of nodes) {
    // Nodes that agree on every label that a selector mentions are matched once.
    const signature = JSON.stringify(keys.map((key) => labelValue(node.metadata.labels, key)));
    const group = byLabels.get(signature) ?? groupFor(node.metadata.labels);
    byLabels.set(signature, group);
    group.push(node);
  }
  return [...selections.values()];
}

/** MetalLB and OVN-Kubernetes write one configuration for each node, so trying all on all would be quadratic. */
function indexSelectors(
  candidates: readonly Candidate[],
  keys: readonly string[],
): (labels: Labels | undefined) => Candidate[] {
  const entries = candidates.flatMap((candidate) => {
    const required = candidate.selector.find(({ operator }) => operator === 'In');
    const labels = required ? [...new Set(required.values)].map((value) => `${required.key}=${value}`) : [''];
    return labels.map((label) => ({ label, candidate }));
  });
  const index = groupBy(entries, ({ label }) => label);
  return (labels) =>
    ['', ...keys.filter((key) => labelValue(labels, key) !== undefined).map((key) => `${key}=${labels?.[key]}`)]
      .flatMap((label) => index.get(label) ?? [])
      .map(({ candidate }) => candidate)
      .filter(({ selector }) => selects(selector, labels))
      .sort((a, b) => a.position - b.position);
}
