import { groupBy } from '../../../../common/collections.ts';
import type { Endpoint } from '../../../../common/endpoint.ts';
import { endpointOf } from '../../../../common/endpoint.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hasPolicies } from '../../mesh/authorization/binding.ts';
import { callingPod, identityOfPod } from '../../mesh/callers.ts';
import { traitsOf } from '../../network-policy/parties.ts';
import { hasNetworkPolicies } from '../../network-policy/policies.ts';
import { callersOf, possibleCallers } from '../lookup/callers.ts';
import { hostIn } from '../request.ts';
import type { DeliveryReason } from '../table/types.ts';
import { deliveryOf } from './delivery.ts';
import { tryTrace } from './trace.ts';
import type { Trace } from './types.ts';
import { describeOutcome } from './words.ts';

/** How a request fares for some of those who could send it. */
export interface CallerOutcome {
  /** One of them, which a trace takes as `from`. */
  readonly example: Endpoint;
  readonly count: number;
  /** Of the first few. */
  readonly names: readonly string[];
  readonly summary: string;
  readonly delivery: DeliveryReason['status'] | undefined;
}

const MAX_NAMES = 5;
const MAX_TRACES = 100;

/** For a request inside the cluster that names no caller. Empty where all callers in view fare as the trace says. */
export function outcomesByCaller(snapshot: Snapshot, trace: Trace): CallerOutcome[] {
  const groups = groupsFor(snapshot, trace);
  if (groups.length === 0) return [];
  const fateOf = (it: Trace): Pick<CallerOutcome, 'summary' | 'delivery'> => ({
    summary: describeOutcome(it),
    delivery: deliveryOf(snapshot, it)?.status,
  });
  const fates = groups.slice(0, MAX_TRACES).flatMap((members) => {
    const example = endpointOf(members[0] as KubeObject);
    const own = tryTrace(snapshot, { ...trace.request, from: example });
    return own ? { example, members, fate: fateOf(own) } : [];
  });
  if (fates.every(({ fate }) => sameJson(fate, fateOf(trace)))) return [];
  return [...groupBy(fates, ({ fate }) => JSON.stringify(fate)).values()].map((alike) => {
    const { example, fate } = alike[0] as (typeof fates)[number];
    const members = alike.flatMap((it) => it.members);
    return { example, count: members.length, names: members.slice(0, MAX_NAMES).map(describeObject), ...fate };
  });
}

/** Says so where `outcomesByCaller` leaves some callers out. */
export function callersLeftOut(snapshot: Snapshot, trace: Trace): string[] {
  const { length } = groupsFor(snapshot, trace).slice(MAX_TRACES).flat();
  return length > 0 ? [`The callers were too many to try ${length} of them. Name one to see how it fares.`] : [];
}

/** Callers that routes and policies are sure to treat alike. Those beside the backends come first. */
function groupsFor(snapshot: Snapshot, { request, steps: [root], backends }: Trace): KubeObject[][] {
  if (request.from || root?.table.entry.type !== 'MESH') return [];
  const [byLabels, byIdentity] = [hasNetworkPolicies(snapshot), hasPolicies(snapshot)];
  const byRoutes =
    callersOf([snapshot], hostIn(root.request.authority))?.groups.map(({ members }) => members) ??
    (byLabels ? [possibleCallers(snapshot)] : []);
  const keyOf = (object: KubeObject): string => {
    const pod = byLabels || byIdentity ? callingPod(snapshot, object) : undefined;
    return pod ? `${identityOfPod(snapshot, pod)} ${byLabels && traitsOf(pod.template)}` : '';
  };
  const isFar = ([first]: KubeObject[]): number =>
    Number(!backends.some(({ namespace }) => first && namespace === namespaceOf(first)));
  return byRoutes.flatMap((members) => [...groupBy(members, keyOf).values()]).sort((a, b) => isFar(a) - isFar(b));
}
