import { expect, it } from 'vitest';
import { formatPath } from '../../../common/field.ts';
import { changedFields } from './changed-fields.ts';

it.each([
  ['the order of keys', { a: 1, b: 2 }, { b: 2, a: 1 }, []],
  ['null', { a: null }, {}, []],
  ['a value', { a: { b: 1, c: 1 } }, { a: { b: 2, c: 1 } }, ['a.b']],
  ['a type', { a: { b: 1 } }, { a: 'b' }, ['a']],
  ['a new map', {}, { a: { b: 1, c: [1] } }, ['a.b', 'a.c[0]']],
  ['an empty map', {}, { a: {} }, ['a']],
  ['an inserted item', { a: [{ n: 1 }, { n: 2 }] }, { a: [{ n: 0 }, { n: 1 }, { n: 2 }] }, ['a[0].n']],
  ['a removed item', { a: ['x', 'y', 'z'] }, { a: ['x', 'z'] }, ['a[1]']],
  ['the order of items', { a: ['x', 'y'] }, { a: ['y', 'x'] }, ['a']],
  ['a key that every object inherits', {}, { constructor: 1 }, ['constructor']],
])('tells of %s', (_, before, after, paths) => {
  expect(changedFields(before, after).map(({ path }) => formatPath(path))).toEqual(paths);
});
