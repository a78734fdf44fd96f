import { expect, it } from 'vitest';
import { blankFilter, withoutBlanks } from './filters';

it('writes no filter that is yet to be filled in, at any depth', () => {
  const typed = { exact: { type: 'a' } };
  const filters = [blankFilter(), { not: blankFilter('cesql') }, { any: [typed, { all: [blankFilter()] }] }];
  expect(withoutBlanks(filters)).toEqual([{ any: [typed] }]);
});

it('keeps an empty filter that was written by hand', () => {
  expect(withoutBlanks([{ any: [{}] }])).toEqual([{ any: [{}] }]);
});
