import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors.ts';
import { listed } from '../../../../common/text.ts';
import { HeapFullError } from '../../../model/heap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain } from '../../dns/cluster-domain.ts';
import { callerOf, findPodAt } from '../../mesh/callers.ts';
import { hostIn, parseRequest, type TraceRequest } from '../request.ts';
import type { HostTable } from '../table/types.ts';
import { whatElseMayServe } from './elsewhere.ts';
import { chooseEntry } from './entry.ts';
import { expectedOutcome, withProvisos } from './provisos.ts';
import type { Ending, Trace } from './types.ts';
import { whyUnserved } from './unserved.ts';
import { endingsFrom, stepsFrom, walk } from './walk.ts';

export type { TraceRequest } from '../request.ts';
export type { Trace } from './types.ts';

/** Where a request would go. Nothing is sent. Throws a `UserError` for a request that cannot be read. */
export function traceRequest(snapshot: Snapshot, request: TraceRequest): Trace {
  const sent = parseRequest(request);
  const gateway = request.gateway || undefined;
  const pod = request.from && findPodAt(snapshot, request.from);
  const { table, alternatives, assumptions } = chooseEntry(snapshot, sent, gateway, pod && callerOf(pod));
  const elsewhere = whatElseMayServe(snapshot, sent, table);
  const provisosOn = ({ outcome }: Ending): Trace['unless'] =>
    elsewhere.direct.length === 0 && outcome === 'NO_ROUTE' ? elsewhere.remote : elsewhere.direct;
  const walked =
    table &&
    walk(snapshot, withDomainChecked(snapshot, table, hostIn(sent.authority)), sent, provisosOn, request.from?.ip);
  const isConnection = sent.scheme === 'tcp' || sent.scheme === 'tls';
  const endings = (
    walked ? endingsFrom(walked.root) : [unserved(whyUnserved(snapshot, sent, gateway), provisosOn)]
  ).map((it) => (isConnection && expectedOutcome(it) === 'NO_ROUTE' ? { ...it, isConnection } : it));

  const leading = endings.toSorted((a, b) => precedenceOf(a) - precedenceOf(b))[0] as Ending;
  const { outcome, forwarded, status, location, reason } = leading;
  const likeliest = endings.find(({ backend }) => backend) ?? leading;
  const isOpen = endings.some((ending) => expectedOutcome(ending) === 'UNKNOWN');
  const others = listed(alternatives.map(({ label }) => label));
  const stated = [
    ...assumptions,
    ...(table && others ? [`The request enters at ${table.entry.label}. The host is also served by ${others}.`] : []),
    ...(walked?.assumptions ?? []),
    ...(outcome === 'UNKNOWN' ? [] : elsewhere.assumptions(outcome)),
  ];
  return {
    request,
    outcome,
    expected: outcome === 'UNKNOWN' && !isOpen ? expectedOutcome(likeliest) : undefined,
    unless: uniqueBy(
      endings.flatMap(({ unless }) => unless),
      ({ reason }) => reason,
    ),
    backends: backendsOf(endings),
    forwarded,
    status,
    location,
    reason,
    endings,
    steps: walked ? stepsFrom(walked.root) : [],
    alternatives,
    assumptions: [...new Set(stated)],
  };
}

/** For a request made up from what routes say, where a host or a header's name may be one that nobody can send. */
export function tryTrace(snapshot: Snapshot, request: TraceRequest): Trace | undefined {
  try {
    return traceRequest(snapshot, request);
  } catch (error) {
    if (error instanceof UserError && !(error instanceof HeapFullError)) return undefined;
    throw error;
  }
}

/** Tables hold a Service under cluster.local too, but in a cluster with another domain DNS need not know that name. */
function withDomainChecked(snapshot: Snapshot, table: HostTable, host: string): HostTable {
  const ownName = inClusterDomain(snapshot, host);
  if (!table.entry.internal || ownName === host) return table;
  return {
    ...table,
    unknown: `${host} is outside this cluster's domain, so it may not resolve. Did you mean ${ownName}?`,
  };
}

function unserved(reason: string, provisosOn: (ending: Ending) => Trace['unless']): Ending {
  const ending = { outcome: 'NO_ROUTE', percent: 100, reason, traits: [], interceptors: [], unless: [] } as const;
  return withProvisos(ending, provisosOn(ending));
}

/** The ending that speaks for the whole trace: an unknown one, and of equals one that is forwarded. */
function precedenceOf({ outcome, backend }: Ending): number {
  return (outcome === 'UNKNOWN' ? 0 : 2) + (backend ? 0 : 1);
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
