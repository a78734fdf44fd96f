import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { ROUTE_APIS } from '../apis/index.ts';
import type { DeliveryReason, HostTable, Row } from '../table/types.ts';
import { judgedWays } from './authorization.ts';
import { policyReasons } from './authorization-words.ts';
import { guardsOf, silentGuardsAt } from './guards.ts';
import { lastHopsOf } from './last-hop.ts';
import { networkReasonsAtEntry, networkReasonsBetween } from './network-reasons.ts';
import { expectedOutcome } from './provisos.ts';
import type { Ending, Trace, TraceStep } from './types.ts';

/** The gravest first. */
export const DELIVERY_STATUSES = ['BLOCKED', 'UNKNOWN', 'CONDITIONAL', 'REACHES'] as const;

/** Whether a request that the routes forward then gets there. */
export interface Delivery {
  /** Where only some shares or pods fail, that of the rest. */
  readonly status: DeliveryReason['status'];
  readonly partial: boolean;
  readonly reasons: readonly DeliveryReason[];
  readonly assumptions: readonly string[];
}

/** One way through the tree, to one sort of pod, and all that stands in it. */
interface Way {
  readonly ending: Ending;
  readonly reasons: readonly DeliveryReason[];
}

/** Other outcomes than FORWARD have one only where something stops or guards the request. */
export function deliveryOf(snapshot: Snapshot, trace: Trace): Delivery | undefined {
  const judged = groupBy(judgedWays(snapshot, trace), ({ ending }) => ending);
  const ways = waysOf(snapshot, trace).flatMap(({ ending, reasons }) =>
    (judged.get(ending) ?? []).map((way) => ({
      ending,
      reasons: [...reasons, ...policyReasons(way)],
    })),
  );
  return deliveryOver(trace, ways);
}

/** What holds for every request that takes the trace's way, whatever Istio's policies make of each. */
export function deliveryBeforeAuthorization(snapshot: Snapshot, trace: Trace): Delivery | undefined {
  return deliveryOver(trace, waysOf(snapshot, trace));
}

function waysOf(snapshot: Snapshot, { steps: [root] }: Trace): Way[] {
  return root ? waysFrom(snapshot, root) : [];
}

function deliveryOver({ outcome, endings }: Trace, all: readonly Way[]): Delivery | undefined {
  const forwarded = all.filter(({ ending }) => ending.backend);
  const ways = forwarded.length > 0 ? forwarded : all;
  const found = uniqueBy(
    ways.flatMap(({ reasons }) => reasons),
    ({ message }) => message,
  );
  const reasons = found.filter(({ status }) => status !== 'REACHES');
  if (outcome !== 'FORWARD' && reasons.length === 0) return undefined;
  const rest = ways.filter((way) => way.reasons.every(({ status }) => status !== 'BLOCKED'));
  const gravest = DELIVERY_STATUSES.find((status) =>
    rest.some((way) => way.reasons.some((it) => it.status === status)),
  );
  const someFail = rest.length < ways.length || (forwarded.length > 0 && endings.some(isFailure));
  return {
    status: rest.length === 0 ? 'BLOCKED' : (gravest ?? 'REACHES'),
    partial: rest.length > 0 && someFail,
    reasons,
    assumptions: found.filter(({ status }) => status === 'REACHES').map(({ message }) => message),
  };
}

/** To follow the outcome in a headline. After an "unless", it must not read as a part of that. */
export function describeDelivery(delivery: Delivery | undefined, isInDoubt = false): string {
  const but = isInDoubt ? '; if it goes that way,' : ', but';
  if (delivery?.status === 'BLOCKED') return `${but} it does not arrive`;
  if (delivery?.partial) return `${but} only some requests arrive`;
  if (delivery?.status === 'UNKNOWN') return '; whether it arrives is not known';
  if (delivery?.status !== 'CONDITIONAL') return '';
  return isInDoubt ? `${but} a guard must let it through` : ', if a guard lets it through';
}

export function obstaclesAtProxy(snapshot: Snapshot, table: HostTable, row: Row): DeliveryReason[] {
  if (table.entry.type === 'MESH') return silentGuardsAt(snapshot, row);
  const own = ROUTE_APIS.find(({ name }) => name === row.rule.api)?.obstaclesAt?.(snapshot, table, row) ?? [];
  return [...networkReasonsAtEntry(snapshot, table), ...own, ...silentGuardsAt(snapshot, row)];
}

/** For comparing two states. A whole Service with no pods is left out, as hosts that go dark tell of that. */
export function blockingCauses(reasons: readonly DeliveryReason[]): string[] {
  return sortedUnique(
    reasons
      .filter(({ status, cause, origin }) => status === 'BLOCKED' && (cause !== 'PODS' || origin))
      .map(({ cause }) => cause),
  );
}

/** What stands in the way at one step's own proxy. */
export function obstaclesAtStep(snapshot: Snapshot, { table, winner }: TraceStep): DeliveryReason[] {
  return winner ? obstaclesAtProxy(snapshot, table, winner) : [];
}

function waysFrom(snapshot: Snapshot, step: TraceStep): Way[] {
  const { table, branches } = step;
  const here = obstaclesAtStep(snapshot, step);
  const onward = branches.flatMap((branch): Way[] => {
    if ('next' in branch) {
      const between = networkReasonsBetween(snapshot, table, branch.next.table);
      return waysFrom(snapshot, branch.next).map((way) => ({ ...way, reasons: [...between, ...way.reasons] }));
    }
    const { ending, destination } = branch;
    const hops = ending.backend && destination ? lastHopsOf(snapshot, table, destination, ending.backend) : [[]];
    return hops.map((reasons) => ({ ending, reasons: [...guardsOf(ending), ...reasons] }));
  });
  return onward.map(({ ending, reasons }) => ({ ending, reasons: [...here, ...reasons] }));
}

function isFailure(ending: Ending): boolean {
  const outcome = expectedOutcome(ending);
  return outcome === 'NO_ROUTE' || (outcome === 'RESPOND' && (ending.status ?? 500) >= 400);
}
