import { endpointOf } from '../../../common/endpoint.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { hostOfService } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inClusterDomain } from '../dns/cluster-domain.ts';
import { hasPolicies } from '../mesh/authorization/binding.ts';
import type { HopVerdict } from '../network-policy/hop.ts';
import { MESH } from '../routes/apis/istio/names.ts';
import { deliveryOf } from '../routes/trace/delivery.ts';
import { tryTrace } from '../routes/trace/trace.ts';
import { adapterOf } from './adapter.ts';
import type { Destination } from './destination.ts';

/** An event is a POST, which Istio's policies at the sink judge like any other. With no source, the sender is not known. */
export function authorizationObstacleOf(
  snapshot: Snapshot,
  { object, uri }: Destination,
  source: KubeObject | undefined,
): HopVerdict | undefined {
  if (!object || !hasPolicies(snapshot) || ![Kind.Service, Kind.KnativeService].some((it) => it === kindIdOf(object)))
    return undefined;
  const url = uri ?? `http://${inClusterDomain(snapshot, hostOfService(object))}`;
  const [sender] = source ? adapterOf(snapshot, source).workloads : [];
  const trace = tryTrace(snapshot, {
    url,
    method: 'POST',
    ...(sender ? { from: endpointOf(sender) } : { gateway: MESH }),
  });
  const delivery = trace && deliveryOf(snapshot, trace);
  const reason = delivery?.reasons.find(({ cause }) => cause === 'AUTHORIZATION');
  const isRefused = reason?.status === 'BLOCKED' && delivery?.status === 'BLOCKED';
  return reason && { verdict: isRefused ? 'DENIED' : 'UNKNOWN', message: reason.message };
}
