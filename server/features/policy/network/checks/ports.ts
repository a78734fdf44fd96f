import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { hasRun, wouldBeInjected } from '../../../mesh/pods.ts';
import { portsFit, portsNamed } from '../../../network-policy/matching.ts';
import type { PodParty } from '../../../network-policy/parties.ts';
import type { Direction, Policy, Rule, RulePort } from '../../../network-policy/policy.ts';
import { describePort, type PortRange } from '../../../network-policy/ports.ts';
import { type Target, targetsAmong } from '../../../network-policy/targets.ts';
import { describeRule } from '../../../network-policy/words.ts';
import { servicesOfWorkload } from '../../../workloads/services.ts';
import { declaredPorts } from '../../../workloads/templates.ts';
import { report } from '../catalogue.ts';
import { podsPickedBy } from '../unseen.ts';

export function checkPorts(snapshot: Snapshot, policy: Policy): Finding[] {
  return policy.directions.flatMap((direction) =>
    policy.rules[direction]
      .filter(({ ports }) => ports.length > 0)
      .flatMap((rule) => {
        const picking = direction === 'ingress' ? [policy.subject] : rule.peers.filter((it) => it.type === 'pods');
        const pods = picking.flatMap((peer) => podsPickedBy(snapshot, peer));
        return rule.ports.flatMap((port) =>
          'name' in port
            ? unknownName(snapshot, rule, direction, port, pods)
            : servicePort(snapshot, policy.rules[direction], port, pods),
        );
      }),
  );
}

function unknownName(
  snapshot: Snapshot,
  rule: Rule,
  direction: Direction,
  { field, name, protocol }: Extract<RulePort, { name: string }>,
  pods: readonly PodParty[],
): Finding[] {
  const areAllInView =
    direction === 'ingress'
      ? pods.length > 0
      : rule.peers.length > 0 &&
        rule.peers.every(
          (peer) => peer.type !== 'pods' || (peer.pods?.length && podsPickedBy(snapshot, peer).length > 0),
        );
  const mayHaveIt = (pod: PodParty): boolean =>
    portsNamed(pod, name).some((it) => it.protocol === protocol) ||
    !!pod.labels.whyMore ||
    (!!pod.template &&
      !hasRun(pod.template.field.object) &&
      wouldBeInjected(snapshot, pod.namespace, pod.template) === true);
  if (!areAllInView || pods.some(mayHaveIt)) return [];
  const message = `No destination of ${describeRule(rule.field)} declares a ${protocol} port named ${name}.`;
  return [report('policy/network-port-name', field.at('port'), { message, subject: name })];
}

function servicePort(
  snapshot: Snapshot,
  rules: readonly Rule[],
  written: RulePort & PortRange,
  pods: readonly PodParty[],
): Finding[] {
  const { field, port, endPort, protocol } = written;
  const declares = ({ template }: PodParty): boolean =>
    !!template && declaredPorts(template).some((it) => it.port === port && it.protocol === protocol);
  if (port !== endPort || pods.some(declares)) return [];
  const translations = pods.flatMap((pod) =>
    (pod.owner ? servicesOfWorkload(snapshot, pod.owner) : []).flatMap((service): [KubeObject, Target][] =>
      targetsAmong([pod], service, written).map((target) => [service, target]),
    ),
  );
  const [service, target] =
    translations.find(([, it]) => it.port !== port && !rules.some((rule) => portsFit(rule, it.party, it))) ?? [];
  if (!service || !target) return [];
  return [
    report('policy/network-service-port', field.at('port'), {
      message: `${describeObject(field.object)} allows ${describePort(written)}, the port of ${describeObject(service)}. Policies see the pod’s port, which is ${target.port}.`,
      subject: describePort(written),
      fixes: fixBySetting(`Allow ${target.port} instead`, `${target.party.name} listens there.`, [
        field.at('port'),
        target.port,
      ]),
    }),
  ];
}
