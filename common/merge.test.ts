import { expect, test } from 'vitest';
import { mergeValues } from './merge.ts';
import { mergeYaml } from './yaml/merge.ts';

const port = (name, number) => ({ name, port: number });

test.each([
  ['other fields', { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1, b: 2 }, { a: 2, b: 2 }],
  ['a removal and an addition', { a: 1 }, {}, { a: 1, b: 2 }, { b: 2 }],
  ['a map that both began', {}, { m: { a: 1 } }, { m: { b: 2 } }, { m: { a: 1, b: 2 } }],
  ['the same edit', { a: 1 }, { a: 2, b: 1 }, { a: 2 }, { a: 2, b: 1 }],
  ['items added at both ends', ['b'], ['a', 'b'], ['b', 'c'], ['a', 'b', 'c']],
  ['the same new item', ['a'], ['a', 'b', 'c'], ['a', 'b'], ['a', 'b', 'c']],
  ['removals of other items', ['a', 'b', 'c'], ['b', 'c'], ['a', 'b'], ['b']],
  [
    'an edited item that moved down',
    [port('a', 1)],
    [port('a', 2)],
    [port('z', 9), port('a', 1)],
    [port('z', 9), port('a', 2)],
  ],
  ['a new order and a new item', ['a', 'b'], ['b', 'a'], ['a', 'b', 'c'], ['b', 'c', 'a']],
])('%s merge', (_, base, mine, theirs, value) => {
  expect(mergeValues(base, mine, theirs)).toEqual({ value, overlaps: [] });
});

test.each([
  ['one field', { a: 1 }, { a: 2 }, { a: 3 }, ['a']],
  ['an edit of what the other removed', { a: { b: 1 } }, { a: { b: 2 } }, {}, ['a']],
  ['an edit of an item that the other removed', [port('a', 1)], [], [port('a', 2)], [0]],
  ['new items of one name', [], [port('a', 1)], [port('a', 2)], [0, 'port']],
  ['two new orders', ['a', 'b', 'c'], ['b', 'a', 'c'], ['a', 'c', 'b'], []],
])('%s is an overlap, which the chosen side wins', (_, base, mine, theirs, path) => {
  expect(mergeValues(base, mine, theirs)).toMatchObject({ value: mine, overlaps: [{ path }] });
  expect(mergeValues(base, mine, theirs, () => 'theirs').value).toEqual(theirs);
});

test('merged YAML keeps my comments', () => {
  expect(mergeYaml('a: 1\nb: 1\n', '# mine\na: 2\nb: 1 # why\n', 'a: 1\nb: 3\n').text).toBe(
    '# mine\na: 2\nb: 3 # why\n',
  );
});
