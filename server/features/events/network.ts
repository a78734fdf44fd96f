// Whether network policies let events into the pods of a sink.

import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { type ServiceName, serviceNamedBy } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type HopVerdict, hopFrom, hopFromUnseen } from '../network-policy/hop.ts';
import { namespaceLabelsOf, type PodParty, partiesOf, unseenParty } from '../network-policy/parties.ts';
import { Network } from '../network-policy/passage.ts';
import { hasNetworkPolicies } from '../network-policy/policies.ts';
import { knativeTarget, type Target, targetsOf } from '../network-policy/targets.ts';
import { adapterOf } from './adapter.ts';
import type { Destination } from './destination.ts';
import { isSubscribable } from './inventory.ts';
import { aliasedHost, hostOf } from './uri.ts';

const KNATIVE = { name: 'Knative', looksLike: /knative|eventing|broker|kourier|istio/i };

/** Where Knative takes events in for its own Broker and channel, which have no address until they are applied. */
const USUAL_INGRESS: Readonly<Record<string, string>> = {
  [Kind.Broker]: 'broker-ingress',
  [Kind.Channel]: 'imc-dispatcher',
  [Kind.InMemoryChannel]: 'imc-dispatcher',
};
const EVENTING_NAMESPACE = 'knative-eventing';
const INGRESS_POD_PORT = 8080;

/** Undefined unless they deny every connection, or may deny some. With no source, a Broker or channel sends them. */
export function networkObstacleOf(
  snapshot: Snapshot,
  { object, uri = '' }: Destination,
  source: KubeObject | undefined,
): HopVerdict | undefined {
  if (!object || !hasNetworkPolicies(snapshot)) return undefined;
  const network = new Network(snapshot);
  const senders = source && kindIdOf(object) !== Kind.KnativeService ? sendersOf(snapshot, source) : [];
  // What Knative's own pods send to each other is left to its installation.
  const targets = isSubscribable(snapshot, object) && senders.length === 0 ? [] : targetsAt(snapshot, object, uri);
  const hops = targets.flatMap((target) =>
    senders.length > 0 ? senders.map((it) => hopFrom(network, it, target)) : hopFromUnseen(network, KNATIVE, target),
  );
  const hop = hops.find(({ verdict }) => verdict !== 'ALLOWED');
  return hop && (hops.every(({ verdict }) => verdict === 'DENIED') ? hop : { ...hop, verdict: 'UNKNOWN' });
}

function targetsAt(snapshot: Snapshot, object: KubeObject, uri: string): Target[] {
  if (kindIdOf(object) === Kind.KnativeService) return [knativeTarget(snapshot, object)];
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  const port = { protocol: 'TCP', port: Number(url?.port) || (url?.protocol === 'https:' ? 443 : 80) } as const;
  if (kindIdOf(object) === Kind.Service) return targetsOf(snapshot, object, port);
  const ingress = isSubscribable(snapshot, object) ? ingressOf(snapshot, object, uri) : undefined;
  if (!ingress) return [];
  const service = snapshot.get(Kind.Service, ingress.namespace, ingress.name);
  const inView = service ? targetsOf(snapshot, service, port) : [];
  if (inView.length > 0) return inView;
  const labels = { known: {}, whyMore: `The pods that take events in for ${describeObject(object)} are not in view.` };
  const party = unseenParty(ingress.namespace, namespaceLabelsOf(snapshot, ingress.namespace), labels);
  return [{ protocol: 'TCP', port: INGRESS_POD_PORT, party }];
}

/** The Service of the pods that take events in for a Broker or channel. */
function ingressOf(snapshot: Snapshot, subscribable: KubeObject, uri: string): ServiceName | undefined {
  const named = serviceNamedBy(hostOf(uri) ?? '');
  if (named && kindIdOf(subscribable) === Kind.Broker) return named;
  // A channel's own Service is only an alias.
  const alias = named && snapshot.get(Kind.Service, named.namespace, named.name);
  const name = USUAL_INGRESS[kindIdOf(subscribable)];
  const usual = name ? { namespace: EVENTING_NAMESPACE, name } : undefined;
  return serviceNamedBy((alias && aliasedHost(alias)) ?? '') ?? usual;
}

/** Empty for the adapter that all PingSources share, where it is not in view. Any other runs beside its source. */
function sendersOf(snapshot: Snapshot, source: KubeObject): PodParty[] {
  const known = adapterOf(snapshot, source).workloads.flatMap((workload) => partiesOf(snapshot, workload));
  if (known.length > 0 || kindIdOf(source) === Kind.PingSource) return known;
  const labels = { known: {}, whyMore: 'The source’s adapter is not in view.' };
  return [unseenParty(namespaceOf(source), namespaceLabelsOf(snapshot, namespaceOf(source)), labels)];
}
