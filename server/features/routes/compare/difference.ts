import { groupBy } from '../../../../common/collections.ts';
import { canonicalJson } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { TraceRequest } from '../request.ts';
import type { Interceptor } from '../table/interceptor.ts';
import { blockingCauses, type Delivery, deliveryBeforeAuthorization } from '../trace/delivery.ts';
import { expectedOutcome } from '../trace/provisos.ts';
import { sumOfPercents, tidyPercent } from '../trace/trace.ts';
import type { Ending, Forwarded, Trace } from '../trace/types.ts';
import { describeOutcome, describeProvisos } from '../trace/words.ts';
import type { Sides } from './addresses.ts';
import { doubtsAboutMove, otherServers, type TracePair } from './doubts.ts';
import { exposureOf } from './exposure.ts';
import { describeInterception, interceptionOf, isUnderstood } from './interception.ts';

/** The gravest first. */
export const MOVE_KINDS = [
  'STOPS',
  'UNKNOWN',
  'GUARD',
  'ENTRY_POINT',
  'BACKEND',
  'SHARE',
  'ANSWER',
  'REWRITE',
  'HEADERS',
  'SETTINGS',
  'STARTS',
] as const;

export type MoveKind = (typeof MOVE_KINDS)[number];

/** How one request ends differently. */
export interface Difference {
  readonly kind: MoveKind;
  /** Where it ends on each side, in a few words. They may be the same. */
  readonly from: string;
  readonly to: string;
  /** The same as data. */
  readonly fromEndings: readonly Ending[];
  readonly toEndings: readonly Ending[];
  /** What else differs, in words. */
  readonly details: readonly string[];
  /** How a request that is still served is less protected, in words. It is among `details`. */
  readonly exposure: string | undefined;
  /** What holds on both sides, as in `, unless the filter login intervenes`; or empty. */
  readonly caveat: string;
  readonly doubts: readonly Gap[];
}

/** One class of request that ends differently, by a confirmed example. */
export interface MovedClass extends Difference {
  readonly request: TraceRequest;
  readonly before: Trace;
  readonly after: Trace;
  /** What the requests of the class have in common, in words. Rules further up may take some of them. */
  readonly matching: string;
  /** Whether it is Istio's policies that judge it differently. */
  readonly isByPolicy?: true;
  /** Where they do so inside the cluster: all callers in view whose requests move in this way. */
  readonly callers?: readonly KubeObject[];
}

/** These say which Revision a request is for, so they change whenever its backend does. */
const KNATIVE_PLUMBING = /^(knative-serving-(revision|namespace)|k-original-host)$/;

