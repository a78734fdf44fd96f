// Follows mergeDestinationRule:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/destination_rule.go#L46
import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { patternsCovering, qualifyHost } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import { oldestFirst } from '../../table/ranking.ts';
import { otherTraits, traitOf } from '../../table/traits.ts';

export function hostOfDestinationRule(rule: KubeObject): string {
  return qualifyHost(Field.of(rule, 'spec', 'host').text() ?? '', namespaceOf(rule));
}

const rulesByHost = derive((snapshot) =>
  groupBy(oldestFirst(snapshot.list(Kind.DestinationRule)), (rule) =>
    inUsualDomain(snapshot, hostOfDestinationRule(rule)),
  ),
);

/** The most specific host first, then the oldest. */
export const destinationRulesFor = derive((snapshot, host: string): readonly KubeObject[] =>
  patternsCovering(inUsualDomain(snapshot, host)).flatMap((pattern) => rulesByHost(snapshot).get(pattern) ?? []),
);

export function subsetsFor(snapshot: Snapshot, host: string): Field[] {
  return destinationRulesFor(snapshot, host).flatMap((rule) => Field.of(rule, 'spec', 'subsets').items());
}

/** What DestinationRules say of a backend, spelled out so that any change shows. */
export function destinationTraits(snapshot: Snapshot, host: string, subset: string | undefined): string[] {
  const policy = destinationRulesFor(snapshot, host)
    .map((rule) => Field.of(rule, 'spec', 'trafficPolicy'))
    .find(({ exists }) => exists);
  const definition = subset === undefined ? undefined : findSubset(snapshot, host, subset);
  return [
    ...(policy ? [traitOf('trafficPolicy', policy)] : []),
    ...(definition ? otherTraits(definition, ['name']).map((trait) => `subset ${trait}`) : []),
  ];
}

export function findSubset(snapshot: Snapshot, host: string, name: string): Field | undefined {
  return subsetsFor(snapshot, host).find((subset) => subset.at('name').text() === name);
}
