import { expect, test } from 'vitest';
import { groupGaps } from './groups';

const gap = (reason, more = {}) => ({ cause: 'NOT_RENDERED', reason, remedy: 'Render it.', ...more });

test('a reason that is given for many hosts is said once, with them all', () => {
  const [group, ...others] = groupGaps(['a', 'b', 'a'].map((host) => gap('A chart.', { host })));
  expect(others).toEqual([]);
  expect(group.gaps).toMatchObject([{ reason: 'A chart.', hosts: ['a', 'b'] }]);
});

test('gaps share a group only where their cause and remedy are the same', () => {
  const groups = groupGaps([gap('1'), gap('2', { remedy: null }), gap('3'), gap('4', { cause: 'NOT_READ' })]);
  expect(groups.map(({ gaps }) => gaps.map(({ reason }) => reason))).toEqual([['1', '3'], ['2'], ['4']]);
});

test('the same words about two files stay two gaps', () => {
  const [group] = groupGaps([gap('A template.', { file: 'a.yaml' }), gap('A template.', { file: 'b.yaml' })]);
  expect(group.gaps.map(({ file }) => file)).toEqual(['a.yaml', 'b.yaml']);
});
