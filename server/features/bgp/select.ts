import { groupBy, perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { isRecord, type KubeObject, type Labels } from '../../../common/object.ts';
import { labelValue, type ReadSelector, readLabelSelector, type Selector, selects } from '../../model/kube/selector.ts';
import { likenessOf } from './prediction.ts';

/** Nodes that the same configurations select, or ones that MetalLB writes alike for each of them. */
export interface Selection {
  readonly nodes: readonly KubeObject[];
  /** For each of `nodes`, those that select it. */
  readonly selecting: readonly (readonly KubeObject[])[];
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

interface Match {
  readonly chosen: readonly KubeObject[];
  readonly selection: { nodes: KubeObject[]; selecting: (readonly KubeObject[])[] };
}

/** Keeps the order of both lists. A configuration whose selector cannot be read selects nothing here. */
export function selectNodes(configurations: readonly KubeObject[], nodes: readonly KubeObject[]): Selection[] {
  const candidates = configurations.flatMap((configuration, position): Candidate[] => {
    const read = nodeSelectorOf(configuration);
    return 'selector' in read ? [{ position, configuration, selector: read.selector }] : [];
  });
  const keys = [...new Set(candidates.flatMap(({ selector }) => selector.map(({ key }) => key)))];
  const selecting = indexSelectors(candidates, keys);
  const positions = new Map(candidates.map(({ configuration, position }) => [likenessOf(configuration), position]));
  const byLabels = new Map<string, Match>();
  const selections = new Map<string, Match['selection']>();

  function matchOf(labels: Labels | undefined): Match {
    const chosen = selecting(labels).map(({ configuration }) => configuration);
    const id = chosen.map((configuration) => positions.get(likenessOf(configuration))).join();
    const selection = selections.get(id) ?? { nodes: [], selecting: [] };
    selections.set(id, selection);
    return { chosen, selection };
  }

  for (const node of nodes) {
    // Nodes that agree on every label that a selector mentions are matched once.
    const signature = JSON.stringify(keys.map((key) => labelValue(node.metadata.labels, key)));
    const match = byLabels.get(signature) ?? matchOf(node.metadata.labels);
    byLabels.set(signature, match);
    match.selection.nodes.push(node);
    match.selection.selecting.push(match.chosen);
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
