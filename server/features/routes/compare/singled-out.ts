// One rule may treat its requests in several ways: a prefix is stripped from some, and others are redirected.
import { regexFault } from '../regex.ts';
import type { RequestSet } from '../request-space/request-space.ts';
import { pathCondition } from '../table/conditions.ts';
import type { Condition, EarlyAnswer, PathRewrite, Rule } from '../table/types.ts';

const NOT_GET: Condition = { part: 'method', name: '', test: { type: 'exact', value: 'GET' }, negated: true };

/** Requests that the rule may treat unlike its others. They only guide the search for examples. */
export function singledOutBy(rule: Rule): RequestSet[] {
  const { action, earlyAnswers = [] } = rule;
  const lists = [
    ...rewritesOf(rule).flatMap((it) =>
      it.type === 'strip' ? it.prefixes.map((value) => [pathCondition({ type: 'prefix', value })]) : [],
    ),
    ...rewritesOf(rule).flatMap((it) => (it.type === 'regex' ? pathsMatching(`.*(?:${it.pattern}).*`) : [])),
    ...earlyAnswers.flatMap(answeredBy),
    ...(action.type === 'redirect' && action.redirect.keepsMethod ? [[NOT_GET]] : []),
  ];
  return lists.map((conditions) => ({ conditions }));
}

/** Whether `singledOutBy` may miss some: a pattern over the URL, or a prefix of a path that was rewritten before. */
export function singlesOutUnseen(rule: Rule): boolean {
  return (
    rewritesOf(rule).some(({ type }, index) => type === 'strip' && index > 0) ||
    (rule.earlyAnswers ?? []).some(({ action }) => action.type === 'redirect' && action.redirect.inUrl)
  );
}

function rewritesOf({ action, earlyAnswers = [] }: Rule): PathRewrite[] {
  const edits = (action.type === 'forward' ? action.destinations[0] : undefined)?.edits ?? earlyAnswers.at(-1)?.edits;
  return (edits ?? []).flatMap((edit) => (edit.type === 'path' ? edit.rewrite : []));
}

function answeredBy({ conditions, action }: EarlyAnswer): (readonly Condition[])[] {
  if (action.type !== 'redirect') return [conditions];
  const pattern = action.redirect.inUrl?.pattern ?? '';
  // What follows the host, which ends at the first slash outside brackets.
  const path = /:\\?\/\\?\/(?:\[[^\]]*\]|[^/[])*(\/.*)/.exec(pattern)?.[1];
  const paths = pattern ? pathsMatching(path ? `(?:${path}).*` : `.*(?:${pattern}).*`) : [];
  return [...paths, ...(paths.length > 0 ? paths : [[]]).map((it) => [...it, NOT_GET])];
}

function pathsMatching(value: string): Condition[][] {
  return regexFault(value) ? [] : [[pathCondition({ type: 'regex', value })]];
}