/** Undefined if the two traces end alike in every respect that is known. Istio's policies are compared by themselves. */
export function differenceOf(sides: Sides<Snapshot>, traces: Sides<Trace>): Difference | undefined {
  const [before, after] = traces;
  const differsIn = (aspect: (ending: Ending) => unknown): boolean =>
    sharesBy(before, aspect) !== sharesBy(after, aspect);
  const deliveries = [
    deliveryBeforeAuthorization(sides[0], before),
    deliveryBeforeAuthorization(sides[1], after),
  ] as const;
  const [blockedBy = [], willBeBlockedBy = []] = deliveries.map((it) => blockingCauses(it?.reasons ?? []));
  const isUnblocked = blockedBy.some((cause) => !willBeBlockedBy.includes(cause));
  const isBlocked = willBeBlockedBy.some((cause) => !blockedBy.includes(cause)) && deliveries[0]?.status !== 'BLOCKED';
  const arrives = isUnblocked && deliveries[1]?.status !== 'BLOCKED';
  if (!differsIn(allThatIsKnown) && !isBlocked && !arrives) return undefined;

  const interception = interceptionOf(before, after);
  const pair = { traces, deliveries, interception };
  const moves = differsIn(destinationOf);
  const exposure = exposureOf(sides, traces, interception);
  const guardsChange = exposure !== undefined || interception.gained.some(({ guard }) => guard);
  const byDelivery = (isBlocked && servedPercent(before) > 0 && 'STOPS') || (arrives && !moves && 'STARTS');
  const kind = byDelivery || (moves ? kindOfMove(pair) : kindOfChange(differsIn, guardsChange));

  const shared = after.unless.filter(({ clause }) => before.unless.some((other) => other.clause === clause));
  const namespaces = new Set(traces.flatMap(({ backends }) => backends.map(({ namespace }) => namespace)));
  const wordsFor = ({ endings, unless }: Trace): string => {
    const own = moves ? unless.filter(({ clause }) => !shared.some((other) => other.clause === clause)) : [];
    return describeOutcome({ endings, unless: own }, namespaces.size > 1);
  };
  const known = detailsOf(before, after, moves);
  // An Ingress's annotations are among its traits too, with their values.
  const isUntold = (it: Interceptor): boolean =>
    !isUnderstood(interception, it) && !known.some((detail) => detail.includes(`${it.name.replace(/^the /, '')}:`));
  const untold = { gained: interception.gained.filter(isUntold), lost: interception.lost.filter(isUntold) };
  const details = [
    ...(moves || isBlocked ? newObstacles(pair) : []),
    ...(arrives ? ['is no longer blocked'] : []),
    ...(exposure ? [exposure] : []),
    ...known,
    ...interception.rangeChanges.map(({ words }) => words),
    ...(kind === 'STARTS' || kind === 'STOPS' ? [] : describeInterception(untold)),
  ];
  return {
    kind,
    from: wordsFor(before),
    to: wordsFor(after),
    fromEndings: before.endings,
    toEndings: after.endings,
    details: moves || details.length > 0 ? details : ['some of the requests are treated differently on the way'],
    exposure,
    caveat: moves ? describeProvisos(shared) : '',
    doubts: doubtsAboutMove(sides[0], kind, pair),
  };
}

function allThatIsKnown(ending: Ending): unknown {
  const { forwarded, traits, backendTraits, loops, interceptors } = ending;
  const settings = sortedUnique(interceptors.map(({ setting }) => setting));
  return {
    destination: destinationOf(ending),
    forwarded,
    traits: sortedUnique(traits),
    backendTraits,
    loops,
    settings,
  };
}

function destinationOf(ending: Ending): unknown {
  const { backend, status, location } = ending;
  return { outcome: expectedOutcome(ending), backend, status, location };
}

/** Why requests that reached their pods no longer would. */
function newObstacles({ traces: [was], deliveries: [before, after] }: TracePair): string[] {
  if (servedPercent(was) === 0 || before?.status === 'BLOCKED') return [];
  const known = new Set(before?.reasons.map(({ message }) => message));
  return (after?.reasons ?? [])
    .filter(({ status, message }) => status === 'BLOCKED' && !known.has(message))
    .map(({ message }) => message.replace(/^(The|It|No|There) /, (word) => word.toLowerCase()).replace(/\.$/, ''));
}

function sharesBy({ endings }: Trace, aspect: (ending: Ending) => unknown): string {
  const groups = groupBy(endings, (ending) => canonicalJson(aspect(ending) ?? null));
  return sortedUnique([...groups].map(([key, group]) => `${key} ${tidyPercent(sumOfPercents(group))}`)).join();
}

