// The requests of one class of the routes that Istio's policies newly refuse or let through.

import { groupBy } from '../../../../common/collections.ts';
import { endpointOf } from '../../../../common/endpoint.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { Budget } from '../../../model/budget.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Doubt } from '../../mesh/authorization/facts.ts';
import { MESH } from '../apis/istio/names.ts';
import { describeRequest, parseRequest, type TraceRequest } from '../request.ts';
import { judgedWays } from '../trace/authorization.ts';
import { describeDoubt } from '../trace/authorization-words.ts';
import { deliveryBeforeAuthorization } from '../trace/delivery.ts';
import type { Trace } from '../trace/types.ts';
import { describeOutcome } from '../trace/words.ts';
import type { Address, Sides } from './addresses.ts';
import { describeStandIn, tracesOf } from './both-traces.ts';
import { type Cases, partsOf } from './caller-parts.ts';
import { isCutOff, type MovedClass, servedPercent } from './difference.ts';
import { doubtAbout } from './doubts.ts';
import type { RequestClass } from './examples.ts';
import { type ChangeOfFate, changeOfFate } from './fates.ts';
import { judgedClass } from './judged-class.ts';
import { admitsByName, judgedAsNarrowing, likelyCallers, speaksGrpc } from './least-privilege.ts';
import { type OperationSet, Operations } from './operations.ts';

export interface Rejudged {
  readonly moved: readonly MovedClass[];
  readonly undecided: readonly Gap[];
}

/** One case whose fate changes. */
interface Lead extends Cases {
  readonly change: ChangeOfFate;
  readonly request: TraceRequest;
  /** Set where it changes only if something that is not known turns out one way. */
  readonly guess: Doubt | undefined;
  /** Whether the settings of its sender name the host. */
  readonly isLikely?: boolean;
}

const MAX_TRIES = 5;

/** `example` is any request of the class, which shows the way that they all take. */
export function compareAuthorization(
  sides: Sides<Snapshot>,
  address: Address,
  whole: RequestClass,
  example: TraceRequest,
  budget: Budget,
): Rejudged {
  const traces = tracesOf(sides, example);
  const [oldRoot, newRoot] = traces?.map(({ steps }) => steps[0]) ?? [];
  if (!traces || !oldRoot || !newRoot) return { moved: [], undecided: [] };
  // Where the routes serve it on one side only, their own comparison tells.
  const isServed = (side: 0 | 1): boolean =>
    servedPercent(traces[side]) > 0 && !isCutOff(deliveryBeforeAuthorization(sides[side], traces[side]));
  if (!isServed(0) || !isServed(1)) return { moved: [], undecided: [] };

  const { ways, variants, isInside, isComplete, forEach } = judgedClass(
    sides,
    address,
    whole,
    example,
    [oldRoot, newRoot],
    budget,
  );
  const operations = new Operations(ways);
  const leads: Lead[] = [];
  const admissions: Cases[] = [];
  forEach((one, judged) => {
    const [before, after] = [judged(0), judged(1)];
    const change = changeOfFate([before, after]);
    const block = operations.blockOf(variants.valuesIn(one, 'method'), variants.valuesIn(one, 'path'));
    const callers = variants.callersIn(one);
    if (after.some(admitsByName)) admissions.push({ block, callers });
    if (!change) return;
    const request = { ...variants.exampleOf(one), ...(!isInside && address.gateway && { gateway: address.gateway }) };
    leads.push({ change, request, block, callers, guess: variants.guessedIn(one) });
  });

  const { host } = address.place;
  const isUsable = (kept: OperationSet): boolean =>
    speaksGrpc(sides[1], address.place) ? operations.hasMethod(kept, 'POST') : kept.size > 0;
  const byChange = groupBy(leads, ({ change }) => `${change.kind} ${change.detail}`);
  const results = [...byChange.values()].flatMap((alike) => {
    const enforcer = isInside && alike.every(({ change }) => change.newlyGuarded) && alike[0]?.change.newlyGuarded;
    return partsOf(alike, enforcer ? admissions : [], operations).map(({ leads, moved, kept }) => {
      const refused = callersOf(leads);
      const likely = enforcer ? likelyCallers(sides[1], host, refused) : [];
      const result = confirmed(sides, isInside ? leads.map((it) => sentBy(it, likely)) : leads, traces);
      if (!('kind' in result)) return result;
      const details = [...result.details, ...describeExtent(operations, result.request, moved, kept)];
      const move = { ...result, details };
      if (!enforcer) return move;
      return isUsable(kept)
        ? { ...move, kind: 'GUARD' as const }
        : judgedAsNarrowing(sides[1], move, { host, enforcer, refused });
    });
  });
  const unfollowed = 'A policy goes by a path or header whose values could not all be tried.';
  return {
    moved: results.filter((it) => 'kind' in it),
    undecided: [...results.filter((it) => 'cause' in it), ...(isComplete ? [] : [doubtAbout(example, unfollowed)])],
  };
}

