import type { Condition, PathMatch } from './design';

export type Joiner = 'all' | 'any';
export type Subject = 'header' | 'query' | 'method' | 'path';
export type Test = 'exact' | 'prefix' | 'regex' | 'present';

export interface Leaf {
  readonly subject: Subject;
  readonly name: string;
  readonly test: Test;
  readonly value: string;
}

export const BLANK_CONDITION: Condition = { header: '', exact: '' };

/** A condition without the `not`s around it. */
export function unwrap(condition: Condition): { inner: Condition; isNegated: boolean } {
  if (!condition.not) return { inner: condition, isNegated: false };
  const { inner, isNegated } = unwrap(condition.not);
  return { inner, isNegated: !isNegated };
}

export function negatedIf(isNegated: boolean, condition: Condition): Condition {
  return isNegated ? { not: condition } : condition;
}

export function joinerOf(condition: Condition): Joiner | undefined {
  return (['all', 'any'] as const).find((joiner) => condition[joiner]);
}

/** A group of one is that one, and a group of none is no condition. */
export function joined(joiner: Joiner, members: Condition[]): Condition | undefined {
  return members.length > 1 ? { [joiner]: members } : members[0];
}

export function testOf(match: PathMatch): Exclude<Test, 'present'> {
  return (['prefix', 'regex'] as const).find((test) => match[test] !== undefined) ?? 'exact';
}

export function readLeaf(condition: Condition): Leaf {
  const { method, path, query, header, present } = condition;
  if (method !== undefined) return { subject: 'method', name: '', test: 'exact', value: method };
  const match = path ?? condition;
  const value = match[testOf(match)] ?? '';
  if (path) return { subject: 'path', name: '', test: testOf(path), value };
  const test = present ? 'present' : testOf(match);
  return { subject: query === undefined ? 'header' : 'query', name: query ?? header ?? '', test, value };
}

export function writeLeaf({ subject, name, test, value }: Leaf): Condition {
  if (subject === 'method') return { method: value };
  if (subject === 'path') return { path: { [test === 'present' ? 'prefix' : test]: value } };
  return { [subject]: name, [test]: test === 'present' ? true : value };
}
