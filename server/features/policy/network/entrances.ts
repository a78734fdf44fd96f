// A LoadBalancer or NodePort Service is a way in that needs no route, and a policy can close it.
import { describeObject, type KubeObject, namespacedName, refOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Comparison, Regression } from '../../../model/effect.ts';
import { isGatewayProxy } from '../../mesh/pods.ts';
import { rangeAdmitting } from '../../network-policy/hop.ts';
import { INTERNET, type PodParty } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { describePort, type Port } from '../../network-policy/ports.ts';
import { isOpenToOutside, offeredPorts, targetsAmong } from '../../network-policy/targets.ts';
import { movedRequests } from '../../routes/compare/moved-requests.ts';
import { isNetworkComponent } from '../../workloads/network-components.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import { connectionChanges } from './connection-changes.ts';

/** Ports that took some outside address, and now take none. To narrow the addresses is no outage. */
export function closedEntrances(comparison: Comparison): Regression[] {
  const { before, after } = comparison;
  const [was, is] = [new Network(before), new Network(after)];
  return connectionChanges(comparison).affected.flatMap((pod) => {
    const { owner } = pod.after;
    if (!owner) return [];
    return servicesOfWorkload(after, owner).flatMap((service): Regression[] => {
      const stored = before.find(refOf(service));
      if (!stored || ![stored, service].every(isOpenToOutside)) return [];
      const open = offeredPorts(stored).filter((port) => admitsOutside(was, pod.before, stored, port));
      const closed = open.filter((port) => admitsOutside(is, pod.after, service, port) === false);
      if (closed.length === 0) return [];
      // A proxy often has ports that no route uses, and the routes that stop are told by their hosts.
      const isProxy = isGatewayProxy(owner) || isNetworkComponent(owner);
      if (isProxy && (closed.length < open.length || stopsRequests(comparison))) return [];
      const message = `Clients outside the cluster lose ${describeObject(service)} on ${listed(closed.map(describePort))}: network policies let no outside address reach ${pod.after.name} there.`;
      return [{ concern: 'OUTAGE', subject: namespacedName(service), message }];
    });
  });
}

/** Undefined where that is not known, or the port does not lead to the pod. */
function admitsOutside(network: Network, pod: PodParty, service: KubeObject, port: Port): boolean | undefined {
  const [target] = targetsAmong([pod], service, port);
  if (!target) return undefined;
  const { verdict } = network.connection(INTERNET, pod, target);
  if (verdict === 'UNKNOWN') return undefined;
  return verdict === 'ALLOWED' || rangeAdmitting(network, target) !== undefined;
}

function stopsRequests({ before, after }: Comparison): boolean {
  return movedRequests(before, after).moves.some(({ kind }) => kind === 'STOPS');
}
