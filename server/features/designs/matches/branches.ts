import type { FieldPath } from '../../../../common/field.ts';
import { withoutTrailingSlashes } from '../../routes/table/conditions.ts';
import type { ValueTest } from '../../routes/table/types.ts';
import { Refusal, rulePath } from '../problems.ts';
import type { DesignCondition, DesignRule } from '../schema.ts';
import { limitRuleMatches, type Work } from './limits.ts';
import { conjoin, literalOf, pathTermOf, type Term } from './terms.ts';

export type PrefixMeaning = 'characters' | 'segments';

/** One alternative of a rule's condition. It becomes one match on the target. */
export interface Branch {
  readonly rule: number;
  readonly terms: readonly Term[];
  /** The path test as the rule has it, which `terms` may narrow. */
  readonly matched: ValueTest;
  /** Added or altered by the compiler. */
  readonly derived: boolean;
}

type Alternatives = (readonly Term[])[];

/** A rule's path and condition as an OR of ANDs. */
export function branchesOf(rule: DesignRule, index: number, prefix: PrefixMeaning, work: Work): Branch[] {
  const expand = (condition: DesignCondition, at: FieldPath, negated: boolean): Alternatives => {
    if (condition.not) return expand(condition.not, [...at, 'not'], !negated);
    const key = condition.all ? 'all' : 'any';
    const parts = condition[key]?.map((part, position) => expand(part, [...at, key, position], negated));
    if (!parts) return product([[]], [[termOf(condition, at, negated, prefix)]]);
    const alternatives = (key === 'all') !== negated ? parts.reduce(product, [[]]) : parts.flat();
    limitRuleMatches(alternatives.length, index);
    return alternatives;
  };
  const product = (left: Alternatives, right: Alternatives): Alternatives => {
    const pairs: Alternatives = [];
    for (const a of left) {
      for (const b of right) {
        work.compare(a, b);
        const both = conjoin(a, b);
        if (both) limitRuleMatches(pairs.push(both), index);
      }
    }
    return pairs;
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
  const both = conjoin(branch.terms, terms);
  return both && { ...branch, terms: both, derived: true };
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
