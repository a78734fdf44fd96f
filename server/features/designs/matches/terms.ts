import type { FieldPath } from '../../../../common/field.ts';
import { isTrivial, passes } from '../../routes/table/conditions.ts';
import type { ValueTest } from '../../routes/table/types.ts';

/** One test of a request. Unlike in the route table, `negated` is plain logic: a missing value passes no test. */
export interface Term {
  readonly part: 'path' | 'method' | 'header' | 'query';
  readonly name: string;
  readonly test: ValueTest;
  readonly negated: boolean;
  /** Where the design says so. */
  readonly at: FieldPath;
}

export function subjectOf({ part, name }: Term): string {
  return `${part} ${part === 'header' ? name.toLowerCase() : name}`;
}

export function pathTermOf(terms: readonly Term[]): Term | undefined {
  return terms.find(({ part, negated }) => part === 'path' && !negated);
}

export function literalOf(test: ValueTest): string {
  return test.type === 'present' ? '' : test.value;
}

/** Adds terms to a match, dropping those that others imply. Undefined if no request can meet them all. */
export function conjoin(match: readonly Term[], added: readonly Term[]): readonly Term[] | undefined {
  let kept = match;
  for (const term of added) {
    const opposite = { ...term, negated: !term.negated };
    if (isImplied(opposite, kept)) return undefined;
    if (!kept.some((other) => implies(other, term))) kept = [...kept.filter((other) => !implies(term, other)), term];
  }
  return kept;
}

/** Whether every request that meets `specific` provably meets `general`. */
export function covers(general: readonly Term[], specific: readonly Term[]): boolean {
  return general.every((term) => isImplied(term, specific));
}

function isImplied(term: Term, by: readonly Term[]): boolean {
  return (!term.negated && isTrivial(term)) || by.some((other) => implies(other, term));
}

function implies(a: Term, b: Term): boolean {
  if (a.part !== b.part || subjectOf(a) !== subjectOf(b)) return false;
  if (a.negated) return b.negated && isWithin(b, a);
  return b.negated ? areDisjoint(a.test, b.test) : isWithin(a, b);
}

function isWithin({ test: inner }: Term, outer: Term): boolean {
  const { test } = outer;
  if (test.type === 'present' || isTrivial(outer)) return true;
  if (inner.type === 'exact') return passes(test, inner.value);
  if (inner.type !== test.type) return false;
  return inner.type === 'regex' ? inner.value === test.value : passes(test, inner.value);
}

function areDisjoint(a: ValueTest, b: ValueTest): boolean {
  if (a.type === 'exact') return !passes(b, a.value);
  if (b.type === 'exact') return !passes(a, b.value);
  if (a.type === 'segments' && b.type === 'segments') return !passes(a, b.value) && !passes(b, a.value);
  const [first, second] = [startOf(a), startOf(b)];
  return !first.startsWith(second) && !second.startsWith(first);
}

/** What every value that passes starts with. */
function startOf(test: ValueTest): string {
  if (test.type !== 'regex') return literalOf(test);
  return test.value.includes('|') ? '' : (/^\^?((?:[\w/-](?![*?{]))*)/.exec(test.value)?.[1] ?? '');
}
