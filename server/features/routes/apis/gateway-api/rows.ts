// What implementations make a route's rows of.
import { Field, type Origin } from '../../../../../common/field.ts';
import { pathCondition } from '../../table/conditions.ts';
import type { FinalAction, PathRewrite, RequestEdit, Row, Rule } from '../../table/types.ts';
import type { Attached } from './implementation.ts';
import { writtenPathOf } from './order.ts';

/** One for each match, not yet ranked. */
export function writtenRows({ route, rules }: Pick<Attached, 'route' | 'rules'>): Row[] {
  return rules.flatMap(({ rule, matches }) => matches.map((match) => ({ rule, match, owner: route, rank: [] })));
}

/** The filters of a rule, or of one of its backends. */
export function filtersAt({ object, path }: Origin, type?: string): Field[] {
  const filters = Field.of(object, ...path, 'filters').items();
  return type === undefined ? filters : filters.filter((filter) => filter.at('type').text() === type);
}

/** A regex that is not RE2 is read as a condition that nobody can decide. */
export function hasInvalidRegex({ conditions }: Row['match']): boolean {
  return conditions.some(({ part }) => part === 'unknown');
}

export function failure(reason: string): FinalAction {
  return { type: 'respond', status: 500, reason };
}

/** A rule that cannot be built still takes its requests. */
export function failing(rule: Rule, reason: string): Rule {
  return { ...rule, action: failure(reason), earlyAnswers: undefined };
}

/** The very same rule if no edit changes, so that its rows stay one line of the table. */
function withEdits(rule: Rule, change: (edit: RequestEdit) => RequestEdit): Rule {
  const { action } = rule;
  if (action.type !== 'forward') return rule;
  if (action.destinations.every(({ edits }) => edits.every((edit) => change(edit) === edit))) return rule;
  const destinations = action.destinations.map((it) => ({ ...it, edits: it.edits.map(change) }));
  return { ...rule, action: { ...action, destinations } };
}

export function withPrefixRewrites(rule: Rule, change: (value: string) => PathRewrite | undefined): Rule {
  return withEdits(rule, (edit) => {
    const rewrite = edit.type === 'path' && edit.rewrite.type === 'segments' && change(edit.rewrite.value);
    return rewrite ? { type: 'path', rewrite } : edit;
  });
}

export function isRootPrefix({ match }: Pick<Row, 'match'>): boolean {
  const { type, value } = writtenPathOf(match);
  return type === 'PathPrefix' && value === '/';
}

/** Envoy takes the prefix `/` for one character, so whatever replaces it is joined to the rest: `/v` and `/a` give `/va`. */
export function withRootAsCharacter(row: Row, rule: Rule): Row {
  const root = pathCondition({ type: 'prefix', value: '/' });
  const conditions = row.match.conditions.map((it) => (it.part === 'path' ? root : it));
  return rule === row.rule ? row : { ...row, rule, match: { ...row.match, conditions } };
}
