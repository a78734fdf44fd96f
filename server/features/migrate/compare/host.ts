// One host on ingress-nginx against the same host on a Gateway. Requests are grouped by the row that they take on each
// side, as in a plan, and each group is proven alike or gets an example.
import { uniqueBy } from '../../../../common/collections.ts';
import { Budget } from '../../../model/budget.ts';
import { isWildcard } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { PREFLIGHT } from '../../routes/apis/gateway-api/http-route.ts';
import type { Address, Sides } from '../../routes/compare/addresses.ts';
import { classOf } from '../../routes/compare/branch-pairs.ts';
import { describeClass } from '../../routes/compare/classes.ts';
import { MOVE_KINDS, type MovedClass } from '../../routes/compare/difference.ts';
import { meetingsOf } from '../../routes/compare/meetings.ts';
import { fold, type Move } from '../../routes/compare/moved-requests.ts';
import { describeRequest, type TraceRequest, USUAL_PORT } from '../../routes/request.ts';
import { type RequestSet, RequestSpace } from '../../routes/request-space/request-space.ts';
import { exampleHost } from '../../routes/request-space/table-space.ts';
import type { Interceptor } from '../../routes/table/interceptor.ts';
import { ordinaryRows } from '../../routes/table/rows.ts';
import type { HostTable, Row } from '../../routes/table/types.ts';
import { candidateTables } from '../../routes/trace/entry.ts';
import { expectedOutcome } from '../../routes/trace/provisos.ts';
import { tryTrace } from '../../routes/trace/trace.ts';
import type { Trace } from '../../routes/trace/types.ts';
import type { Source } from '../source.ts';
import type { Task } from '../task.ts';
import { doubtsAbout } from './doubts.ts';
import { judge } from './ending.ts';
import { compareGuards, guardsAmong } from './guards.ts';
import { type MinorDifference, minorDifference } from './minor.ts';
import { pathsMatching } from './path-maps.ts';
import { type Meeting, probesOf } from './probes.ts';

/** Where a host is served before and after. */
export interface Crossing {
  readonly sides: Sides<Snapshot>;
  /** As a request's `gateway` takes them. */
  readonly entries: Sides<string>;
  readonly source: Source;
  /** Clients refuse the old proxy's certificate for the host. */
  readonly isSelfSigned: boolean;
  /** The old proxy passes on a header with `_` in its name, so to lose one is no minor difference. */
  readonly keepsUnderscores: boolean;
  /** The old tables of a name. */
  tablesOf(host: string): readonly HostTable[];
}

export interface HostComparison {
  readonly moves: readonly Move[];
  readonly minor: readonly MinorDifference[];
  /** Why there may be more moves. */
  readonly doubts: readonly Task[];
  /** With `isOpen`, requests that it guarded reach their backend without it. */
  readonly lostGuards: readonly { readonly interceptor: Interceptor; readonly isOpen: boolean }[];
  /** A request that is forwarded, over HTTPS if one is. */
  readonly example: TraceRequest | undefined;
}

interface Findings {
  readonly moved: { readonly address: Address; readonly move: MovedClass }[];
  readonly minor: MinorDifference[];
  readonly doubts: Task[];
  readonly lostGuards: HostComparison['lostGuards'][number][];
  readonly forwarded: TraceRequest[];
}

const STEPS_PER_ADDRESS = 3_000_000;
const COST_OF_EXAMPLE = 1_000;
const TOO_MANY: Task = {
  reason: 'Its rules tell apart too many kinds of request to compare them all.',
  isGuard: false,
};
const OTHER_ADDRESS: Task = {
  reason:
    'The Gateway takes a caller’s address from a proxy before it, so its ranges may admit others than nginx’s do.',
  remedy: 'Try them from inside and outside each range.',
  isGuard: true,
};

/** How these fare is a minor difference, so they are no part of any class. */
const UNUSUAL: readonly RequestSet[] = [pathsMatching(String.raw`.*(//|/\.\.?(/|$)|[^!-~]|[%;\\]).*`)];

export function compareHost(crossing: Crossing, host: string): HostComparison {
  const found: Findings = { moved: [], minor: [], doubts: [], lostGuards: [], forwarded: [] };
  const name = exampleHost(crossing.sides, host);
  // An Ingress's wildcard stands for one label, and a Gateway's for several.
  for (const example of host.startsWith('*.') ? [name, `deeper.${name}`] : [name]) {
    for (const table of crossing.tablesOf(example)) {
      const place = {
        scheme: table.scheme,
        port: USUAL_PORT[table.scheme],
        host: example,
        wildcard: isWildcard(host) ? host : undefined,
      };
      const [now] = candidateTables(crossing.sides[1], { ...place, authority: example }, crossing.entries[1]);
      compareAt(crossing, { place, gateway: undefined, tables: [table, now] }, found);
    }
  }
  const moved = uniqueBy(found.moved, ({ move }) => JSON.stringify(move.request));
  return {
    moves: fold(host, moved).sort(
      (a, b) => Number(!a.exposure) - Number(!b.exposure) || MOVE_KINDS.indexOf(a.kind) - MOVE_KINDS.indexOf(b.kind),
    ),
    minor: uniqueBy(found.minor, ({ kind }) => kind),
    doubts: found.doubts,
    lostGuards: found.lostGuards,
    example: found.forwarded.filter(({ method, headers }) => !method && !headers).at(-1),
  };
}

