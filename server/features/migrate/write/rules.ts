// One table's rows, as rules that a Gateway ranks in the same order.
import { canonicalJson, sameJson } from '../../../../common/json.ts';
import { describeObject, type JsonRecord, type KubeObject } from '../../../../common/object.ts';
import { Budget } from '../../../model/budget.ts';
import { USUAL_PORT } from '../../routes/request.ts';
import { RequestSpace } from '../../routes/request-space/request-space.ts';
import { describeMatch, isTrivial, pathTestOf } from '../../routes/table/conditions.ts';
import type { HostTable, Row } from '../../routes/table/types.ts';
import type { Guard, RowSettings, Source } from '../source.ts';
import { type Task, taskAt } from '../task.ts';
import { type Obstacle, type RuleAction, ruleActionOf } from './actions.ts';
import {
  asRegexPath,
  cookieIn,
  furtherMatchOf,
  pathMatchOf,
  ROOT,
  type RouteMatch,
  regexPath,
  type Writing,
} from './matches.ts';

/** A rule with one match, before it has a route. */
export interface DraftRule extends RuleAction {
  readonly row: Row;
  readonly owner: KubeObject;
  readonly match: RouteMatch;
  readonly timeout?: string | undefined;
  readonly guards: readonly Guard[];
  /** Why it has no backend, unless that is for a guard. */
  readonly task?: Task | undefined;
}

export interface TableWriting extends Writing {
  readonly source: Source;
  /** Every rule is shut, because one of them would let requests past a guard. */
  readonly isSealed?: boolean;
  /** On Traefik: a path must be this long to outrank the rules of a broader host. */
  readonly leastLength?: number | undefined;
}

const STEPS_PER_TABLE = 3_000_000;
/** On Traefik, a regex of this length ranks as an exact path does. */
const TRAEFIK_EXACT_LENGTH = 900;
const CLOSED: RuleAction = { filters: [], backends: [] };
const UNTESTABLE: Obstacle = {
  reason: 'no HTTPRoute can tell its requests apart as it does',
  remedy: 'Restate them as paths, methods, headers, or regexes that RE2 can read.',
};

export function rulesOf(table: HostTable, host: string, writing: TableWriting): DraftRule[] {
  const { scheme } = table;
  const space = new RequestSpace({ scheme, host, port: USUAL_PORT[scheme] }, new Budget(STEPS_PER_TABLE));
  const all = writing.source.rowsOf(table);
  const isReached = ({ match }: Row, index: number): boolean =>
    space.find(
      [match],
      all.slice(0, index).map((it) => it.match),
    ).state !== 'none';
  const rows = withoutRepeatedRedirects(all.filter(isReached), space).filter((row) => needsRule(row, writing));
  const exactPaths = new Set(
    rows.map(({ match }) => pathTestOf(match)).flatMap((it) => (it?.type === 'exact' ? it.value : [])),
  );
  const rules = rows.map((row) => ruleOf(row, table, exactPaths, writing));
  return inOrder(asRegexes(withRootLast(rules, writing), writing), space, writing);
}

/** Where every path redirects alike, as to HTTPS, the root says it for all of them. */
function withoutRepeatedRedirects(rows: readonly Row[], space: RequestSpace): readonly Row[] {
  const root = rows.at(-1);
  if (root?.rule.action.type !== 'redirect' || !root.match.conditions.every(isTrivial)) return rows;
  const isAlike = ({ rule }: Row): boolean => sameJson(rule.action, root.rule.action);
  const others: Row[] = [];
  const kept: Row[] = [];
  for (const row of rows.slice(0, -1).reverse()) {
    if (!isAlike(row)) others.push(row);
    if (!isAlike(row) || others.some(({ match }) => space.mayOverlap(match, row.match))) kept.push(row);
  }
  return [...kept.reverse(), root];
}

/** A 404 needs none. Nor does a plain answer to a preflight, which the CORS filter gives. */
function needsRule({ rule: { action } }: Row, { dialect, style }: Writing): boolean {
  if (action.type !== 'respond') return true;
  return action.status === 204 ? dialect.id === 'ENVOY_GATEWAY' && style === 'exact' : !action.isNoRoute;
}

function ruleOf(row: Row, { scheme }: HostTable, exactPaths: ReadonlySet<string>, writing: TableWriting): DraftRule {
  const { dialect, style, source, isSealed } = writing;
  const { action } = row.rule;
  const isEnvoy = dialect.id === 'ENVOY_GATEWAY';
  const path = pathMatchOf(pathTestOf(row.match), exactPaths, writing);
  const others = row.match.conditions.filter(({ test }) => test !== pathTestOf(row.match));
  const byCookie = others.filter((it) => isEnvoy && style === 'plain' && cookieIn(it));
  const tested = others.filter((it) => !byCookie.includes(it));
  const further = furtherMatchOf(tested, dialect);
  const match = {
    path,
    ...(further ??
      furtherMatchOf(
        tested.filter((it) => furtherMatchOf([it], dialect)),
        dialect,
      )),
  };
  const written =
    further && !row.rule.earlyAnswers?.length ? ruleActionOf(action, { ...writing, scheme, path }) : UNTESTABLE;

  const all = source.guardsOf(row).map(({ guard }) => guard);
  // What answers by itself needs no guard, but its listener asks for a client certificate all the same.
  const guards =
    action.type === 'forward' ? all : all.filter((guard) => isEnvoy && guard?.type === 'CLIENT_CERTIFICATE');
  const isUnguardable = guards.some((guard) => !guard || !isEnvoy) || (isSealed && action.type === 'forward');
  const withCookies = (it: RuleAction): RuleAction =>
    byCookie.length > 0
      ? { ...it, extension: { matches: [{ cookies: byCookie.map(cookieIn) }], ...it.extension } }
      : it;
  const own = { row, owner: row.owner, match, guards: [] };
  if ('reason' in written) return { ...own, ...withCookies(CLOSED), task: taskFor(row, written) };
  const settings = action.type === 'redirect' ? {} : source.settingsOf(row);
  const whole = {
    ...own,
    ...withCookies({ ...written, filters: [...written.filters, ...filtersOf(settings, writing)] }),
    timeout: action.type === 'forward' ? settings.timeout : undefined,
  };
  if (!isUnguardable) return { ...whole, guards: guards.filter((guard) => guard !== undefined) };
  // With no weight, the rule is all there for whoever adds the guard. Not every class is known to heed that.
  const backends = dialect.id === 'STANDARD' ? [] : written.backends.map((it) => ({ ...it, weight: 0 }));
  // Only the listener's guard is still written: a policy on the route would displace the one that is to come.
  return {
    ...whole,
    backends,
    guards: guards.flatMap((it) => (isEnvoy && it?.type === 'CLIENT_CERTIFICATE' ? it : [])),
  };
}

