import fc from 'fast-check';
import { expect, it } from 'vitest';
import { passes, pathCondition } from '../table/conditions.ts';
import type { ValueTest } from '../table/types.ts';
import { meetingsOf } from './meetings.ts';

const words = (length: number): string[] =>
  length === 0 ? [''] : ['', ...words(length - 1).flatMap((rest) => [...'aAb/'].map((it) => it + rest))];
const PATHS = words(4).map((word) => `/${word}`);

const test = fc.oneof(
  fc.record({
    type: fc.constantFrom('exact', 'prefix', 'segments'),
    value: fc.constantFrom(...words(3).map((word) => `/${word}`)),
    ignoreCase: fc.boolean(),
  }),
  fc
    .constantFrom('/ab+', '(?i)/ab.*', '/ab|/Aa', '/a?b/.*', '.*b', '/[aA]/', '/a\\b.*', '^/b[ab]$')
    .map((value) => ({ type: 'regex', value })),
) as fc.Arbitrary<ValueTest>;
const setsOf = (tests: ValueTest[]) => tests.map((it) => ({ conditions: [pathCondition(it)] }));

it('has the pair of sets that any request takes', () => {
  const lists = fc
    .array(test, { minLength: 12, maxLength: 30 })
    .chain((all) => fc.tuple(fc.subarray(all, { minLength: 9 }), fc.shuffledSubarray(all, { minLength: 9 })));
  fc.assert(
    fc.property(lists, ([olds, news]) => {
      const listed = new Set([...meetingsOf(setsOf(olds), setsOf(news))].map(({ old, now }) => `${old},${now}`));
      const taken = PATHS.map((path) => [olds, news].map((tests) => tests.findIndex((it) => passes(it, path))));
      expect(taken.filter((pair) => !pair.includes(-1) && !listed.has(`${pair}`))).toEqual([]);
    }),
    { seed: 26, numRuns: 100 },
  );
});

it('pairs a set that moves only with those near it', () => {
  const olds = setsOf(Array.from({ length: 1000 }, (_, index) => ({ type: 'prefix', value: `/app-${index}/` })));
  const moved = [...meetingsOf(olds, [...olds.slice(1), ...olds.slice(0, 1)])].filter(({ isKept }) => !isKept);
  expect(moved).toEqual([{ old: 0, now: 999, isKept: false }]);
});
