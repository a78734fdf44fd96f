import { Field } from '../../../../../../common/field.ts';
import { type KubeObject, namespacedName } from '../../../../../../common/object.ts';
import type { Finding } from '../../../../../model/findings.ts';
import { hostsOf } from '../../../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { report } from '../../../catalogue.ts';
import { describeMatch } from '../../../table/conditions.ts';
import { nameOf } from '../../../wording.ts';
import { type Delegate, delegateNamedBy, findDelegate, mergeMatches } from '../delegates.ts';
import { readMatches } from '../matches.ts';

/** Each delegate can be used, and its rules fit inside the rule that names it. */
export function checkDelegates(snapshot: Snapshot, route: KubeObject): Finding[] {
  const rules = Field.of(route, 'spec', 'http').items();
  return rules.flatMap((rule) => {
    const named = delegateNamedBy(rule);
    if (!named) return [];
    const delegate: Delegate =
      hostsOf(route).length > 0
        ? findDelegate(snapshot, route, named)
        : { state: 'unusable', reason: 'would be the delegate of a delegate, and Istio follows only one' };
    if (delegate.state === 'usable') return droppedRules(rule, delegate.object);
    if (delegate.state === 'unknown') return [];
    const subject = `${named.namespace}/${named.name}`;
    const message = `${nameOf(route)} delegates to ${subject}, which ${delegate.reason}. Istio drops that rule.`;
    return [report('route/delegate-not-found', rule.at('delegate'), { subject, message })];
  });
}

function droppedRules(root: Field, delegate: KubeObject): Finding[] {
  const describe = (rule: Field): string => readMatches(rule).map(describeMatch).join(', or ');
  return Field.of(delegate, 'spec', 'http')
    .items()
    .filter((leaf) => !mergeMatches(readMatches(root), readMatches(leaf)))
    .map((leaf) =>
      report('route/delegate-conflict', leaf, {
        subject: `${namespacedName(root.object)} ${describe(leaf)}`,
        message: `Istio drops the rule for \`${describe(leaf)}\` of ${nameOf(delegate)}: it does not fit inside \`${describe(root)}\`, which is all that ${nameOf(root.object)} delegates.`,
        related: [root.at('match')],
      }),
    );
}