function filtersOf({ cors, responseHeaders = {} }: RowSettings, { dialect }: Writing): JsonRecord[] {
  const set = Object.entries(responseHeaders).map(([name, value]) => ({ name, value }));
  return [
    ...(set.length > 0 ? [{ type: 'ResponseHeaderModifier', responseHeaderModifier: { set } }] : []),
    // With this filter, Traefik answers 500 to every request.
    ...(cors && dialect.id !== 'TRAEFIK' ? [{ type: 'CORS', cors }] : []),
  ];
}

function taskFor({ match, owner }: Row, { reason, remedy }: Obstacle): Task {
  const conditions = match.conditions.filter(({ part }) => part === 'path');
  const known = conditions.every(isTrivial) ? '/' : describeMatch({ conditions });
  return taskAt(
    match.origin,
    `The rule of ${describeObject(owner)} for “${known}” gets no backend, because ${reason}.`,
    remedy,
  );
}

/** On Istio even the prefix `/` beats every regex, so beside those the root is one too. */
function withRootLast(rules: readonly DraftRule[], { dialect }: Writing): readonly DraftRule[] {
  if (dialect.id !== 'ISTIO' || !rules.some(isRegex)) return rules;
  return rules.map((rule) =>
    sameJson(rule.match.path, ROOT) && !replacesPrefix(rule)
      ? { ...rule, match: { ...rule.match, path: regexPath('/.*', dialect) } }
      : rule,
  );
}

/** Only a regex can be made longer. A rule that replaces a prefix cannot have one, so a shut one gives that up. */
function asRegexes(rules: readonly DraftRule[], { dialect, leastLength }: TableWriting): readonly DraftRule[] {
  if (!leastLength) return rules;
  return rules.map((rule) => {
    const { path } = rule.match;
    const isShut = rule.backends.length > 0 && rule.backends.every(({ weight }) => weight === 0);
    const isAhead = path.type === 'Exact' && leastLength < TRAEFIK_EXACT_LENGTH;
    if (isRegex(rule) || isAhead || (replacesPrefix(rule) && !isShut)) return rule;
    return { ...rule, ...(replacesPrefix(rule) && CLOSED), match: { ...rule.match, path: asRegexPath(path, dialect) } };
  });
}

/** Of two regexes the longer text wins. One that has to beat a longer one gains `.*`, which changes nothing else. */
function inOrder(
  rules: readonly DraftRule[],
  space: RequestSpace,
  { dialect, leastLength = 0 }: TableWriting,
): DraftRule[] {
  const padded = new Map<string, string>();
  const later: DraftRule[] = [];
  const lengthOf = ({ match }: DraftRule): number =>
    (padded.get(match.path.value) ?? '').length +
    // Traefik counts a header as much as a character.
    (dialect.id === 'TRAEFIK' ? (match.headers?.length ?? 0) : 0);
  const pathOf = ({ row }: DraftRule): Pick<Row['match'], 'conditions'> => ({
    conditions: row.match.conditions.filter(({ part }) => part === 'path'),
  });
  for (const rule of rules.filter(isRegex).reverse()) {
    const { value } = rule.match.path;
    if (!padded.has(value)) {
      const rivals = later.filter((it) => lengthOf(it) >= value.length && space.mayOverlap(pathOf(it), pathOf(rule)));
      const lacking = Math.max(0, leastLength - value.length, ...rivals.map((it) => lengthOf(it) + 1 - value.length));
      padded.set(value, value + (toleratesMore(value) ? '.*' : '()').repeat(Math.ceil(lacking / 2)));
    }
    later.push(rule);
  }
  return rules.map((rule) => {
    const { path } = rule.match;
    const value = isRegex(rule) ? padded.get(path.value) : undefined;
    return value ? { ...rule, match: { ...rule.match, path: { ...path, value } } } : rule;
  });
}

/** Any other is padded with empty groups. */
function toleratesMore(pattern: string): boolean {
  return /(?<!\\)(\.\*\)?|\$)$/.test(pattern);
}

function isRegex({ match }: DraftRule): boolean {
  return match.path.type === 'RegularExpression';
}

/** The API server wants such a rule to have just one match, and that a prefix. */
export function replacesPrefix({ filters }: RuleAction): boolean {
  return canonicalJson(filters).includes('"ReplacePrefixMatch"');
}

/** Equal for rules that do the same, wherever they came from. */
export function contentOf({ row, owner, task, ...content }: DraftRule): Omit<DraftRule, 'row' | 'owner' | 'task'> {
  return content;
}
