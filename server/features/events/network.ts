// Whether network policies let events into the pods of a sink.
import { type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type HopVerdict, hopFrom, hopFromUnseen } from '../network-policy/hop.ts';
import { namespaceLabelsOf, type PodParty, partiesOf, unseenParty } from '../network-policy/parties.ts';
import { Network } from '../network-policy/passage.ts';
import { hasNetworkPolicies } from '../network-policy/policies.ts';
import { knativeTarget, targetsOf } from '../network-policy/targets.ts';
import { adapterOf } from './adapter.ts';
import type { Destination } from './destination.ts';

const KNATIVE = { name: 'Knative', looksLike: /knative|eventing|broker|kourier|istio/i };

/**
 * Undefined unless they deny every connection, or may deny some. With no source, a Broker or channel sends them.
 * Pods of a Broker or channel are not looked at.
 */
export function networkObstacleOf(
  snapshot: Snapshot,
  { object, uri = '' }: Destination,
  source: KubeObject | undefined,
): HopVerdict | undefined {
  if (!object || !hasNetworkPolicies(snapshot)) return undefined;
  const isKnative = kindIdOf(object) === Kind.KnativeService;
  if (!isKnative && kindIdOf(object) !== Kind.Service) return undefined;
  const network = new Network(snapshot);
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  const port = { protocol: 'TCP', port: Number(url?.port) || (url?.protocol === 'https:' ? 443 : 80) } as const;
  const senders = source && !isKnative ? sendersOf(snapshot, source) : [];
  const targets = isKnative ? [knativeTarget(snapshot, object)] : targetsOf(snapshot, object, port);
  const hops = targets.flatMap((target) =>
    senders.length > 0 ? senders.map((it) => hopFrom(network, it, target)) : hopFromUnseen(network, KNATIVE, target),
  );
  const hop = hops.find(({ verdict }) => verdict !== 'ALLOWED');
  return hop && (hops.every(({ verdict }) => verdict === 'DENIED') ? hop : { ...hop, verdict: 'UNKNOWN' });
}

/** Empty for the adapter that all PingSources share, where it is not in view. Any other runs beside its source. */
function sendersOf(snapshot: Snapshot, source: KubeObject): PodParty[] {
  const known = adapterOf(snapshot, source).workloads.flatMap((workload) => partiesOf(snapshot, workload));
  if (known.length > 0 || kindIdOf(source) === Kind.PingSource) return known;
  const labels = { known: {}, whyMore: 'The source’s adapter is not in view.' };
  return [unseenParty(namespaceOf(source), namespaceLabelsOf(snapshot, namespaceOf(source)), labels)];
}
