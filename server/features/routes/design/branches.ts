import type { FieldPath } from '../../../model/field.ts';
import { withoutTrailingSlashes } from '../table/conditions.ts';
import type { ValueTest } from '../table/types.ts';
import { Refusal, rulePath } from './problems.ts';
import type { DesignCondition, DesignRule } from './schema.ts';
import { conjoin, covers, literalOf, pathTermOf, type Term } from './terms.ts';

/** The most matches that one rule's condition may expand to. */
export const MAX_RULE_MATCHES = 256;
/** The most matches for one host, with those added to keep the order or to express `not`. */
export const MAX_MATCHES = 1024;

export type PrefixMeaning = 'characters' | 'segments';

/** One way to meet a rule: what becomes one match. */
export interface Branch {
  readonly rule: number;
  readonly terms: readonly Term[];
  /** The path test as the rule has it, which `terms` may narrow. */
  readonly matched: ValueTest;
  /** Added or altered by the compiler. */
  readonly derived: boolean;
}

/** A rule's path and condition as an OR of ANDs. */
export function branchesOf(rule: DesignRule, index: number, prefix: PrefixMeaning): Branch[] {
  const expand = (condition: DesignCondition, at: FieldPath, negated: boolean): Term[][] => {
    if (condition.not) return expand(condition.not, [...at, 'not'], !negated);
    const key = condition.all ? 'all' : 'any';
    const parts = condition[key]?.map((part, position) => expand(part, [...at, key, position], negated));
    if (!parts) return [conjoin([termOf(condition, at, negated, prefix)])].filter((terms) => !!terms);
    return (key === 'all') !== negated ? parts.reduce(product, [[]]) : limited(parts.flat());
  };
  const product = (left: Term[][], right: Term[][]): Term[][] => {
    const pairs: Term[][] = [];
    for (const a of left) {
      pairs.push(...right.map((b) => conjoin([...a, ...b])).filter((terms) => !!terms));
      limited(pairs);
    }
    return pairs;
  };
  const limited = (alternatives: Term[][]): Term[][] => {
    if (alternatives.length <= MAX_RULE_MATCHES) return alternatives;
    const message = `The condition expands to more than ${MAX_RULE_MATCHES} matches, the limit for one rule: each any inside an all multiplies them. Test fewer alternatives, or use a regex.`;
    throw new Refusal({ code: 'design/too-large', path: rulePath(index, 'when'), message });
  };

  const path = rule.path ? expand({ path: rule.path }, rulePath(index), false) : [[]];
  const alternatives = rule.when ? product(path, expand(rule.when, rulePath(index, 'when'), false)) : path;
  const root: ValueTest = prefix === 'segments' ? { type: 'segments', value: '' } : { type: 'prefix', value: '/' };
  return alternatives.map((terms) => ({
    rule: index,
    terms,
    matched: pathTermOf(terms)?.test ?? root,
    derived: false,
  }));
}

/** The branch, for only those requests that also meet `terms`. */
export function narrowed(branch: Branch, terms: readonly Term[]): Branch | undefined {
  const both = conjoin([...branch.terms, ...terms]);
  return both && { ...branch, terms: both, derived: true };
}

/** Drops what the compiler's own additions have made unreachable. A rule that the author hid stays, and is reported. */
export function withoutDeadBranches(branches: readonly Branch[]): Branch[] {
  const kept: Branch[] = [];
  for (const branch of branches) {
    const isDead = kept.some((earlier) => (earlier.derived || branch.derived) && covers(earlier.terms, branch.terms));
    if (!isDead) kept.push(branch);
  }
  return kept;
}

export function assertWithinLimit(count: number): void {
  if (count <= MAX_MATCHES) return;
  const message = `The rules expand to more than ${MAX_MATCHES} matches, the limit for one host. Use fewer any and not conditions.`;
  throw new Refusal({ code: 'design/too-large', path: ['spec', 'rules'], message });
}

export interface PathChange {
  /** `prefix` replaces the prefix that the branch's own match tests. */
  readonly type: 'whole' | 'prefix';
  readonly value: string;
}

/** A rewrite's or redirect's new path, restated for a branch whose match may be narrower than its rule's. */
export function pathChangeOf(
  location: DesignRule['rewrite'],
  { rule, terms, matched }: Branch,
): PathChange | undefined {
  const { path, prefix } = location ?? {};
  if (prefix === undefined) return path === undefined ? undefined : { type: 'whole', value: path };
  if (matched.type === 'exact' || matched.type === 'regex') return { type: 'whole', value: prefix };
  const test = pathTermOf(terms)?.test;
  if (!test || test === matched) return { type: 'prefix', value: prefix };
  if (test.type === 'regex') {
    const message = 'The prefix cannot be replaced in requests that an earlier rule hands on by a regex path.';
    throw new Refusal({ code: 'design/not-supported', path: rulePath(rule), message });
  }
  const rest = literalOf(test).slice(literalOf(matched).length);
  const value = (matched.type === 'segments' ? withoutTrailingSlashes(prefix) : prefix) + rest || '/';
  return { type: test.type === 'exact' ? 'whole' : 'prefix', value };
}

function termOf(condition: DesignCondition, at: FieldPath, negated: boolean, prefix: PrefixMeaning): Term {
  const { path, method, header, query } = condition;
  if (method) return { part: 'method', name: '', test: { type: 'exact', value: method }, negated, at };
  if (!path)
    return { part: header ? 'header' : 'query', name: header ?? query ?? '', test: testOf(condition), negated, at };
  const test: ValueTest =
    path.prefix !== undefined && prefix === 'segments'
      ? { type: 'segments', value: withoutTrailingSlashes(path.prefix) }
      : testOf(path);
  return { part: 'path', name: '', test, negated, at: [...at, 'path'] };
}

function testOf(written: Pick<DesignCondition, 'exact' | 'prefix' | 'regex'>): ValueTest {
  const type = (['exact', 'prefix', 'regex'] as const).find((key) => written[key] !== undefined);
  return type ? { type, value: written[type] ?? '' } : { type: 'present' };
}
