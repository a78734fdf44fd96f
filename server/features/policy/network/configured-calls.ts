// Which connections are used is not known, but a workload that is given a Service's address is meant to call it.

import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { describeObject, type KubeObject, namespacedName, refOf } from '../../../../common/object.ts';
import type { Comparison, Regression } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { conditionOf } from '../../../model/kube/conditions.ts';
import { applicationOf } from '../../../model/kube/flagger-names.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isAmbient } from '../../mesh/pods.ts';
import type { PodParty } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { describePort, holdsPort, type Port } from '../../network-policy/ports.ts';
import { offeredPorts, partiesBehind, type Target, targetsAmong } from '../../network-policy/targets.ts';
import { type ServiceAddress, serviceAddressesOf } from '../../workloads/addresses.ts';
import { desiredReplicas } from '../../workloads/workload-kinds.ts';
import { connectionChanges } from './connection-changes.ts';
import { describeParties } from './grouping.ts';

/** Between two pods of Istio's ambient mode, policies see only the tunnel. */
const AMBIENT_TUNNEL = { protocol: 'TCP', port: 15008 } as const;

export interface ConfiguredCall extends ServiceAddress {
  readonly caller: PodParty;
  /** For each pod behind the Service, the ports that the address may mean. */
  readonly servers: readonly (readonly Target[])[];
}

/** A workload's own Service is left out, as servers are often told their own name. */
export function configuredCallsOf(snapshot: Snapshot, caller: PodParty): ConfiguredCall[] {
  const { owner } = caller;
  if (!owner || isIdle(owner)) return [];
  return serviceAddressesOf(snapshot, owner).flatMap((address) => {
    const { service } = address;
    const pods = partiesBehind(snapshot, service).filter((pod) => pod.owner && !isIdle(pod.owner));
    const servers = pods
      .map((pod) => portsMeant(address).flatMap((port) => targetsAmong([pod], service, port)))
      .filter((targets) => targets.length > 0);
    const isOwn = pods.some((pod) => pod.owner && applicationOf(pod.owner) === applicationOf(owner));
    return servers.length === 0 || isOwn ? [] : { ...address, caller, servers };
  });
}

export function isKeptFrom(network: Network, caller: PodParty, targets: readonly Target[]): boolean {
  return targets.every(({ party, ...port }) => {
    const isTunnelled = [caller, party].every(
      (it) => it.type === 'pod' && isAmbient(network.snapshot, it.namespace, it.labels.known),
    );
    return [port, ...(isTunnelled ? [AMBIENT_TUNNEL] : [])].every(
      (it) => network.connection(caller, party, it).verdict === 'DENIED',
    );
  });
}

export function describeAddress({ service, port }: ServiceAddress): string {
  const [meant] = port === undefined ? [] : portsMeant({ service, port });
  return `${describeObject(service)}${meant ? ` on ${describePort(meant)}` : ''}`;
}

export function brokenCalls(comparison: Comparison): Regression[] {
  return byAddress(cutCalls(comparison).filter(({ isShared }) => !isShared)).map(({ call, callers }) => ({
    concern: 'OUTAGE',
    subject: namespacedName(call.service),
    message: `Network policies cut ${describeAddress(call)} off from ${callers}, whose settings name it.`,
  }));
}

export function doubtfulCalls(comparison: Comparison): Gap[] {
  return byAddress(cutCalls(comparison).filter(({ isShared }) => isShared)).map(({ call, callers }) => ({
    cause: 'NOT_READ',
    object: refOf(call.service),
    reason: `Network policies cut ${describeAddress(call)} off from ${callers}. A shared ConfigMap names it, and which of its readers call it is not known.`,
    remedy: 'Check that these do not call it.',
  }));
}

/** Those that lose some pod behind the Service, and with it a share of their connections. */
export const cutCalls = perObject((comparison: Comparison): readonly ConfiguredCall[] => {
  const network = new Network(comparison.after);
  const cuts = connectionChanges(comparison).changes.filter((it) => it.before === 'ALLOWED' && it.after === 'DENIED');
  return [...groupBy(cuts, ({ from }) => from)].flatMap(([caller, own]) => {
    if (caller.type !== 'pod') return [];
    const isCut = ({ party, ...port }: Target): boolean =>
      own.some(
        ({ to, ports }) =>
          to.type === 'pod' &&
          party.type === 'pod' &&
          to.owner === party.owner &&
          ports.some((it) => holdsPort(it, port)),
      );
    return configuredCallsOf(comparison.after, caller).filter(({ servers }) =>
      servers.some((targets) => targets.some(isCut) && isKeptFrom(network, caller, targets)),
    );
  });
});

function byAddress(calls: readonly ConfiguredCall[]): { call: ConfiguredCall; callers: string }[] {
  return [...groupBy(calls, describeAddress).values()].map((alike) => ({
    call: alike[0] as ConfiguredCall,
    callers: describeParties(
      uniqueBy(
        alike.map(({ caller }) => caller),
        ({ name }) => name,
      ),
    ),
  }));
}

/** A headless Service passes any port on, and `targetsAmong` finds nothing for one that another does not offer. */
function portsMeant({ service, port }: Pick<ServiceAddress, 'service' | 'port'>): Port[] {
  const offered = offeredPorts(service).filter((it) => port === undefined || it.port === port);
  return offered.length > 0 || port === undefined ? offered : [{ protocol: 'TCP', port }];
}

function isIdle(workload: KubeObject): boolean {
  const hasEnded = ['Complete', 'Failed'].some((type) => conditionOf(workload, type)?.status === 'True');
  return hasEnded || desiredReplicas(workload) === 0;
}
