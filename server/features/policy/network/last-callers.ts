// Which connections are used is not known. But a rule that named a Service's callers was written for a reason.

import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { describeObject, refOf } from '../../../../common/object.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { rulesAdmitting } from '../../network-policy/hop.ts';
import { INTERNET, namespacesWithParties, type PodParty, partiesIn } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { isIsolated } from '../../network-policy/policies.ts';
import { describePort, holdsPort } from '../../network-policy/ports.ts';
import { offeredPorts, type Target, targetsAmong } from '../../network-policy/targets.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import type { ConnectionChange } from './connection-changes.ts';
import { describeParties } from './grouping.ts';
import { namespacesPickedBy } from './unseen.ts';

/** Ports of Services that admitted only chosen workloads, and now admit none in view, as after a slip in a label or port. */
export function lostLastCallers(changes: readonly ConnectionChange[], { before, after }: Comparison): Gap[] {
  const [was, is] = [new Network(before), new Network(after)];
  const cuts = changes.filter(
    (it) => it.before === 'ALLOWED' && it.after === 'DENIED' && it.from.type === 'pod' && it.from.owner,
  );
  const gaps = [...groupBy(cuts, ({ to }) => to).entries()].flatMap(([pod, own]) => {
    if (pod.type !== 'pod' || !pod.owner) return [];
    return servicesOfWorkload(after, pod.owner).flatMap((service) =>
      offeredPorts(service).flatMap((port) =>
        targetsAmong([pod], service, port).flatMap((target): Gap[] => {
          const lost = own.filter(({ ports }) => ports.some((it) => holdsPort(it, target))).map(({ from }) => from);
          const wasGuarded = was.connection(INTERNET, pod, target).verdict === 'DENIED';
          if (lost.length === 0 || !wasGuarded || hasCaller(is, pod, target)) return [];
          return [
            {
              cause: 'NOT_READ',
              object: refOf(service),
              reason: `No workload in view may call ${describeObject(service)} on ${describePort(port)} any more. Until now ${describeParties(lost)} could.`,
              remedy: 'Check the labels and ports in its policies, or that nobody needs it.',
            },
          ];
        }),
      ),
    );
  });
  return uniqueBy(gaps, ({ reason }) => reason);
}

function hasCaller(network: Network, pod: PodParty, target: Target): boolean {
  const { snapshot } = network;
  return namespacesAdmitted(network, target).some((namespace) =>
    partiesIn(snapshot, namespace).some(
      (caller) => caller.owner !== pod.owner && network.connection(caller, pod, target).verdict !== 'DENIED',
    ),
  );
}

/** All that might hold a caller. Where a NetworkPolicy closes the pod, only those that its rules pick. */
function namespacesAdmitted(network: Network, target: Target): readonly string[] {
  const { policies, doubts } = network.over(target.party, 'ingress');
  const rules = rulesAdmitting(network, target);
  const peers = rules.flatMap((rule) => rule.peers);
  const picking = peers.filter((peer) => peer.type === 'pods');
  const isNarrowed =
    isIsolated({ policies }) &&
    doubts.length === 0 &&
    picking.length === peers.length &&
    rules.every((it) => it.peers.length > 0);
  return isNarrowed
    ? picking.flatMap((peer) => namespacesPickedBy(network.snapshot, peer))
    : namespacesWithParties(network.snapshot);
}
