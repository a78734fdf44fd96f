import { groupBy } from '../../../model/collections.ts';
import { UserError } from '../../../model/errors.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { listed } from '../../../model/text.ts';
import { parseRequest, type TraceRequest } from '../request.ts';
import { chooseEntry } from './entry.ts';
import type { Ending, Trace } from './types.ts';
import { whyRoutesMayBeMissing, whyUnserved } from './unserved.ts';
import { type Walk, walk } from './walk.ts';

export type { TraceRequest } from '../request.ts';
export type { Trace } from './types.ts';

/** Where a request would go. Nothing is sent. Throws a `UserError` for a request that cannot be read. */
export function traceRequest(snapshot: Snapshot, request: TraceRequest): Trace {
  const sent = parseRequest(request);
  const gateway = request.gateway || undefined;
  const { table, alternatives, assumptions } = chooseEntry(snapshot, sent, gateway);
  const walked = table ? walk(snapshot, table, sent) : unserved(whyUnserved(snapshot, sent, gateway));

  const unread = whyRoutesMayBeMissing(snapshot);
  const endings = walked.endings.map((ending) => (unread ? inPartialView(ending, unread) : ending));
  const leading =
    endings.find(({ outcome }) => outcome === 'UNKNOWN') ??
    endings.find(({ outcome }) => outcome === 'FORWARD') ??
    (endings[0] as Ending);
  const { outcome, forwarded, status, location, reason } = leading;
  const others = listed(alternatives.map(({ label }) => label));
  const stated = [
    ...assumptions,
    ...(table && others ? [`The request enters at ${table.entry.label}. The host is also served by ${others}.`] : []),
    ...walked.assumptions,
    ...(unread && outcome !== 'UNKNOWN' ? [`No route that we cannot see takes the request first: ${unread}.`] : []),
  ];
  return {
    request,
    outcome,
    backends: outcome === 'FORWARD' ? backendsOf(endings) : [],
    forwarded,
    status,
    location,
    reason,
    endings,
    steps: walked.steps,
    alternatives,
    assumptions: [...new Set(stated)],
  };
}

/** For a request made up from what routes say, where a host or a header's name may be one that nobody can send. */
export function tryTrace(snapshot: Snapshot, request: TraceRequest): Trace | undefined {
  try {
    return traceRequest(snapshot, request);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function unserved(reason: string): Walk {
  return { steps: [], endings: [{ outcome: 'NO_ROUTE', percent: 100, reason, traits: [] }], assumptions: [] };
}

function inPartialView(ending: Ending, unread: string): Ending {
  if (ending.outcome !== 'NO_ROUTE') return ending;
  return { ...ending, outcome: 'UNKNOWN', reason: `${ending.reason} But a route that we cannot see may: ${unread}.` };
}

function backendsOf(endings: readonly Ending[]): Trace['backends'] {
  const shares = endings.flatMap(({ backend, percent }) => (backend ? [{ backend, percent }] : []));
  return [...groupBy(shares, ({ backend }) => JSON.stringify(backend)).values()].flatMap((group) =>
    group.slice(0, 1).map(({ backend }) => ({ ...backend, percent: tidyPercent(sumOfPercents(group)) })),
  );
}

export function sumOfPercents(shares: readonly { readonly percent: number }[]): number {
  return shares.reduce((sum, { percent }) => sum + percent, 0);
}

/** Without the noise of floating point, so that equal shares compare equal. */
export function tidyPercent(percent: number): number {
  return Number(percent.toPrecision(10));
}
