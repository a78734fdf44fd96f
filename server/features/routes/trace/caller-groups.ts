import { groupBy } from '../../../../common/collections.ts';
import type { Endpoint } from '../../../../common/endpoint.ts';
import { endpointOf } from '../../../../common/endpoint.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { callersOf } from '../lookup/callers.ts';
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

/** For a request inside the cluster that names no caller. Empty where all callers in view fare as the trace says. */
export function outcomesByCaller(snapshot: Snapshot, trace: Trace): CallerOutcome[] {
  const [root] = trace.steps;
  if (trace.request.from || root?.table.entry.type !== 'MESH') return [];
  const fateOf = (it: Trace): Pick<CallerOutcome, 'summary' | 'delivery'> => ({
    summary: describeOutcome(it),
    delivery: deliveryOf(snapshot, it)?.status,
  });
  const fates = (callersOf([snapshot], hostIn(root.request.authority))?.groups ?? []).flatMap(({ members }) => {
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
