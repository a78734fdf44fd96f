import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import { placeOf } from '../../../model/checks.ts';
import type { Finding } from '../../../model/findings.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { formatLabels } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { appliedRules, subsetNamed } from '../../mesh/destination-rules.ts';
import { podsOfService, reachOf } from '../../workloads/services.ts';
import { report } from '../catalogue.ts';
import { rulesOf } from '../lookup/route-objects.ts';
import { backingOf } from '../table/backing.ts';
import { serviceBehind } from '../table/targets.ts';
import type { Rule } from '../table/types.ts';
import { nameOfRule } from '../wording.ts';
import { callersOfRule, describeRequestsOf } from './rule-callers.ts';

/** Each subset that a namespace's routes send requests to has some of its Service's pods, or a template for them. */
export function checkSubsets(snapshot: Snapshot, namespace: string): Finding[] {
  const findings = snapshot
    .list(Kind.VirtualService, namespace)
    .flatMap(rulesOf)
    .flatMap((rule) =>
      (rule.action.type === 'forward' ? rule.action.destinations : []).flatMap(({ target, subset, weight }) => {
        const name = subset && weight > 0 ? serviceBehind(target) : undefined;
        const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
        return service && subset ? checkSubset(snapshot, rule, service, subset) : [];
      }),
    );
  return uniqueBy(findings, placeOf);
}

function checkSubset(snapshot: Snapshot, rule: Rule, service: KubeObject, name: string): Finding[] {
  return callersOfRule(snapshot, rule).flatMap(({ viewpoint }) => {
    const subset = subsetNamed(appliedRules(snapshot, viewpoint, hostOfService(service), namespaceOf(service)), name);
    const { state, podless } = backingOf(snapshot, service, name, viewpoint);
    if (!subset || state !== 'EMPTY' || podless.length > 0) return [];
    const labels = formatLabels(subset.at('labels').textMap());
    const hasOthers = reachOf(snapshot, service).length + podsOfService(snapshot, service).length > 0;
    if (!hasOthers || hasPlaceholder(labels)) return [];
    return report('route/subset-selects-no-pods', subset, {
      subject: name,
      message: `The subset ${name} of ${describeObject(subset.object)} asks for \`${labels}\`, which no pod of ${describeObject(service)} has. ${capitalised(nameOfRule(snapshot, rule))} sends ${describeRequestsOf(snapshot, rule)} there.`,
      related: [Field.of(service, 'spec', 'selector'), rule.origin],
    });
  });
}
