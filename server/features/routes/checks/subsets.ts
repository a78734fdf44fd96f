import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { counted } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { serviceNamedBy } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatSelector, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hostOfDestinationRule } from '../../mesh/destination-rules.ts';
import { podsOfService } from '../../workloads/services.ts';
import { report } from '../catalogue.ts';

/** Each subset has some of its Service's pods. It is the only route check that a pod's change can affect. */
export function checkSubsets(snapshot: Snapshot): Finding[] {
  return snapshot.namespacesWith(Kind.DestinationRule).flatMap((namespace) => emptySubsetsIn(snapshot, namespace));
}

const emptySubsetsIn = derive((snapshot, namespace: string): readonly Finding[] =>
  snapshot.list(Kind.DestinationRule, namespace).flatMap((rule) => emptySubsetsOf(snapshot, rule)),
);

function emptySubsetsOf(snapshot: Snapshot, rule: KubeObject): Finding[] {
  const subsets = Field.of(rule, 'spec', 'subsets').items();
  const name = subsets.length > 0 ? serviceNamedBy(hostOfDestinationRule(rule)) : undefined;
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  const pods = service ? podsOfService(snapshot, service) : [];
  if (!service || pods.length === 0) return [];
  return subsets.flatMap((subset) => {
    const selector = selectorOfLabels(subset.at('labels').textMap());
    if (pods.some(({ metadata }) => selects(selector, metadata.labels))) return [];
    const subject = subset.at('name').text() ?? '';
    const message = `The subset ${subject} of ${describeObject(rule)} asks for \`${formatSelector(selector)}\`, but ${describeObject(service)} has ${counted(pods.length, 'pod')} and none with those labels.`;
    return [
      report('route/subset-selects-no-pods', subset, {
        subject,
        message,
        related: [Field.of(service, 'spec', 'selector')],
      }),
    ];
  });
}
