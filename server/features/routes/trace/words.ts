import { groupBy } from '../../../model/collections.ts';
import type { Backend } from './backends.ts';
import { sumOfPercents } from './trace.ts';
import type { Ending, Trace } from './types.ts';

/** `reviews:9080 (v2)`. The namespace is left to the caller, and so is the usual port. */
export function describeBackend({ service, port, subset }: Backend): string {
  return `${service}${port === undefined || port === 80 ? '' : `:${port}`}${subset ? ` (${subset})` : ''}`;
}

export function describePercent(percent: number): string {
  return `${Number(percent.toFixed(2))}%`;
}

/** `web`, `90% web, 10% web-next`, `301 to https://shop.example.com/`, `404`. */
export function describeOutcome({ endings }: Pick<Trace, 'endings'>, withNamespaces = false): string {
  const shares = [...groupBy(endings, (ending) => describeEnding(ending, withNamespaces))];
  return shares
    .map(([text, group]) => (shares.length === 1 ? text : `${describePercent(sumOfPercents(group))} ${text}`))
    .join(', ');
}

/** Completes "the request …". */
export function describeFate(trace: Trace): string {
  const verb = { FORWARD: 'goes to', REDIRECT: 'gets a', RESPOND: 'gets', NO_ROUTE: 'has', UNKNOWN: undefined }[
    trace.outcome
  ];
  return verb ? `${verb} ${describeOutcome(trace)}` : 'is taken by it';
}

export function describeEnding({ outcome, backend, status, location }: Ending, withNamespace = false): string {
  if (backend) return `${withNamespace ? `${backend.namespace}/` : ''}${describeBackend(backend)}`;
  if (outcome === 'REDIRECT') return `${status} to ${location}`;
  if (outcome === 'RESPOND') return `status ${status}`;
  return outcome === 'NO_ROUTE' ? 'no route (404)' : 'unknown';
}