/** One example does not show the other methods and paths that move with it. */
function describeExtent(
  operations: Operations,
  { method = 'GET', url }: TraceRequest,
  moved: OperationSet,
  kept: OperationSet,
): string[] {
  const extent = operations.describe(moved);
  if (kept.size > 0)
    return [
      `the caller keeps ${operations.describe(kept)}, and loses ${operations.areAll(kept, moved) ? 'all else' : extent}`,
    ];
  const { path } = parseRequest({ url });
  const isShown = ['', method, `${method} to ${path}`].includes(extent);
  return isShown ? [] : [`this holds for ${extent}`];
}

/** With the likeliest of its callers as the sender. */
function sentBy(lead: Lead, likely: readonly KubeObject[]): Lead {
  const { from, ...request } = lead.request;
  const own = new Set(callersOf([lead]));
  const caller = likely.find((it) => own.has(it)) ?? lead.callers[0]?.object;
  return {
    ...lead,
    isLikely: caller !== undefined && likely.includes(caller),
    request: caller ? { ...request, from: endpointOf(caller) } : { ...request, gateway: MESH },
  };
}

/** A move only where two traces of the example bear it out. */
function confirmed(sides: Sides<Snapshot>, leads: readonly Lead[], ofClass: Sides<Trace>): MovedClass | Gap {
  const isUnseen = ({ callers: [caller] }: Lead): boolean => caller !== undefined && !caller.object;
  const rank = (lead: Lead): number =>
    (isUnseen(lead) ? 8 - 4 * Number(lead.callers[0]?.isNamed ?? false) : 0) +
    2 * Number(!!lead.guess) +
    Number(!!lead.request.jwt) -
    Number(!!lead.isLikely) / 2;
  const ranked = leads.toSorted((a, b) => rank(a) - rank(b));
  for (const lead of ranked.filter((it) => !isUnseen(it)).slice(0, MAX_TRIES)) {
    const traces = tracesOf(sides, lead.request);
    const change = traces && changeOfFate([judgedWays(sides[0], traces[0]), judgedWays(sides[1], traces[1])]);
    if (!traces || change?.kind !== lead.change.kind) continue;
    const move = moveOf(lead.request, change, traces, '');
    const callers = callersOf(leads);
    return {
      ...move,
      details: [...move.details, ...describeStandIn(sides, lead.request)],
      ...(callers.length > 0 && { callers }),
    };
  }
  const [first] = ranked as [Lead];
  if (isUnseen(first) && !first.guess) return moveOfUnseen(first, tracesOf(sides, first.request) ?? ofClass);
  const { request, change, guess } = first;
  return {
    cause: 'NOT_MODELLED',
    reason: `Requests like ${describeRequest(request)} may be judged differently: ${change.detail}.${guess ? ` ${describeDoubt(guess)}` : ''}`,
  };
}

function moveOf(
  request: TraceRequest,
  change: ChangeOfFate,
  [before, after]: Sides<Trace>,
  callers: string,
): MovedClass {
  const { kind, detail, isExposure, refusals } = change;
  return {
    kind,
    from: refusals[0] ?? describeOutcome(before),
    to: refusals[1] ?? describeOutcome(after),
    fromEndings: before.endings,
    toEndings: after.endings,
    details: [detail],
    exposure: isExposure ? detail : undefined,
    caveat: '',
    doubts: [],
    isByPolicy: true,
    request,
    before,
    after,
    matching: `requests${callers} that the policies judge like this one`,
  };
}

/** No trace can name such a caller, and it may not exist, so to refuse it is no outage. */
function moveOfUnseen({ request, change, callers: [caller] }: Lead, traces: Sides<Trace>): MovedClass {
  const who = `a caller whose calls are not in view, ${caller?.identity ? `such as ${caller.identity}` : 'with no sidecar'}`;
  const kind = change.kind === 'STOPS' ? 'GUARD' : change.kind;
  const move = moveOf(request, { ...change, kind, detail: `for ${who}, ${change.detail}` }, traces, ` of ${who},`);
  const gap: Gap = {
    cause: 'NOT_READ',
    reason: `${caller?.identity}, which a policy names, would be refused. Nothing in view calls as it.`,
    remedy: 'Check that it no longer calls.',
  };
  return change.kind === 'STOPS' && caller?.isNamed ? { ...move, doubts: [gap] } : move;
}

function callersOf(leads: readonly Lead[]): KubeObject[] {
  return [...new Set(leads.flatMap(({ callers }) => callers))].flatMap(({ alike = [] }) => alike);
}
