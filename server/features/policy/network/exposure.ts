// Pods that were guarded, and now take anyone's connections.

import { type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Comparison, Regression } from '../../../model/effect.ts';
import { serviceHost } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isGatewayProxy } from '../../mesh/pods.ts';
import { rangeAdmitting, rulesAdmitting } from '../../network-policy/hop.ts';
import { INTERNET, type PodParty } from '../../network-policy/parties.ts';
import { decide, Network, portsOf } from '../../network-policy/passage.ts';
import {
  cutBy,
  describePorts,
  holdsPort,
  joined,
  MAX_PORT,
  type Port,
  type PortRange,
} from '../../network-policy/ports.ts';
import { isOpenToOutside, offeredPorts, targetsAmong } from '../../network-policy/targets.ts';
import { objectsSendingTo } from '../../routes/lookup/route-index.ts';
import { isNetworkComponent } from '../../workloads/network-components.ts';
import { servicesOfWorkload } from '../../workloads/services.ts';
import { type Loss, regressionsByCause } from './by-cause.ts';
import type { ComparedPod } from './compared-pods.ts';
import { connectionChanges } from './connection-changes.ts';
import { routedHopsOf } from './routed-hops.ts';
import { webhooksServedBy } from './webhooks.ts';

export function exposures(comparison: Comparison): Regression[] {
  const [was, is] = [new Network(comparison.before), new Network(comparison.after)];
  const losses = connectionChanges(comparison).affected.flatMap((pod): (Loss & { hasPolicy: boolean })[] => {
    const opened = pod.after.owner ? portsOpened(was, is, pod) : [];
    const hasPolicy = is.over(pod.after, 'ingress').policies.length > 0;
    const isWideOpen = !hasPolicy || opened.some(({ endPort }) => endPort === MAX_PORT);
    const exposed = isWideOpen ? opened : opened.filter((range) => losesGuard(was, is, pod, range));
    return exposed.length > 0 ? [{ pod: pod.after, cause: describePorts(joined(exposed)), hasPolicy }] : [];
  });
  return [
    ...regressionsByCause(
      'EXPOSURE',
      losses.filter(({ hasPolicy }) => !hasPolicy),
      (workloads, ports, isOne) =>
        `No network policy guards ${workloads} any more, so anyone may connect to ${isOne ? 'it' : 'them'} on ${ports}.`,
    ),
    ...regressionsByCause(
      'EXPOSURE',
      losses.filter(({ hasPolicy }) => hasPolicy),
      (workloads, ports) => `Network policies now let anyone connect to ${workloads} on ${ports}.`,
    ),
  ];
}

function portsOpened(was: Network, is: Network, { before, after }: ComparedPod): PortRange[] {
  const [old, next] = [was.passage(INTERNET, before), is.passage(INTERNET, after)];
  return cutBy([old, next].flatMap(portsOf)).filter(
    (range) => decide(old, range).verdict === 'DENIED' && decide(next, range).verdict === 'ALLOWED',
  );
}

/** To open a port that nobody could use, or one that is there for the public, is everyday. */
function losesGuard(was: Network, is: Network, { before, after }: ComparedPod, range: PortRange): boolean {
  const target = { party: before, protocol: range.protocol, port: range.port };
  if (rangeAdmitting(was, target)) return true;
  if (rulesAdmitting(was, target).length === 0) return false;
  const { owner } = after;
  if (!owner || isGatewayProxy(owner) || isNetworkComponent(owner)) return false;
  const meant = new Set(
    publicPortsOf(is.snapshot, after, owner).flatMap((it) => (holdsPort(range, it) ? it.port : [])),
  );
  return meant.size <= range.endPort - range.port;
}

/** Those that a load balancer, a node's port, a route's proxy or the API server leads to. */
function publicPortsOf(snapshot: Snapshot, pod: PodParty, owner: KubeObject): Port[] {
  return [
    ...webhooksServedBy(snapshot, pod).map(({ target }) => target),
    ...servicesOfWorkload(snapshot, owner).flatMap((service) => {
      // A cluster's webhook configurations are not watched.
      const isPublic = isOpenToOutside(service) || service.metadata.name.includes('webhook');
      const ports = isPublic ? offeredPorts(service) : routedPortsOf(snapshot, service);
      return ports.flatMap((port) => targetsAmong([pod], service, port));
    }),
  ];
}

function routedPortsOf(snapshot: Snapshot, service: KubeObject): Port[] {
  const [namespace, name] = [namespaceOf(service), service.metadata.name];
  const backends = objectsSendingTo(snapshot, serviceHost({ namespace, name }))
    .flatMap((route) => routedHopsOf(snapshot, route))
    .flatMap(({ backend }) => (backend.namespace === namespace && backend.service === name ? backend : []));
  return offeredPorts(service).filter(({ port }) => backends.some((it) => (it.port ?? port) === port));
}
