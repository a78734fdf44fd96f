import { type Origin, valueAt } from '../../../../common/field.ts';
import { keyOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { writtenOrigin } from './authorship.ts';
import { describeMatch } from './conditions.ts';
import { ordinaryRows } from './rows.ts';
import { describeEdit, describeRewrite } from './traits.ts';
import type { Condition, EarlyAnswer, HostTable, Redirect, Row, Rule } from './types.ts';

/** One line of a table as people read it: neighbouring rows that come from one written rule. */
export interface NumberedRule {
  /** Its place in the effective order, from 1. */
  readonly number: number;
  readonly name: string | undefined;
  readonly origin: Origin;
  readonly rule: Rule;
  readonly rows: readonly Row[];
}

export function numberedRules(snapshot: Snapshot, table: HostTable, rows = ordinaryRows(table)): NumberedRule[] {
  const lines: (NumberedRule & { rows: Row[] })[] = [];
  for (const row of rows) {
    const origin = writtenOrigin(snapshot, row.rule.origin);
    const last = lines.at(-1);
    if (last && (last.rule === row.rule || isSameDesignRule(last.origin, origin))) last.rows.push(row);
    else lines.push({ number: lines.length + 1, name: nameOf(row.rule, origin), origin, rule: row.rule, rows: [row] });
  }
  return lines;
}

/** What a row tests, without the authority that net-istio adds to each of its own. */
export function conditionsOf({ rule, match }: Row): readonly Condition[] {
  const isGenerated = isControllerGenerated(rule.origin.object);
  return match.conditions.filter(({ part }) => !isGenerated || part !== 'authority');
}

export function describeRow(row: Row): string {
  return describeMatch({ ...row.match, conditions: conditionsOf(row) });
}

/** What a rule does in place of forwarding. */
export function describeAnswer({ action }: Rule): string | undefined {
  if (action.type === 'redirect') return describeRedirect(action.redirect);
  if (action.type === 'respond') return action.status ? `Answers ${action.status}` : 'Closes the connection';
  return action.type === 'unknown' ? action.reason : undefined;
}

export function describeRedirect({ status, scheme, host, port, path, url, inUrl }: Redirect): string {
  if (inUrl) return `Redirects (${status}) a URL with ${inUrl.pattern} to ${inUrl.value}`;
  if (url) {
    const target = url.replace('{path}', () => path?.value ?? '').replace('{uriLessSlash}', '{uri}');
    return `Redirects (${status}) to ${target}${url.includes('{uriLessSlash}') ? ', less a final /' : ''}`;
  }
  const parts = [
    scheme,
    host && `host ${host}`,
    typeof port === 'number' && `port ${port}`,
    path && describeRewrite(path),
  ];
  return `Redirects (${status}): ${parts.filter(Boolean).join(', ') || 'the same URL'}`;
}

/** Rewrites, header changes and other settings, less the plumbing that Knative adds to every route. */
export function describeEffects({ action, earlyAnswers = [], traits, origin }: Rule): string[] {
  const destinations = action.type === 'forward' ? action.destinations : [];
  const edits = destinations
    .flatMap(({ edits }) => edits)
    .filter((edit) => !('name' in edit && /^(knative-serving-|k-original-host$)/.test(edit.name)));
  const settings = isControllerGenerated(origin.object) ? [] : [...traits, ...destinations.flatMap((it) => it.traits)];
  return [
    ...new Set([...earlyAnswers.map(describeEarlyAnswer), ...edits.map(describeEdit)]),
    ...sortedUnique(settings),
  ];
}

function describeEarlyAnswer({ action, conditions }: EarlyAnswer): string {
  return action.type === 'redirect'
    ? describeRedirect(action.redirect).replace(/^R/, 'r')
    : `answers ${action.status} if ${describeMatch({ conditions })}`;
}

function isSameDesignRule(a: Origin, b: Origin): boolean {
  return (
    a.object.kind === 'RouteDesign' &&
    a.path.length > 2 &&
    keyOf(a.object) === keyOf(b.object) &&
    `${a.path}` === `${b.path}`
  );
}

function nameOf(rule: Rule, { object, path }: Origin): string | undefined {
  const written = object.kind === 'RouteDesign' && path.length > 2 ? valueAt(object, [...path, 'name']) : undefined;
  return typeof written === 'string' ? written : rule.name;
}
