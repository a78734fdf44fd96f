import type { Budget } from '../../../model/budget.ts';
import { isSendable, parseRequest, type TraceRequest } from '../request.ts';
import { type Place, type RequestSet, RequestSpace } from '../request-space/request-space.ts';
import { valueIn } from '../table/conditions.ts';
import type { Condition, PathRewrite, RequestEdit, Row } from '../table/types.ts';
import { singledOutBy, singlesOutUnseen } from './singled-out.ts';

/** The requests that are in all of some sets and in none of others. */
export interface RequestClass {
  readonly within: readonly RequestSet[];
  readonly outside: readonly RequestSet[];
}

/** If two literal rewrites or header changes give the same result for this many values, they do for all. */
const VALUES_THAT_SETTLE = 3;

/**
 * The first example, then others of its class with another value in each part that the rules edit. One example can
 * hide a change: rewriting the prefix /a to /b, and the whole path to /b, do the same to /a.
 */
export function* furtherExamples(
  first: TraceRequest,
  { within, outside }: RequestClass,
  rows: readonly Row[],
  place: Place,
  budget: Budget,
): Generator<TraceRequest> {
  yield first;
  if (!isSendable(first)) return;
  const singled = rows.flatMap(({ rule }) => singledOutBy(rule));
  const space = singled.length > 0 && new RequestSpace(place, budget);
  for (const set of space ? [...singled, undefined] : []) {
    const search =
      space && (set ? space.find([...within, set], outside) : space.find(within, [...outside, ...singled]));
    if (search && search.state === 'found') yield search.request;
  }
  for (const subject of editedParts(rows)) {
    const tried: RequestSet[] = [];
    for (let example = first; tried.length < VALUES_THAT_SETTLE; ) {
      tried.push(sameAs(example, subject));
      const excluded = [...outside, ...tried];
      const search = new RequestSpace(place, budget).find(within, excluded);
      if (search.state !== 'found' || !isSendable(search.request)) break;
      example = search.request;
      yield example;
    }
  }
}

/** No number of examples proves that two different patterns rewrite alike. */
export function hasRegexRewrite(rows: readonly Row[]): boolean {
  return rows.some((row) => singlesOutUnseen(row.rule) || pathRewritesOf(row).some((rewrite) => 'pattern' in rewrite));
}

type Subject = Pick<Condition, 'part' | 'name'>;

function editedParts(rows: readonly Row[]): Subject[] {
  const headers = new Set(rows.flatMap(editsOf).flatMap((edit) => ('name' in edit ? [edit.name] : [])));
  const rewritesPath = rows.flatMap(pathRewritesOf).length > 0;
  return [
    ...(rewritesPath ? [{ part: 'path', name: '' } as const] : []),
    ...[...headers].map((name) => ({ part: 'header', name }) as const),
  ];
}

export function sameAs(request: TraceRequest, { part, name }: Subject): RequestSet {
  const subject = { part, name };
  const absent: Condition = { ...subject, test: { type: 'present' }, negated: true };
  const value = valueIn(parseRequest(request), absent);
  return { conditions: [value === undefined ? absent : { ...subject, test: { type: 'exact', value } }] };
}

function editsOf({ rule: { action } }: Row): RequestEdit[] {
  return action.type === 'forward' ? action.destinations.flatMap(({ edits }) => edits) : [];
}

function pathRewritesOf(row: Row): PathRewrite[] {
  const { action } = row.rule;
  const finals = action.type === 'forward' ? action.destinations.map(({ instead }) => instead) : [action];
  return [
    ...editsOf(row).flatMap((edit) => ('rewrite' in edit ? [edit.rewrite] : [])),
    ...finals.flatMap((final) => (final?.type === 'redirect' && final.redirect.path) || []),
  ];
}