/** The minor differences that hold for a whole proxy, tried on a request that it forwards. */
export function unusualRequests(crossing: Crossing, { url }: TraceRequest): MinorDifference[] {
  const tried = [
    ...['//x', '/x/../y', '/x%2Fy'].map((end) => ['UNUSUAL_PATH', { url: url.replace(/\/?$/, end) }] as const),
    ...(crossing.keepsUnderscores ? [] : [['UNDERSCORE', { url, headers: { x_trace: '1' } }] as const]),
  ];
  return tried.flatMap(([kind, request]) => {
    const traces = tracesOf(crossing, request);
    const minor = traces && minorDifference(kind, request, traces);
    return minor && minor.from !== minor.to ? minor : [];
  });
}

function compareAt(crossing: Crossing, address: Address, found: Findings): void {
  const { place, tables } = address;
  const budget = new Budget(STEPS_PER_ADDRESS);
  const space = new RequestSpace(place, budget);
  const [olds = [], news = []] = tables.map((table): (Row | undefined)[] => [
    ...(table && ordinaryRows(table).length > 0 ? table.rows : []),
    undefined,
  ]);
  const [oldSets = [], newSets = []] = [olds, news].map((rows) => rows.map((row) => row?.match ?? { conditions: [] }));
  for (const { old, now } of meetingsOf(oldSets, newSets)) {
    if (!budget.spend()) break;
    const { within, outside } = classOf(
      { choices: [{ among: oldSets, index: old }] },
      { choices: [{ among: newSets, index: now }] },
    );
    const requests = { within, outside: [...outside, ...UNUSUAL] };
    // A rule with a CORS filter answers preflights itself, so they speak for its class only where it has no others.
    const usual = space.find(within, [...requests.outside, PREFLIGHT]);
    const search = usual.state === 'none' ? space.find(within, requests.outside) : usual;
    if (search.state === 'undecided') found.doubts.push(TOO_MANY);
    if (search.state !== 'found') continue;
    lookInto(crossing, address, { requests, example: search.request, old: olds[old], now: news[now] }, budget, found);
  }
  if (budget.exhausted) found.doubts.push(TOO_MANY);
}

function lookInto(crossing: Crossing, address: Address, meeting: Meeting, budget: Budget, found: Findings): void {
  const { sides, source } = crossing;
  const { old, now, example, requests } = meeting;
  const table = address.tables[0] as HostTable;
  const first = tracesOf(crossing, example);
  if (!first) {
    found.doubts.push(unproven(example));
    return;
  }
  if (table.isIncidental && !now) {
    if (expectedOutcome(first[0]) !== 'NO_ROUTE') found.minor.push(minorDifference('SELF_SIGNED', example, first));
    return;
  }
  found.doubts.push(...doubtsAbout(sides, first));
  const [was, is] = first;
  const guards = compareGuards(old ? source.guardsOf(old) : [], guardsAmong(now?.interceptors ?? []), example);
  const isOpen = is.backends.some((a) =>
    was.backends.some((b) => a.namespace === b.namespace && a.service === b.service),
  );
  const isShut =
    now?.rule.action.type === 'forward' && now.rule.action.destinations.every(({ weight }) => weight === 0);
  if (was.backends.length > 0 && (is.backends.length > 0 || isShut))
    found.lostGuards.push(...guards.lost.map((interceptor) => ({ interceptor, isOpen })));
  if (address.tables[1]?.trustedHops && now?.interceptors?.some(({ byAddress }) => byAddress))
    found.doubts.push(OTHER_ADDRESS);
  if (is.backends.length > 0) found.forwarded.push(example);

  const byAddress = guards.addresses
    .slice(0, 1)
    .map((ip) => ({ request: { ...example, from: { ip } }, mustDiffer: false }));
  for (const { request, mustDiffer } of [
    ...(isOpen ? byAddress : []),
    ...probesOf(meeting, table, address.place, budget),
    ...byAddress,
  ]) {
    budget.spend(COST_OF_EXAMPLE);
    const traces = request === example ? first : request && tracesOf(crossing, request);
    if (!request || !traces) {
      found.doubts.push(unproven(example));
      continue;
    }
    const { difference, minor } = judge(sides, request, traces, source);
    const isOnlyUnblocked =
      difference?.kind === 'STARTS' && difference.from === difference.to && difference.details.length === 1;
    if (difference && !(isOnlyUnblocked && crossing.isSelfSigned && table.scheme === 'https')) {
      const [before, after] = traces;
      const matching = describeClass(requests, [old ?? [], now ?? []].flat());
      found.moved.push({ address, move: { ...difference, request, before, after, matching } });
      return;
    }
    if (minor) found.minor.push(minorDifference(minor, request, traces));
    if (mustDiffer && traces.some((it) => expectedOutcome(it) !== 'RESPOND')) found.doubts.push(unproven(request));
  }
}

function tracesOf({ sides, entries }: Crossing, request: TraceRequest): Sides<Trace> | undefined {
  const [before, after] = sides.map((side, index) => tryTrace(side, { ...request, gateway: entries[index] }));
  return before && after && [before, after];
}

function unproven(request: TraceRequest): Task {
  return {
    reason: `No difference was found for requests like ${describeRequest(request)}, but their rewrites cannot be proven the same.`,
    remedy: 'Trace the paths that matter on both sides.',
    isGuard: false,
  };
}
