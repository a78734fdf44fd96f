// Follows destinationRule and mergeDestinationRule:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/push_context.go
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/destination_rule.go#L46
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { canonicalJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, type Labels, namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { patternsCovering, qualifyHost } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../dns/cluster-domain.ts';
import { meshConfigOf } from './config.ts';
import { oldestFirst, type Viewpoint } from './visibility.ts';

/** The DestinationRules that one proxy uses for one host, merged. */
export interface AppliedRules {
  readonly objects: readonly KubeObject[];
  readonly subsets: readonly Field[];
  readonly trafficPolicy: Field | undefined;
  /** Set where Istio merges them with others in a way that is not modelled. */
  readonly unknown?: string | undefined;
}

export function hostOfDestinationRule(rule: KubeObject): string {
  return qualifyHost(Field.of(rule, 'spec', 'host').text() ?? '', namespaceOf(rule));
}

const rulesByHost = derive((snapshot) =>
  groupBy(oldestFirst(snapshot.list(Kind.DestinationRule)), (rule) =>
    inUsualDomain(snapshot, hostOfDestinationRule(rule)),
  ),
);

/** Those of any namespace: the most specific host first, then the oldest. */
export const destinationRulesFor = derive((snapshot, host: string): readonly KubeObject[] =>
  patternsCovering(inUsualDomain(snapshot, host)).flatMap((pattern) => rulesByHost(snapshot).get(pattern) ?? []),
);

/** With no viewpoint, as for a proxy that is not in view, any rule for the host may be the one. */
export function appliedRules(
  snapshot: Snapshot,
  viewpoint: Viewpoint | undefined,
  host: string,
  hostNamespace: string,
): AppliedRules {
  const all = destinationRulesFor(snapshot, host);
  if (!viewpoint || all.length === 0) return merged(all);
  const { rootNamespace, defaultExportTo } = meshConfigOf(snapshot);
  const isPrivate = (rule: KubeObject): boolean => {
    const exports = exportsOfRule(rule);
    if (hasSelector(rule)) return true;
    return exports.length > 0 ? exports.join() === namespaceOf(rule) : defaultExportTo.destinationRule.includes('.');
  };
  const isSeen = (rule: KubeObject): boolean =>
    exportsOfRule(rule).length === 0 || exportsOfRule(rule).some((it) => it === '*' || it === viewpoint.namespace);
  const within = (namespace: string): KubeObject[] => all.filter((rule) => namespaceOf(rule) === namespace);
  const own = within(viewpoint.namespace).filter(
    (it) => isSeen(it) && (viewpoint.namespace !== rootNamespace || isPrivate(it)),
  );
  const places = [
    withBestHost(snapshot, own),
    ...[hostNamespace, rootNamespace].map((it) =>
      withBestHost(
        snapshot,
        within(it).filter((rule) => !isPrivate(rule)),
      ).filter(isSeen),
    ),
  ];
  return groupFor(viewpoint, places.find((rules) => rules.length > 0) ?? []);
}

export function subsetNamed({ subsets }: AppliedRules, name: string): Field | undefined {
  return subsets.find((subset) => subset.at('name').text() === name);
}

function withBestHost(snapshot: Snapshot, rules: readonly KubeObject[]): KubeObject[] {
  const hostOf = (rule: KubeObject): string => inUsualDomain(snapshot, hostOfDestinationRule(rule));
  return rules.filter((rule) => hostOf(rule) === hostOf(rules[0] as KubeObject));
}

/** The oldest group whose selector fits, else the newest with none. */
function groupFor({ labels }: Viewpoint, rules: readonly KubeObject[]): AppliedRules {
  const groups = [...groupBy(rules, (rule) => canonicalJson([exportsOfRule(rule), selectorOf(rule)])).values()];
  const leaders = groups.map(([first]) => first as KubeObject);
  const chosen =
    leaders.find((rule) => hasSelector(rule) && selects(selectorOfLabels(selectorOf(rule)), labels)) ??
    leaders.findLast((rule) => !hasSelector(rule));
  const [one, other] =
    leaders.flatMap((a) => leaders.filter((b) => a !== b && mergesInPart(a, b)).map((b) => [a, b]))[0] ?? [];
  const unknown =
    one && other && `Istio merges ${describeObject(one)} and ${describeObject(other)} in part, which is not modelled.`;
  return { ...merged(groups.find(([first]) => first === chosen) ?? []), unknown };
}

function mergesInPart(a: KubeObject, b: KubeObject): boolean {
  const [ofA, ofB] = [exportsOfRule(a), exportsOfRule(b)];
  if (hasSelector(b)) return false;
  return hasSelector(a) ? ofB.includes(namespaceOf(b)) : ofB.length > 0 && ofB.every((it) => ofA.includes(it));
}

function merged(objects: readonly KubeObject[]): AppliedRules {
  const subsets = objects.flatMap((rule) => Field.of(rule, 'spec', 'subsets').items());
  return {
    objects,
    subsets: uniqueBy(subsets, (subset) => subset.at('name').text()),
    trafficPolicy: objects.map((rule) => Field.of(rule, 'spec', 'trafficPolicy')).find(({ exists }) => exists),
  };
}

/** As written: here, no list is not the same as `*`. */
export function exportsOfRule(rule: KubeObject): string[] {
  return sortedUnique(
    Field.of(rule, 'spec', 'exportTo')
      .texts()
      .map((it) => (it === '.' ? namespaceOf(rule) : it)),
  );
}

function selectorOf(rule: KubeObject): Labels {
  return Field.of(rule, 'spec', 'workloadSelector', 'matchLabels').textMap();
}

function hasSelector(rule: KubeObject): boolean {
  return Field.of(rule, 'spec', 'workloadSelector').exists;
}
