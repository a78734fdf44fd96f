// Network policies on a request's way: from outside to a proxy's pods, and from there, or from a caller, to a backend.
import { uniqueBy } from '../../../../common/collections.ts';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type HopVerdict, hopFrom, hopFromUnseen, rangeAdmitting, rulesAdmitting } from '../../network-policy/hop.ts';
import { INTERNET, podParty, traitsOf } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { hasNetworkPolicies } from '../../network-policy/policies.ts';
import {
  isOpenToOutside,
  knativeTarget,
  servicePortAt,
  type Target,
  targetsAmong,
  unseenBehind,
} from '../../network-policy/targets.ts';
import { describeRule } from '../../network-policy/words.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import { USUAL_PORT } from '../request.ts';
import type { DeliveryReason, HostTable } from '../table/types.ts';
import { type Sending, sendersAt } from './proxy-pods.ts';

const PROXY_NAMES = /ingress|gateway|proxy|router|traefik|nginx|istio|envoy|contour|kong|knative|kourier/i;

const STATUSES = { ALLOWED: 'REACHES', DENIED: 'BLOCKED', UNKNOWN: 'UNKNOWN' } as const;

/** With no pod, for pods that are not in view. */
export function networkReasonsAt(
  snapshot: Snapshot,
  sending: Sending,
  service: KubeObject,
  port: number | undefined,
  pod?: KubeObject,
): DeliveryReason[] {
  if (!hasNetworkPolicies(snapshot)) return [];
  const asked = { protocol: 'TCP', port: port ?? USUAL_PORT.http } as const;
  const party = (pod && podParty(snapshot, pod)) ?? unseenBehind(snapshot, service);
  const [target = { ...asked, party }] = targetsAmong([party], service, asked);
  return reasonsOnWay(new Network(snapshot), sending, target, service);
}

export function networkReasonsAtKnative(snapshot: Snapshot, sending: Sending, object: KubeObject): DeliveryReason[] {
  return hasNetworkPolicies(snapshot)
    ? reasonsOnWay(new Network(snapshot), sending, knativeTarget(snapshot, object), object)
    : [];
}

/** For a destination outside the cluster, whose address is not known. Only the sender's egress has a say. */
export function networkReasonsOutside(
  snapshot: Snapshot,
  sending: Sending,
  port: number | undefined,
): DeliveryReason[] {
  const [sender] = hasNetworkPolicies(snapshot) ? sendersAt(snapshot, sending) : [];
  if (!sender?.owner) return [];
  const network = new Network(snapshot);
  const hop = hopFrom(network, sender, { protocol: 'TCP', port: port ?? USUAL_PORT.http, party: INTERNET });
  const rules = network.over(sender, 'egress').policies.flatMap(({ policy }) => policy.rules.egress);
  const ranged = rules.find(
    ({ action, peers }) => action === 'ALLOW' && peers.some((peer) => 'cidr' in peer && peer.cidr.length > 0),
  );
  if (hop.verdict !== 'DENIED' || !ranged) return reasonsFor([hop], sender.owner);
  const message = `It depends on whether the destination’s address is among those of ${describeRule(ranged.field)}.`;
  return [reasonOf('UNKNOWN', { message, origin: ranged.field }, sender.owner)];
}

function reasonsOnWay(network: Network, sending: Sending, target: Target, backend: KubeObject): DeliveryReason[] {
  const senders = uniqueBy(sendersAt(network.snapshot, sending), ({ template }) => traitsOf(template));
  if (senders.length > 0)
    return reasonsFor(
      senders.map((it) => hopFrom(network, it, target)),
      backend,
    );
  const isAnyCaller = sending.entry.type === 'MESH';
  const hop = hopFromUnseen(
    network,
    { name: isAnyCaller ? 'the caller' : sending.entry.label, looksLike: isAnyCaller ? undefined : PROXY_NAMES },
    target,
  );
  const [rule] = isAnyCaller && hop.verdict !== 'ALLOWED' ? rulesAdmitting(network, target) : [];
  if (!rule || network.over(target.party, 'ingress').doubts.length > 0) return reasonsFor([hop], backend);
  const message = `Network policies admit only some callers to ${target.party.name}, as by ${describeRule(rule.field)}.`;
  return [reasonOf('CONDITIONAL', { message, origin: rule.field }, backend)];
}

/** Whether a client outside the cluster may connect to a proxy's pods. */
export function networkReasonsAtEntry(snapshot: Snapshot, table: HostTable): DeliveryReason[] {
  if (table.entry.internal || !hasNetworkPolicies(snapshot)) return [];
  const network = new Network(snapshot);
  return entrancesOf(snapshot, table, isOpenToOutside).flatMap(({ service, target }) => {
    const hop = hopFrom(network, INTERNET, target);
    const ranged = rangeAdmitting(network, target);
    if (hop.verdict !== 'DENIED' || !ranged) return reasonsFor([hop], service);
    const message = `Only the addresses in ${describeRule(ranged.field)} may connect to ${target.party.name}.`;
    return [reasonOf('CONDITIONAL', { message, origin: ranged.field }, service)];
  });
}

/** Whether a proxy or a caller may connect to the pods of the gateway that takes the request next. */
export function networkReasonsBetween(snapshot: Snapshot, sending: Sending, next: HostTable): DeliveryReason[] {
  if (!hasNetworkPolicies(snapshot)) return [];
  const senders = sendersAt(snapshot, sending);
  return entrancesOf(snapshot, next, () => true).flatMap(({ service, target }) => {
    const isItself = senders.some(({ owner }) => target.party.type === 'pod' && owner === target.party.owner);
    const reasons = reasonsOnWay(new Network(snapshot), sending, target, service);
    // A pod may always call itself, but the Service can pick another of its kind.
    return isItself ? reasons.map((it) => (it.status === 'BLOCKED' ? { ...it, status: 'UNKNOWN' } : it)) : reasons;
  });
}

/** For each workload of a proxy, the Service that leads to the table's port, and where it leads. */
function entrancesOf(
  snapshot: Snapshot,
  table: HostTable,
  isUsable: (service: KubeObject) => boolean,
): { service: KubeObject; target: Target }[] {
  const ports = [table.port ?? USUAL_PORT[table.scheme], ...table.servicePorts].map(
    (port) => ({ protocol: 'TCP', port }) as const,
  );
  return uniqueBy(sendersAt(snapshot, table), ({ owner }) => owner).flatMap((pod) =>
    (pod.owner ? servicesOfWorkload(snapshot, pod.owner) : [])
      .filter(isUsable)
      .flatMap((service) =>
        ports
          .filter((port) => servicePortAt(service, port))
          .flatMap((port) => targetsAmong([pod], service, port))
          .map((target) => ({ service, target })),
      )
      .slice(0, 1),
  );
}

/** Where only some of the senders are denied, it is not known which of them sends the request. */
function reasonsFor(hops: readonly HopVerdict[], backend: KubeObject): DeliveryReason[] {
  const hop = hops.find(({ verdict }) => verdict !== 'ALLOWED') ?? hops[0];
  if (!hop?.message) return [];
  return [
    reasonOf(hops.every(({ verdict }) => verdict === hop.verdict) ? STATUSES[hop.verdict] : 'UNKNOWN', hop, backend),
  ];
}

function reasonOf(
  status: DeliveryReason['status'],
  { message = '', origin, connection }: Omit<HopVerdict, 'verdict'>,
  backend: KubeObject,
): DeliveryReason {
  return { status, cause: 'NETWORK_POLICY', message, origin, connection, object: refOf(origin?.object ?? backend) };
}
