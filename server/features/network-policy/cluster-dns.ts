// Whether policies let a pod ask the cluster's DNS.
import type { Field } from '../../../common/field.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Prefix, parseAddress } from '../bgp/address.ts';
import { podTemplateOf } from '../workloads/templates.ts';
import { addressParty, isOnHostNetwork, namespaceLabelsOf, type PodParty, partiesIn, unseenParty } from './parties.ts';
import type { Network } from './passage.ts';
import type { Rule } from './policy.ts';
import { holdsPort, type Protocol } from './ports.ts';
import { type Target, targetsOf } from './targets.ts';
import { denyingEnd, describeDecision, describeDenial, originOf } from './words.ts';

const DNS_PORT = 53;
/** OpenShift's DNS pods listen here. */
const OTHER_DNS_PORT = 5353;
const NAMESPACE = 'kube-system';
const LABEL = 'k8s-app';

export interface DnsDenial {
  readonly origin: Field;
  /** A sentence that does not name the pod. */
  readonly reason: string;
}

/** Undefined unless every server is surely denied to a pod that asks the cluster's DNS. */
export function dnsDenialOf(network: Network, pod: PodParty, protocol: Protocol): DnsDenial | undefined {
  const policy = pod.template?.spec.at('dnsPolicy').text() ?? 'ClusterFirst';
  if (isOnHostNetwork(pod) || !policy.startsWith('ClusterFirst')) return undefined;
  const known = dnsServersOf(network.snapshot, protocol);
  const mayBeMeant = (): boolean =>
    network.over(pod, 'egress').policies.some((it) => it.policy.rules.egress.some((rule) => isForDns(rule, protocol)));
  if (known.length === 0 && mayBeMeant()) return undefined;
  const servers = known.length > 0 ? known : [assumedServer(network.snapshot, protocol)];
  if (servers.some(({ party }) => party.type === 'pod' && party.owner && party.owner === pod.owner)) return undefined;
  const denials = servers.map(({ party, ...port }) => {
    const connection = network.connection(pod, party, port);
    const end = connection.verdict === 'DENIED' ? denyingEnd(connection) : undefined;
    const origin = end && originOf(connection[end], end, port.port);
    if (!origin) return undefined;
    const decision = describeDecision(connection[end], end);
    return {
      origin,
      reason: end === 'egress' ? (describeDenial(connection) ?? decision) : `At ${party.name}: ${decision}`,
    };
  });
  return denials.every(Boolean) ? denials[0] : undefined;
}

/** Those in view. */
export const dnsServersOf = derive((snapshot, protocol: Protocol): readonly Target[] => {
  const port = { protocol, port: DNS_PORT };
  const services = [
    ...snapshot
      .list(Kind.Service, NAMESPACE)
      .filter(({ metadata }) => [metadata.name, metadata.labels?.[LABEL]].includes('kube-dns')),
    ...snapshot.list(Kind.Service, 'openshift-dns').filter(({ metadata }) => metadata.name === 'dns-default'),
  ];
  const candidates = [
    nodeLocalAddresses(snapshot).map((address) => ({ ...port, party: addressParty(address) })),
    services.flatMap((service) => targetsOf(snapshot, service, port)),
    partiesIn(snapshot, NAMESPACE).flatMap((party) =>
      party.labels.known[LABEL] === 'kube-dns' ? { ...port, party } : [],
    ),
  ];
  return candidates.find(({ length }) => length > 0) ?? [];
});

/** NodeLocal DNS answers on the node itself, where no selector finds it. */
function nodeLocalAddresses(snapshot: Snapshot): Prefix[] {
  return snapshot.list(Kind.DaemonSet).flatMap((daemonSet) => {
    const template = podTemplateOf(daemonSet);
    const isCache = [daemonSet.metadata.labels, template?.labels].some((labels) =>
      /^node-?local-?dns$/.test(labels?.[LABEL] ?? ''),
    );
    if (!isCache || template?.spec.at('hostNetwork').value !== true) return [];
    const line = template.spec
      .at('containers')
      .items()
      .flatMap((it) => [...it.at('command').texts(), ...it.at('args').texts()])
      .join(' ');
    return (/-localip[ =](\S+)/.exec(line)?.[1] ?? '').split(',').flatMap((text) => parseAddress(text) ?? []);
  });
}

function assumedServer(snapshot: Snapshot, protocol: Protocol): Target {
  const labels = { known: { [LABEL]: 'kube-dns' }, whyMore: 'The DNS pods are not in view.' };
  return { protocol, port: DNS_PORT, party: unseenParty(NAMESPACE, namespaceLabelsOf(snapshot, NAMESPACE), labels) };
}

function isForDns({ action, peers, ports }: Rule, protocol: Protocol): boolean {
  const namesPort = ports.some(
    (it) => 'port' in it && [DNS_PORT, OTHER_DNS_PORT].some((port) => holdsPort(it, { protocol, port })),
  );
  return action === 'ALLOW' && namesPort && peers.some((peer) => peer.type !== 'pods' || peer.namespaces);
}
