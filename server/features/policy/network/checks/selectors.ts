import { describeObject, namespaceOf } from '../../../../../common/object.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import {
  formatSelector,
  labelsOfSelector,
  NAMESPACE_NAME_LABEL,
  type Selector,
} from '../../../../model/kube/selector.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { selectorFits } from '../../../network-policy/matching.ts';
import { namespaceLabelsOf, namespacesWithParties, partiesIn } from '../../../network-policy/parties.ts';
import type { PodsPeer, Policy, Rule } from '../../../network-policy/policy.ts';
import { describeRule } from '../../../network-policy/words.ts';
import { report } from '../catalogue.ts';
import { mayHidePods, namespacesPickedBy, podsPickedBy } from '../unseen.ts';

export function checkSubject(snapshot: Snapshot, { object, subject }: Policy): Finding[] {
  if (!subject.pods?.length || podsPickedBy(snapshot, subject).length > 0 || mayHidePods(snapshot, namespaceOf(object)))
    return [];
  const message = `${describeObject(object)} selects ${formatSelector(subject.pods)}, which no pod in ${namespaceOf(object)} has.`;
  return [report('policy/network-selects-nothing', subject.field, { message })];
}

export function checkPeers(snapshot: Snapshot, { directions, rules }: Policy): Finding[] {
  return directions
    .flatMap((direction) => rules[direction])
    .flatMap((rule) =>
      rule.peers
        .filter((peer) => peer.type === 'pods')
        .flatMap((peer) => [...misplacedPods(snapshot, rule, peer), ...misreadNamespace(snapshot, rule, peer)]),
    );
}

function misplacedPods(snapshot: Snapshot, rule: Rule, peer: PodsPeer): Finding[] {
  const { field, pods, namespaces } = peer;
  if (!pods?.length || podsPickedBy(snapshot, peer).length > 0) return [];
  const home = namespaceOf(field.object);
  const [name, subject] = [describeRule(rule.field), formatSelector(pods)];
  const holding = namespacesHolding(snapshot, JSON.stringify(pods));
  if (namespaces) {
    const picked = namespacesPickedBy(snapshot, peer);
    const hasOtherPods = picked.length > 0 && picked.every((it) => !mayHidePods(snapshot, it));
    const message = `In ${name}, one peer asks for ${subject} and for namespaces with ${formatSelector(namespaces)}, and no pod fits both. Such pods are in ${home}. For either, write two peers.`;
    return holding.includes(home) && hasOtherPods ? [report('policy/network-and-or', field, { message, subject })] : [];
  }
  const [elsewhere] = holding;
  if (!elsewhere || mayHidePods(snapshot, home)) return [];
  const partner = rule.peers.find(
    (it) => it.type === 'pods' && !it.pods && namespacesPickedBy(snapshot, it).some((it) => holding.includes(it)),
  );
  if (!partner) {
    const message = `In ${name}, ${subject} picks only pods of ${home}, and none has it. Such pods are in ${elsewhere}.`;
    const fixes = fixBySetting(`Look in ${elsewhere}`, 'Adds a namespaceSelector to the peer.', [
      field.at('namespaceSelector'),
      byName(elsewhere),
    ]);
    return [report('policy/network-peer-namespace', field, { message, subject, fixes })];
  }
  const message = `In ${name}, ${subject} is a peer of its own, and picks nothing in ${home}. The namespaceSelector beside it admits every pod of its namespaces.`;
  const fixes = fixBySetting(
    'Join the two peers',
    'Both selectors must then fit.',
    [partner.field.at('podSelector'), field.at('podSelector').value],
    [field, undefined],
  );
  return [report('policy/network-and-or', field, { message, subject, fixes })];
}

function misreadNamespace(snapshot: Snapshot, rule: Rule, { field, namespaces }: PodsPeer): Finding[] {
  const selector = field.at('namespaceSelector');
  if (!namespaces || selector.at('matchLabels').entries().length === 0) return [];
  const isInView = (name: string): boolean => !!snapshot.get(Kind.Namespace, undefined, name);
  if (isFittedByNamespace(snapshot, JSON.stringify(namespaces))) return [];
  const [named, second] = Object.values(labelsOfSelector(namespaces) ?? {});
  const meant =
    (named && !second && isInView(named) && named) ||
    namespacesHolding(snapshot, JSON.stringify(namespaces)).find(isInView);
  if (!meant) return [];
  const subject = formatSelector(namespaces);
  return [
    report('policy/network-namespace-label', selector, {
      message: `In ${describeRule(rule.field)}, a peer asks for namespaces with ${subject}, and no Namespace has that. It probably means ${meant}.`,
      subject,
      fixes: fixBySetting(`Select ${meant} by its name`, `Every Namespace has the label ${NAMESPACE_NAME_LABEL}.`, [
        selector,
        byName(meant),
      ]),
    }),
  ];
}

export function byName(namespace: string): object {
  return { matchLabels: { [NAMESPACE_NAME_LABEL]: namespace } };
}

const isFittedByNamespace = derive((snapshot, selectorKey: string): boolean => {
  const selector: Selector = JSON.parse(selectorKey);
  return snapshot
    .list(Kind.Namespace)
    .some(({ metadata }) => selectorFits(selector, namespaceLabelsOf(snapshot, metadata.name)));
});

/** The namespaces in which some pod surely has these labels. */
const namespacesHolding = derive((snapshot, selectorKey: string): readonly string[] => {
  const selector: Selector = JSON.parse(selectorKey);
  return namespacesWithParties(snapshot).filter((it) =>
    partiesIn(snapshot, it).some(({ labels }) => selectorFits(selector, labels) === true),
  );
});
