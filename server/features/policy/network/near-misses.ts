import type { Field } from '../../../../common/field.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { formatRequirement, labelValue, type Selector } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { peersFit, portsFit, requirementFits } from '../../network-policy/matching.ts';
import type { KnownLabels, Party, PodParty } from '../../network-policy/parties.ts';
import type { Direction, PodsPeer, Policy } from '../../network-policy/policy.ts';
import { describePort, describePorts } from '../../network-policy/ports.ts';
import type { Target } from '../../network-policy/targets.ts';
import { describeRule } from '../../network-policy/words.ts';

const MAX_NEAR_MISSES = 5;

/** The rules that would allow a connection, but for one label, the namespace or the port. */
export function nearMissesOf(
  snapshot: Snapshot,
  policies: readonly Policy[],
  direction: Direction,
  source: Party,
  target: Target,
): { message: string; origin: Field }[] {
  const other = direction === 'egress' ? target.party : source;
  return policies
    .flatMap(({ rules }) => rules[direction])
    .flatMap((rule) => {
      const name = `The rule ${describeRule(rule.field)}`;
      if (!portsFit(rule, target.party, target)) {
        if (peersFit(snapshot, rule, other, other.addresses[0]?.family ?? 'ipv4') !== true) return [];
        const ports = rule.ports
          .map((it) => ('name' in it ? `the port named ${it.name}` : describePorts([it])))
          .join(', ');
        return {
          origin: rule.field.at('ports'),
          message: `${name} fits ${other.name}, but on ${ports}, not on ${describePort(target)}.`,
        };
      }
      return rule.peers.flatMap((peer) => {
        const [miss, second] = peer.type === 'pods' && other.type === 'pod' ? missesOf(peer, other) : [];
        return miss && !second ? { origin: peer.field, message: `${name} ${miss}.` } : [];
      });
    })
    .slice(0, MAX_NEAR_MISSES);
}

function missesOf({ field, namespaces, pods }: PodsPeer, pod: PodParty): string[] {
  const failing = (selector: Selector | undefined, labels: KnownLabels, holder: string): string[] =>
    (selector ?? [])
      .filter((term) => !requirementFits(term, labels))
      .map((term) => {
        const value = labelValue(labels.known, term.key);
        return `asks for ${formatRequirement(term)}, and ${holder} has ${value === undefined ? `no label ${term.key}` : `${term.key}=${value}`}`;
      });
  const home = namespaceOf(field.object);
  return [
    ...(namespaces || home === pod.namespace ? [] : [`has no namespaceSelector, so it takes only pods in ${home}`]),
    ...failing(namespaces, pod.namespaceLabels, `the Namespace ${pod.namespace}`),
    ...failing(pods, pod.labels, pod.name),
  ];
}
