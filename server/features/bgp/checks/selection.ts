import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { type Finding, identityOf } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import {
  formatRequirement,
  formatSelector,
  labelValue,
  type Selector,
  satisfies,
} from '../../../model/kube/selector.ts';
import { isComplete } from '../../../model/snapshot/coverage.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { daemonOf } from '../daemon.ts';
import { faultsOf } from '../faults.ts';
import { configurationsOf, outcomeOf, selectingConfigurations } from '../groups.ts';
import { isConflict } from '../merge/agree.ts';
import { isPredicted } from '../prediction.ts';
import { nodeSelectorOf } from '../select.ts';

export function checkNamespaces(snapshot: Snapshot): Finding[] {
  const { namespace, daemonSet } = daemonOf(snapshot);
  if (!daemonSet) return [];
  return snapshot
    .list(Kind.FrrConfiguration)
    .filter((object) => object.metadata.namespace !== namespace && !isPredicted(object))
    .map((object) =>
      report('bgp/ignored-namespace', Field.of(object, 'metadata', 'namespace'), {
        message: `This configuration is in ${object.metadata.namespace}, but frr-k8s reads only ${namespace}, so it has no effect. Move it there.`,
        related: [Field.of(daemonSet)],
      }),
    );
}

function withSelectors(objects: readonly KubeObject[]): { object: KubeObject; selector: Selector }[] {
  return objects.flatMap((object) => {
    const read = nodeSelectorOf(object);
    return 'selector' in read ? [{ object, selector: read.selector }] : [];
  });
}

function unselected(snapshot: Snapshot): { object: KubeObject; selector: Selector }[] {
  const selected = selectingConfigurations(snapshot);
  return withSelectors(configurationsOf(snapshot).filter((object) => !selected.has(object) && !isPredicted(object)));
}

export const checkNodesSelected = derive((snapshot: Snapshot): readonly Finding[] => {
  if (!isComplete(snapshot.coverage(Kind.Node))) return [];
  return unselected(snapshot).map(({ object, selector }) =>
    report('bgp/selects-no-node', Field.of(object, 'spec', 'nodeSelector'), {
      message: `This configuration selects no node. ${whyNoNode(selector, snapshot.list(Kind.Node))}`,
    }),
  );
});

function whyNoNode(selector: Selector, nodes: readonly KubeObject[]): string {
  if (nodes.length === 0) return 'There are no Node objects here to match it against.';
  const unmet = selector.find((requirement) => !nodes.some(({ metadata }) => satisfies(metadata.labels, requirement)));
  if (!unmet) return `None has all of ${formatSelector(selector)}.`;
  const values = new Set(nodes.flatMap(({ metadata }) => labelValue(metadata.labels, unmet.key) ?? []));
  const hint =
    values.size > 0
      ? didYouMean(unmet.values[0] ?? '', values)
      : didYouMean(unmet.key, new Set(nodes.flatMap(({ metadata }) => Object.keys(metadata.labels ?? {}))));
  return `None has ${formatRequirement(unmet)}.${hint}`;
}

/** For a configuration that selects no node yet, finds conflicts with those that would select any node that it does. */
export const checkFutureNodes = derive((snapshot: Snapshot): readonly Finding[] => {
  const dormant = unselected(snapshot);
  if (dormant.length === 0) return [];
  const all = withSelectors(configurationsOf(snapshot)).map(({ object, selector }) => ({
    object,
    terms: selector.map(formatRequirement),
  }));
  const conflicts = dormant.flatMap(({ selector }) => {
    const given = new Set(selector.map(formatRequirement));
    const companions = all.filter(({ terms }) => terms.every((term) => given.has(term))).map(({ object }) => object);
    const nodes = selector.length > 0 ? `any node with ${formatSelector(selector)}` : 'every node';
    return outcomeOf(snapshot, companions)
      .merged.faults.filter(isConflict)
      .map((conflict) => ({ conflict, nodes }));
  });
  return uniqueBy(conflicts, ({ conflict }) => identityOf(conflict))
    .filter(({ conflict }) => !faultsOf(snapshot).has(identityOf(conflict)))
    .map(({ conflict, nodes }) =>
      report('bgp/conflict-on-future-nodes', conflict.origin, {
        ...conflict,
        message: `${conflict.message} This will fail ${nodes}.`,
      }),
    );
});
