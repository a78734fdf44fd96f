import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { refOf } from '../../../common/object.ts';
import { Kind } from '../kube/kinds.ts';
import { objectsOf, snapshotOf } from '../testing.ts';
import { derive, deriveSummary, forOneSnapshot } from './derive.ts';
import type { Snapshot } from './snapshot.ts';

const object = (kind: string, namespace: string, name: string) =>
  `{apiVersion: v1, kind: ${kind}, metadata: {name: ${name}, namespace: ${namespace}}}`;
const adding = (snapshot: Snapshot, yaml: string) => snapshot.edit(objectsOf(yaml));

test('a result is reused until something that it read changes', () => {
  const compute = vi.fn((snapshot: Snapshot, namespace: string) =>
    snapshot.list(Kind.Service, namespace).map(({ metadata }) => metadata.name),
  );
  const names = derive(compute);
  const base = snapshotOf(object('Service', 'shop', 'web'));

  expect(names(base, 'shop')).toEqual(['web']);
  expect(names(adding(base, object('Pod', 'shop', 'web-1')), 'shop')).toEqual(['web']);
  expect(names(adding(base, object('Service', 'other', 'db')), 'shop')).toEqual(['web']);
  expect(compute).toHaveBeenCalledTimes(1);
  expect(names(adding(base, object('Service', 'shop', 'cart')), 'shop')).toEqual(['cart', 'web']);
});

test('absence and coverage count as reads', () => {
  const isMissing = derive((snapshot) => snapshot.lacks(Kind.Service, 'shop', 'web'));
  const empty = snapshotOf();

  expect(isMissing(empty)).toBe(true);
  expect(isMissing(empty.withCoverage(() => 'FORBIDDEN'))).toBe(false);
  expect(isMissing(adding(empty, object('Service', 'shop', 'web')))).toBe(false);
});

test('a caller is not run again when the derived value that it uses comes out the same', () => {
  const hasPods = derive((snapshot) => snapshot.list(Kind.Pod).length > 0);
  const compute = vi.fn((snapshot: Snapshot) => (hasPods(snapshot) ? 'running' : 'idle'));
  const state = derive(compute);
  const base = snapshotOf(object('Pod', 'shop', 'web-1'));

  expect([state(base), state(adding(base, object('Pod', 'shop', 'web-2')))]).toEqual(['running', 'running']);
  expect(compute).toHaveBeenCalledTimes(1);
  expect(state(snapshotOf())).toBe('idle');
});

test('reading through an edited copy depends on the whole Snapshot', () => {
  const count = derive((snapshot) => adding(snapshot, object('Pod', 'shop', 'extra')).list(Kind.Pod).length);

  expect([count(snapshotOf()), count(snapshotOf(object('Pod', 'shop', 'web-1')))]).toEqual([1, 2]);
});

test('after any history of edits and drafts, derived results equal those computed from scratch', () => {
  // Which namespace `followed` reads depends on another read, so its regions change while its answer may not.
  const build = (remember: typeof derive, summarise = remember) => {
    const hasPods = summarise((snapshot, namespace: string) => snapshot.list(Kind.Pod, namespace).length > 0);
    const followed = remember((snapshot) => hasPods(snapshot, snapshot.get(Kind.Service, 'a', 'x') ? 'a' : 'b'));
    const wasThere = remember((snapshot) =>
      Boolean(snapshot.findBeforeDraft({ apiVersion: 'v1', kind: 'Pod', namespace: 'b', name: 'x' })),
    );
    const kinds = remember((snapshot) => snapshot.kinds().join());
    const summary = remember(
      (snapshot) => `${followed(snapshot)} ${wasThere(snapshot)} ${snapshot.lacks(Kind.Service, 'b', 'x')}`,
    );
    return (snapshot: Snapshot) => [summary(snapshot), kinds(snapshot)];
  };
  const [remembered, summarised, fromScratch] = [
    build(derive),
    build(derive, deriveSummary),
    build((compute) => compute),
  ];
  const step = fc.record({
    from: fc.nat(),
    action: fc.constantFrom('set', 'set', 'remove', 'remove', 'draft', 'hide'),
    yaml: fc
      .tuple(fc.constantFrom('Pod', 'Service'), fc.constantFrom('a', 'b'))
      .map(([kind, namespace]) => object(kind, namespace, 'x')),
  });

  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
      const history = [snapshotOf()];
      for (const { from, action, yaml } of steps) {
        const base = history.at(-1 - (from % Math.min(3, history.length))) as Snapshot;
        const objects = objectsOf(yaml);
        const next = {
          set: () => base.edit(objects),
          remove: () => base.edit([], objects.map(refOf)),
          draft: () => base.edit(objects).asDraftOf(base),
          hide: () => base.withCoverage(() => (from % 2 ? 'FORBIDDEN' : 'READ')),
        }[action]();
        history.push(next);
        // Results with few reads go by regions only between Snapshots that have been compared.
        if (from % 4) for (const earlier of history) next.regionsChangedSince(earlier);
        expect(remembered(next)).toEqual(fromScratch(next));
        expect(summarised(next)).toEqual(fromScratch(next));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a result about many namespaces follows a change in any of them', () => {
  const namespaces = Array.from({ length: 300 }, (_, index) => `team-${index}`);
  const podsIn = derive((snapshot, namespace: string) => snapshot.list(Kind.Pod, namespace).length);
  const compute = vi.fn((snapshot: Snapshot) => namespaces.filter((namespace) => podsIn(snapshot, namespace) > 0));
  const busy = derive(compute);
  const base = snapshotOf(object('Pod', 'team-1', 'a'));
  const unrelated = adding(adding(base, object('Pod', 'elsewhere', 'a')), object('Service', 'team-2', 'a'));

  expect([busy(base), busy(unrelated)]).toEqual([['team-1'], ['team-1']]);
  expect(compute).toHaveBeenCalledTimes(1);
  expect(busy(adding(unrelated, object('Pod', 'team-299', 'a')))).toEqual(['team-1', 'team-299']);
});

test('a result for one Snapshot is computed once there, and is never taken for that of another', () => {
  const compute = vi.fn((snapshot: Snapshot) => snapshot.list(Kind.Pod).length);
  const pods = derive(compute);
  const described = derive((snapshot) => `${pods(snapshot)} pods`);
  const base = snapshotOf(object('Pod', 'shop', 'web-1'));
  const more = adding(base, object('Pod', 'shop', 'web-2'));
  more.regionsChangedSince(base);

  expect(forOneSnapshot(() => [pods(base), pods(base)])).toEqual([1, 1]);
  expect(described(base)).toBe('1 pods');
  expect(compute).toHaveBeenCalledTimes(1);
  expect(described(more)).toBe('2 pods');
});

test('keys that are spelt alike have results of their own', () => {
  const echo = derive((_, ...keys: (string | undefined)[]) => keys);
  const snapshot = snapshotOf();
  const lists = [[], ['[]'], [''], [undefined], ['[null]'], ['a', 'b'], ['["a","b"]'], ['a']];

  expect(lists.map((keys) => echo(snapshot, ...keys))).toEqual(lists);
});
