import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { istioGatewayNamed } from '../apis/istio/gateways.ts';
import { report } from '../catalogue.ts';
import { tablesFor } from '../lookup/tables.ts';
import type { TraceRequest } from '../request.ts';
import { routeOrigin } from '../table/authorship.ts';
import { describeRow } from '../table/numbering.ts';
import type { HostTable, Row } from '../table/types.ts';
import { resolveBackend } from '../trace/backends.ts';
import { type Trace, tryTrace } from '../trace/trace.ts';
import { arrivalAt, MAX_STEPS } from '../trace/walk.ts';
import { nameOfRule, quoteRequest } from '../wording.ts';
import { isJudged, notChecked, searchIn } from './table-search.ts';

/** Browsers give up at about this many. */
const MAX_REDIRECTS = 20;

/** Following a rule's redirects comes to an end. */
export function checkRedirectLoops(snapshot: Snapshot, host: string): Finding[] {
  const judge = (row: Row, example: Trace): Finding[] => {
    const urls = loopFrom(snapshot, example);
    if (!urls) return [];
    const chain = urls.length > 5 ? `${urls.slice(0, 3).join(' → ')} and on without end` : urls.join(' → ');
    const message = `${capitalised(nameOfRule(snapshot, row.rule))} redirects in a loop: ${chain}.`;
    return [
      report('route/redirect-loop', routeOrigin(snapshot, row.rule.origin), { subject: describeRow(row), message }),
    ];
  };
  return judgeExamples(snapshot, host, {
    whether: 'a redirect loops',
    isOfInterest: (_, row) => redirects(row),
    judge,
  });
}

/** A request that is sent back into a gateway comes out again. */
export function checkForwardingLoops(snapshot: Snapshot, host: string): Finding[] {
  const whether = 'a request is forwarded in a loop';
  const hops = (table: HostTable, { rule: { action } }: Row): boolean =>
    action.type === 'forward' &&
    action.destinations.some((it) => resolveBackend(snapshot, it, arrivalAt(table, 80)).state === 'hop');
  const judge = (row: Row, example: Trace): Finding[] => {
    const origin = routeOrigin(snapshot, row.rule.origin);
    const loop = example.endings.find(({ loops }) => loops);
    if (!loop) return example.steps.length >= MAX_STEPS ? [notChecked(origin, host, whether)] : [];
    const message = `${capitalised(nameOfRule(snapshot, row.rule))} forwards ${quoteRequest(example.request)} in a loop. ${loop.reason}`;
    return [report('route/forwarding-loop', origin, { subject: describeRow(row), message })];
  };
  return judgeExamples(snapshot, host, { whether, isOfInterest: hops, judge });
}

interface LoopCheck {
  /** Completes "It was not checked whether …". */
  readonly whether: string;
  readonly isOfInterest: (table: HostTable, row: Row) => boolean;
  readonly judge: (row: Row, example: Trace) => Finding[];
}

/** Judges each row of interest by the trace of a request that it wins. */
function judgeExamples(snapshot: Snapshot, host: string, { whether, isOfInterest, judge }: LoopCheck): Finding[] {
  // Whether a redirect comes back depends on servers that such a Gateway is only assumed to have.
  const isAssumed = ({ entry }: HostTable): boolean =>
    entry.type === 'ISTIO_GATEWAY' && istioGatewayNamed(snapshot, entry.gateway)?.source === 'elsewhere';
  return tablesFor(snapshot, host)
    .filter((table) => !isAssumed(table))
    .flatMap((table) => {
      const { space, confirm, undecided } = searchIn(snapshot, host, table);
      const rows = table.rows.filter((row) => isJudged(snapshot, row) && isOfInterest(table, row));
      const findings = rows.flatMap((row) => {
        const example = confirm(space().wonBy(row), row);
        return example ? judge(row, example) : [];
      });
      return [...findings, ...undecided(whether, rows[0])];
    });
}

function redirects({ rule: { action, earlyAnswers = [] } }: Row): boolean {
  if (earlyAnswers.some((it) => it.action.type === 'redirect')) return true;
  if (action.type !== 'forward') return action.type === 'redirect';
  return action.destinations.some(({ instead }) => instead?.type === 'redirect');
}

/** The URLs that a client would visit, if it would never stop. */
function loopFrom(snapshot: Snapshot, start: Trace): string[] | undefined {
  const visited: TraceRequest[] = [start.request];
  for (let trace: Trace | undefined = start; trace?.outcome === 'REDIRECT'; ) {
    // A redirect that sets a cookie may well be meant to come back.
    if (trace.endings.some(({ traits }) => traits.some((trait) => trait.includes('set-cookie')))) return undefined;
    const next = nextRequest(trace);
    const isRepeat = visited.some((it) => it.url === next.url && it.method === next.method && it !== start.request);
    visited.push(next);
    if (isRepeat || visited.length > MAX_REDIRECTS) return shortestLoop(visited.map(({ url }) => url));
    const staysHere: boolean = hostOfUrl(next.url) === hostOfUrl(trace.request.url);
    trace = tryTrace(snapshot, next);
    // That `*` would take another site's name does not mean that the name points here.
    if (!staysHere && trace?.steps[0]?.table.virtualHost === '*') return undefined;
  }
  return undefined;
}

function nextRequest({ request, location = '', status = 0 }: Trace): TraceRequest {
  const { host, ...headers } = request.headers ?? {};
  const keepsEntry = request.gateway === 'mesh' || hostOfUrl(location) === hostOfUrl(request.url);
  return {
    url: location,
    method: status >= 307 ? request.method : undefined,
    // Proxies set this header, and rules that upgrade to HTTPS often look at it.
    headers: { ...headers, 'x-forwarded-proto': location.slice(0, location.indexOf(':')) },
    gateway: keepsEntry ? request.gateway : undefined,
  };
}

function shortestLoop(urls: readonly string[]): string[] {
  const repeat = urls.findIndex((url, index) => urls.indexOf(url) < index);
  return urls.slice(0, repeat < 0 ? undefined : repeat + 1);
}

function hostOfUrl(url: string): string | undefined {
  return /\/\/([^/:?]*)/.exec(url)?.[1];
}
