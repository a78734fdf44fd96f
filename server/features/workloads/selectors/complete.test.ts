import { expect, it } from 'vitest';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { deployment, pod } from '../testing.ts';
import { completeSelector } from './complete.ts';

const snapshot = Snapshot.of([
  pod('a', { app: 'web', tier: 'front' }),
  pod('b', { app: 'web', tier: 'edge' }),
  pod('c', { app: 'db', tier: 'data' }),
  deployment('idle'),
]);

it.each([
  ['|', ['app', 'tier']],
  ['!ti|', ['tier']],
  ['app |', ['=', '!=', 'in (', 'notin (', '>', '<']],
  ['app=|', ['web', 'db', 'idle']],
  ['app=web,|', ['tier']],
  ['app=web,tier=|', ['edge', 'front']],
  ['app in (web,|', ['db', 'idle']],
  ['app=d|x,tier', ['db', 'idle']],
  ['app=web |', []],
])('completes %s', (marked, expected) => {
  const completions = completeSelector(snapshot, 'shop', marked.replace('|', ''), marked.indexOf('|'));
  expect(completions.map(({ text }) => text)).toEqual(expected);
});

it('replaces the whole word at the cursor', () => {
  expect(completeSelector(snapshot, undefined, 'app=wx,tier', 5)).toEqual([
    { type: 'VALUE', text: 'web', start: 4, end: 6, count: 2 },
  ]);
});