function kindOfMove(pair: TracePair): MoveKind {
  const {
    traces: [before, after],
    deliveries,
    interception,
  } = pair;
  if (newObstacles(pair).length > 0) return 'STOPS';
  if (expectedOutcome(after) === 'UNKNOWN') return 'UNKNOWN';
  if (after.endings.every(({ isForItsForm }) => isForItsForm)) return 'ANSWER';
  const [was, is] = [
    isCutOff(deliveries[0]) ? 0 : servedPercent(before),
    isCutOff(deliveries[1]) ? 0 : servedPercent(after),
  ];
  if (is < was) {
    const mayStillBeServed = otherServers(after).length > 0 || interception.gained.some(({ opaque }) => opaque);
    return mayStillBeServed ? 'UNKNOWN' : 'STOPS';
  }
  if (was === 0 && is > 0) {
    return expectedOutcome(before) === 'UNKNOWN' || otherServers(before).length > 0 ? 'BACKEND' : 'STARTS';
  }
  if (expectedOutcome(before) !== 'FORWARD' || expectedOutcome(after) !== 'FORWARD') return 'ANSWER';
  const backendsOf = ({ backends }: Trace): string =>
    sortedUnique(backends.map(({ percent, ...it }) => canonicalJson(it))).join();
  return backendsOf(before) === backendsOf(after) ? 'SHARE' : 'BACKEND';
}

/** Blocked by its configuration. Pods that are merely missing now may be back in a minute. */
export function isCutOff(delivery: Delivery | undefined): boolean {
  return (
    delivery?.status === 'BLOCKED' &&
    delivery.reasons.some(({ status, cause }) => status === 'BLOCKED' && cause !== 'PODS')
  );
}

function kindOfChange(differsIn: (aspect: (ending: Ending) => unknown) => boolean, guardsChange: boolean): MoveKind {
  if (guardsChange) return 'GUARD';
  if (differsIn(({ backend, forwarded }) => [backend, forwarded?.host, forwarded?.path])) return 'REWRITE';
  return differsIn(({ backend, forwarded }) => [backend, forwarded?.headers]) ? 'HEADERS' : 'SETTINGS';
}

export function servedPercent({ endings }: Trace): number {
  return tidyPercent(sumOfPercents(endings.filter(({ backend, status = 500 }) => backend || status < 400)));
}

/** Each backend is compared with itself; where none is kept, the first with the first. */
function detailsOf(before: Trace, after: Trace, moves: boolean): string[] {
  const kept = before.endings.flatMap((was): [Ending, Ending][] => {
    const is = after.endings.find((it) => canonicalJson(destinationOf(it)) === canonicalJson(destinationOf(was)));
    return is ? [[was, is]] : [];
  });
  const [was, is] = [before, after].map(({ endings }) => endings.find(({ backend }) => backend));
  const pairs = kept.length === 0 && was && is ? [[was, is] as const] : kept;
  const details = pairs.flatMap(([old, now]) => [
    ...(old.forwarded && now.forwarded ? forwardedChanges(old.forwarded, now.forwarded, moves) : []),
    ...traitChanges(old.traits, now.traits),
    ...(kept.length > 0 ? traitChanges(old.backendTraits ?? [], now.backendTraits ?? []) : []),
  ]);
  return [...new Set(details)];
}

function forwardedChanges(old: Forwarded, now: Forwarded, moves: boolean): string[] {
  const [was, is] = [new Map(Object.entries(old.headers)), new Map(Object.entries(now.headers))];
  const names = sortedUnique([...was.keys(), ...is.keys()]).filter((name) => !(moves && KNATIVE_PLUMBING.test(name)));
  const quoted = (value: string | undefined): string => (value === undefined ? 'none' : `\`${value || '""'}\``);
  const change = (what: string, a: string | undefined, b: string | undefined): string[] =>
    a === b ? [] : [`${what} ${quoted(a)} → ${quoted(b)}`];
  return [
    ...change('host', old.host, now.host),
    ...change('path', old.path, now.path),
    ...names.flatMap((name) => change(`header ${name}`, was.get(name), is.get(name))),
  ];
}

function traitChanges(old: readonly string[], now: readonly string[]): string[] {
  return [
    ...now.filter((trait) => !old.includes(trait)).map((trait) => `gains ${trait}`),
    ...old.filter((trait) => !now.includes(trait)).map((trait) => `loses ${trait}`),
  ];
}
