// The requests of one class of the routes that Istio's policies newly refuse or let through.

import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Budget } from '../../../model/budget.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Doubt } from '../../mesh/authorization/facts.ts';
import { MESH } from '../apis/istio/names.ts';
import { describeRequest, type TraceRequest } from '../request.ts';
import { follow, type JudgedWay, judgedWays } from '../trace/authorization.ts';
import { describeDoubt } from '../trace/authorization-words.ts';
import { waysThrough } from '../trace/checkpoints.ts';
import { deliveryBeforeAuthorization } from '../trace/delivery.ts';
import type { Trace } from '../trace/types.ts';
import { describeOutcome } from '../trace/words.ts';
import type { Address, Sides } from './addresses.ts';
import { describeStandIn, tracesOf } from './both-traces.ts';
import { forEachCase } from './cases.ts';
import { isCutOff, type MovedClass, servedPercent } from './difference.ts';
import { doubtAbout } from './doubts.ts';
import type { RequestClass } from './examples.ts';
import { type ChangeOfFate, changeOfFate } from './fates.ts';
import { judgedAsNarrowing } from './least-privilege.ts';
import { type TellingCaller, tellingCallers } from './telling-callers.ts';
import { narrowedAround, tellingParts } from './telling-parts.ts';
import { Variants } from './variants.ts';

export interface Rejudged {
  readonly moved: readonly MovedClass[];
  readonly undecided: readonly Gap[];
}

/** One case whose fate changes. */
interface Lead {
  readonly change: ChangeOfFate;
  readonly request: TraceRequest;
  readonly callers: readonly TellingCaller[];
  /** Set where it changes only if something that is not known turns out one way. */
  readonly guess: Doubt | undefined;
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

  const ways = [waysThrough(sides[0], oldRoot), waysThrough(sides[1], newRoot)] as const;
  const requests = narrowedAround(example, whole, ways.flat());
  const telling = tellingParts(ways.flat(), requests, address.place, budget);
  const isInside = oldRoot.table.entry.type === 'MESH';
  const variants = new Variants(
    address.place,
    telling,
    isInside ? tellingCallers(sides, address.callers?.() ?? [], ways.flat()) : undefined,
  );
  const leads = new Map<string, Lead[]>();
  forEachCase(budget, (one) => {
    if (!variants.isIn(one, requests)) return;
    const judged = (side: 0 | 1): JudgedWay[] =>
      ways[side].map((way) => follow(way, variants.sendingOf(one, side), variants.guessFor(one)));
    const change = changeOfFate([judged(0), judged(1)]);
    if (!change) return;
    const sent = variants.exampleOf(one);
    const gateway = isInside ? !sent.from && MESH : address.gateway;
    const request = { ...sent, ...(gateway && { gateway }) };
    const key = `${change.kind} ${change.detail}`;
    const alike = leads.get(key) ?? [];
    alike.push({ change, request, callers: variants.callersIn(one), guess: variants.guessedIn(one) });
    leads.set(key, alike);
  });

  const results = [...leads.values()].map((alike) => {
    const result = confirmed(sides, alike, traces);
    const enforcer = isInside && alike.every(({ change }) => change.newlyGuarded) && alike[0]?.change.newlyGuarded;
    return enforcer && 'kind' in result
      ? judgedAsNarrowing(sides[1], result, { host: address.place.host, enforcer, refused: callersOf(alike) })
      : result;
  });
  const unfollowed = 'A policy goes by a path or header whose values could not all be tried.';
  return {
    moved: results.filter((it) => 'kind' in it),
    undecided: [
      ...results.filter((it) => 'cause' in it),
      ...(telling.isComplete ? [] : [doubtAbout(example, unfollowed)]),
    ],
  };
}

/** A move only where two traces of the example bear it out. */
function confirmed(sides: Sides<Snapshot>, leads: readonly Lead[], ofClass: Sides<Trace>): MovedClass | Gap {
  const isUnseen = ({ callers: [caller] }: Lead): boolean => caller !== undefined && !caller.object;
  const rank = (lead: Lead): number =>
    (isUnseen(lead) ? 8 - 4 * Number(lead.callers[0]?.isNamed ?? false) : 0) +
    2 * Number(!!lead.guess) +
    Number(!!lead.request.jwt);
  const ranked = leads.toSorted((a, b) => rank(a) - rank(b));
  for (const lead of ranked.filter((it) => !isUnseen(it)).slice(0, MAX_TRIES)) {
    const traces = tracesOf(sides, lead.request);
    const change = traces && changeOfFate([judgedWays(sides[0], traces[0]), judgedWays(sides[1], traces[1])]);
    if (!traces || change?.kind !== lead.change.kind) continue;
    const move = moveOf(lead.request, change, traces, describeCallers(leads));
    return { ...move, details: [...move.details, ...describeStandIn(sides, lead.request)] };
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

function describeCallers(leads: readonly Lead[]): string {
  const objects = callersOf(leads);
  return objects.length > 0 ? ` of ${listed(objects.map(describeObject))}` : '';
}
