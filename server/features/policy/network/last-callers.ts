// Which connections are used is not known. But a rule that named a Service's callers was written for a reason.

import { groupBy, lazy, uniqueBy } from '../../../../common/collections.ts';
import { describeObject, refOf } from '../../../../common/object.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { rulesAdmitting } from '../../network-policy/hop.ts';
import { portsFit } from '../../network-policy/matching.ts';
import { INTERNET, namespacesWithParties, type PodParty, partiesIn } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { isIsolated } from '../../network-policy/policies.ts';
import { describePort, holdsPort, isProtocol } from '../../network-policy/ports.ts';
import { offeredPorts, type Target, targetsAmong } from '../../network-policy/targets.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import { declaredPorts } from '../../workloads/templates.ts';
import { cutCalls } from './configured-calls.ts';
import { type ConnectionChange, connectionChanges } from './connection-changes.ts';
import { describeParties } from './grouping.ts';
import { mayHidePods, namespacesPickedBy, podsPickedBy } from './unseen.ts';

/** Ports of Services that admit no workload in view any more, as after a slip in a label or port. */
export function lostLastCallers(changes: readonly ConnectionChange[], comparison: Comparison): Gap[] {
  const { before, after } = comparison;
  const [was, is] = [new Network(before), new Network(after)];
  const earlier = new Map(connectionChanges(comparison).affected.map((pod) => [pod.after, pod.before]));
  const outages = new Set(cutCalls(comparison).flatMap(({ service, isShared }) => (isShared ? [] : service)));
  const cuts = changes.filter(
    (it) => it.before === 'ALLOWED' && it.after === 'DENIED' && it.from.type === 'pod' && it.from.owner,
  );
  const gaps = [...groupBy(cuts, ({ to }) => to).entries()].flatMap(([pod, own]) => {
    if (pod.type !== 'pod' || !pod.owner) return [];
    const services = servicesOfWorkload(after, pod.owner);
    const served = services.flatMap((it) => offeredPorts(it).flatMap((port) => targetsAmong([pod], it, port)));
    const isMisguarded = lazy(() => hasIdleRule(is, pod, served) && !served.some((it) => hasCaller(is, pod, it)));
    return services
      .filter((service) => !outages.has(service))
      .flatMap((service) =>
        offeredPorts(service).flatMap((port) =>
          targetsAmong([pod], service, port).flatMap((target): Gap[] => {
            const lost = own.filter(({ ports }) => ports.some((it) => holdsPort(it, target))).map(({ from }) => from);
            const wasGuarded = was.connection(INTERNET, earlier.get(pod) ?? pod, target).verdict === 'DENIED';
            if (lost.length === 0 || (wasGuarded ? hasCaller(is, pod, target) : !isMisguarded())) return [];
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

/**
 * A first policy may be meant to shut all out. Not so one that is written for this pod, and has a rule for neighbours
 * that do not exist, or for workloads in view on ports that the pod does not serve.
 */
function hasIdleRule(network: Network, pod: PodParty, served: readonly Target[]): boolean {
  const { snapshot } = network;
  const declared = (pod.template ? declaredPorts(pod.template) : []).flatMap(({ port, protocol }) =>
    isProtocol(protocol) ? { port, protocol } : [],
  );
  return network
    .over(pod, 'ingress')
    .policies.flatMap(({ policy }) => (policy.subject.pods?.length ? policy.rules.ingress : []))
    .filter(({ action }) => action === 'ALLOW')
    .some((rule) =>
      rule.peers.some((peer) => {
        if (peer.type !== 'pods') return false;
        if (podsPickedBy(snapshot, peer).length === 0) return !peer.namespaces && !mayHidePods(snapshot, pod.namespace);
        return ![...served, ...declared].some((port) => portsFit(rule, pod, port));
      }),
    );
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
