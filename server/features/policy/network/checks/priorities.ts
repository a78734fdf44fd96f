import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject } from '../../../../../common/object.ts';
import type { Finding } from '../../../../model/findings.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { peersFit, podsFit, portsFit } from '../../../network-policy/matching.ts';
import { namespacesWithParties, type PodParty, partiesIn } from '../../../network-policy/parties.ts';
import { Network, portsOf } from '../../../network-policy/passage.ts';
import { policyOf, TIER_KINDS } from '../../../network-policy/policies.ts';
import { DIRECTIONS, type Direction, type Policy } from '../../../network-policy/policy.ts';
import { cutBy } from '../../../network-policy/ports.ts';
import { report } from '../catalogue.ts';

export function checkPriorities(snapshot: Snapshot): Finding[] {
  const policies = TIER_KINDS.flatMap((kind) => snapshot.list(kind))
    .map(policyOf)
    .filter(({ faults }) => faults.length === 0);
  const ties = [...groupBy(policies, ({ tier, priority }) => `${tier} ${priority}`).values()];
  return ties.flatMap((tied) =>
    tied.flatMap((first, index) =>
      tied.slice(index + 1).flatMap((second) => {
        const example = DIRECTIONS.map((it) => disagreement(snapshot, [first, second], it)).find(Boolean);
        const message = `${describeObject(first.object)} and ${describeObject(second.object)} both have the priority ${first.priority}, and disagree on ${example}.`;
        const [origin, other] = [second, first].map(({ object }) => Field.of(object, 'spec', 'priority')) as [
          Field,
          Field,
        ];
        return example
          ? report('policy/network-priority-tie', origin, {
              message,
              subject: first.object.metadata.name,
              related: [other],
            })
          : [];
      }),
    ),
  );
}

/** A connection to which the two give different actions, in words. */
function disagreement(snapshot: Snapshot, both: readonly Policy[], direction: Direction): string | undefined {
  const pods = namespacesWithParties(snapshot).flatMap((it) => partiesIn(snapshot, it));
  const rules = both.flatMap((it) => it.rules[direction]);
  // Pods that every rule treats alike need only one try.
  const sortOf = (pod: PodParty): string => rules.map((rule) => peersFit(snapshot, rule, pod, 'ipv4') === true).join();
  const subject = pods.find((pod) => both.every((it) => podsFit(it.subject, pod) === true));
  const network = new Network(snapshot);
  for (const peer of subject ? uniqueBy(pods, sortOf) : []) {
    const [from, to] = (direction === 'egress' ? [subject, peer] : [peer, subject]) as [PodParty, PodParty];
    const differs = cutBy(portsOf(network.passage(from, to))).some((port) => {
      const [a, b] = both.map((it) =>
        it.rules[direction].find(
          (rule) => peersFit(snapshot, rule, peer, 'ipv4') === true && portsFit(rule, to, port) === true,
        ),
      );
      return a && b && a.action !== b.action;
    });
    if (differs) return `the ${direction} from ${from.name} to ${to.name}`;
  }
  return undefined;
}
