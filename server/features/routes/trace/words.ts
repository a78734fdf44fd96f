import { groupBy } from '../../../../common/collections.ts';
import type { Proviso } from '../proviso.ts';
import type { Backend } from './backends.ts';
import { expectedOutcome } from './provisos.ts';
import { sumOfPercents } from './trace.ts';
import type { Ending, Trace } from './types.ts';

/** `reviews:9080 (v2)`. The namespace is left to the caller, and so is the usual port. */
export function describeBackend({ service, port, subset }: Backend): string {
  return `${service}${port === undefined || port === 80 ? '' : `:${port}`}${subset ? ` (${subset})` : ''}`;
}

export function describePercent(percent: number): string {
  return `${Number(percent.toFixed(2))}%`;
}

/** `web`, `90% web, 10% web-next`, `301 to https://shop.example.com/`, `web, unless the filter login intervenes`. */
export function describeOutcome(
  { endings, unless }: Pick<Trace, 'endings' | 'unless'>,
  withNamespaces = false,
): string {
  const shares = [...groupBy(endings, (ending) => describeEnding(ending, withNamespaces))];
  const known = shares
    .map(([text, group]) => (shares.length === 1 ? text : `${describePercent(sumOfPercents(group))} ${text}`))
    .join(', ');
  return known + describeProvisos(known === 'unknown' ? [] : unless);
}

/** With its leading comma, or nothing. */
export function describeProvisos(provisos: readonly Proviso[]): string {
  const [first, ...others] = new Set(provisos.map(({ clause }) => clause));
  if (!first) return '';
  return `, unless ${first}${others.length > 0 ? ` or ${others.length > 1 ? `one of ${others.length} other things happens` : others[0]}` : ''}`;
}

/** Completes "the request …". */
export function describeFate(trace: Trace): string {
  const verb = { FORWARD: 'goes to', REDIRECT: 'gets a', RESPOND: 'gets', NO_ROUTE: 'has', UNKNOWN: undefined }[
    expectedOutcome(trace)
  ];
  return verb ? `${verb} ${describeOutcome(trace)}` : 'is taken by it';
}

export function describeEnding(ending: Ending, withNamespace = false): string {
  const [{ backend, status, location }, outcome] = [ending, expectedOutcome(ending)];
  if (backend) return `${withNamespace ? `${backend.namespace}/` : ''}${describeBackend(backend)}`;
  if (outcome === 'REDIRECT') return `${status} to ${location}`;
  if (ending.grpcStatus) return `gRPC status ${ending.grpcStatus}`;
  if (outcome === 'RESPOND') return status ? `status ${status}` : 'a closed connection';
  if (outcome !== 'NO_ROUTE') return 'unknown';
  return ending.isConnection ? 'no route' : 'no route (404)';
}
