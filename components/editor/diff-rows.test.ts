import { expect, test } from 'vitest';
import { diffHunks } from './diff-rows';

const pairs = (before: string, after: string) =>
  diffHunks(before, after, 1).map((rows) => rows.map(({ left, right }) => `${left?.text ?? ''}|${right?.text ?? ''}`));

test('a removed line stands beside its replacement, and surplus lines stand alone', () => {
  expect(pairs('a\nb\nc\n', 'a\nB\nB2\nc\n')).toEqual([['a|a', 'b|B', '|B2', 'c|c']]);
  expect(pairs('a\nb\nb2\nc\n', 'a\nB\nc\n')).toEqual([['a|a', 'b|B', 'b2|', 'c|c']]);
});

test('a new text has no left side, and equal texts have no hunk', () => {
  expect(pairs('', 'a\nb')).toEqual([['|a', '|b']]);
  expect(pairs('a\n', 'a\n')).toEqual([]);
});
