import { expect, it } from 'vitest';
import { Kind } from '../model/kube/kinds.ts';
import type { Coverage } from '../model/snapshot/coverage.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { verdictOf } from './verdict.ts';

it.each<[Coverage, string[]]>([
  ['LOADING', ['Signalbox is still loading 2 kinds (Pod and Service). Ask again in a moment.']],
  ['STALE', [expect.stringContaining('2 kinds (Pod and Service) may be out of date')]],
  ['FORBIDDEN', []],
  ['NOT_READ', []],
])('a plan that changes nothing, while two kinds are %s', (coverage, messages) => {
  const state = Snapshot.empty.withCoverage((kind) => (kind === Kind.Pod || kind === Kind.Service ? coverage : 'READ'));
  const findings = { introduced: [], fixed: [], silenced: [] };
  const { reasons } = verdictOf({ before: state, after: state, changes: [], warnings: [], findings });
  expect(reasons).toEqual(messages.map((message) => ({ concern: 'UNDECIDED', message })));
});
