import { groupBy } from '../../../model/collections.ts';
import { canonicalJson } from '../../../model/digest.ts';
import { sortedUnique } from '../../../model/text.ts';
import { sumOfPercents, tidyPercent } from '../trace/trace.ts';
import type { Ending, Forwarded, Trace } from '../trace/types.ts';
import { describeOutcome } from '../trace/words.ts';

/** The gravest first. */
export const MOVE_KINDS = [
  'STOPS',
  'UNKNOWN',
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
  /** What else differs, in words. */
  readonly details: readonly string[];
}

/** These say which Revision a request is for, so they change whenever its backend does. */
const KNATIVE_PLUMBING = /^(knative-serving-(revision|namespace)|k-original-host)$/;

/** Undefined if the two traces end alike in every respect. */
export function differenceOf(before: Trace, after: Trace): Difference | undefined {
  const differsIn = (aspect: (ending: Ending) => unknown): boolean =>
    sharesBy(before, aspect) !== sharesBy(after, aspect);
  if (!differsIn(({ percent, reason, ...ending }) => ({ ...ending, traits: sortedUnique(ending.traits) })))
    return undefined;
  if (before.outcome === 'UNKNOWN' && after.outcome === 'UNKNOWN') return undefined;

  const moves = differsIn(destinationOf);
  const namespaces = new Set([before, after].flatMap(({ backends }) => backends.map(({ namespace }) => namespace)));
  const details = detailsOf(before, after, moves);
  const kind = moves ? kindOfMove(before, after) : kindOfChange(differsIn);
  return {
    kind,
    from: describeOutcome(before, namespaces.size > 1),
    to: describeOutcome(after, namespaces.size > 1),
    details: moves || details.length > 0 ? details : ['some of the requests are treated differently on the way'],
  };
}

function destinationOf({ outcome, backend, status, location }: Ending): unknown {
  return { outcome, backend, status, location };
}

function sharesBy({ endings }: Trace, aspect: (ending: Ending) => unknown): string {
  const groups = groupBy(endings, (ending) => canonicalJson(aspect(ending) ?? null));
  return sortedUnique([...groups].map(([key, group]) => `${key} ${tidyPercent(sumOfPercents(group))}`)).join();
}

function kindOfMove(before: Trace, after: Trace): MoveKind {
  if (after.outcome === 'UNKNOWN') return 'UNKNOWN';
  const [was, is] = [servedPercent(before), servedPercent(after)];
  if (is < was) return 'STOPS';
  if (was === 0 && is > 0) return before.outcome === 'UNKNOWN' ? 'BACKEND' : 'STARTS';
  if (before.outcome !== 'FORWARD' || after.outcome !== 'FORWARD') return 'ANSWER';
  const backendsOf = ({ backends }: Trace): string =>
    sortedUnique(backends.map(({ percent, ...it }) => canonicalJson(it))).join();
  return backendsOf(before) === backendsOf(after) ? 'SHARE' : 'BACKEND';
}

function kindOfChange(differsIn: (aspect: (ending: Ending) => unknown) => boolean): MoveKind {
  if (differsIn(({ backend, forwarded }) => [backend, forwarded?.host, forwarded?.path])) return 'REWRITE';
  return differsIn(({ backend, forwarded }) => [backend, forwarded?.headers]) ? 'HEADERS' : 'SETTINGS';
}

function servedPercent({ endings }: Trace): number {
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
