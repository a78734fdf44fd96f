import { LRUCache } from 'lru-cache';
import { type Read, sameAnswer } from './reads.ts';
import { type Snapshot, snapshotReads } from './snapshot.ts';

/** Enough for "now", a draft or two, and the two sides of a plan. */
const RESULTS_PER_KEY = 4;
const MAX_KEYS = 20_000;

interface Remembered<Result> {
  readonly result: Result;
  readonly reads: readonly Read<Snapshot>[];
}

/**
 * Remembers a pure function of a Snapshot by what it read. A result is reused for any later Snapshot, draft or view
 * that answers those reads alike, so one pod's change recompiles no route, and nothing leaks between views.
 * Derived functions may call each other. Keys (a namespace, a host) narrow a result to the part that it reads.
 *
 * `compute` must depend on nothing but its arguments, finish its reading before it returns, and never have its result
 * mutated. Libraries for this track mutable signals, whereas we compare independent immutable Snapshots.
 */
export function derive<Keys extends readonly (string | undefined)[], Result>(
  compute: (snapshot: Snapshot, ...keys: Keys) => Result,
): (snapshot: Snapshot, ...keys: Keys) => Result {
  const bySnapshot = new WeakMap<Snapshot, Map<string, Result>>();
  // Sized, not counted: `max` would allocate all its slots at start-up.
  const byKey = new LRUCache<string, Remembered<Result>[]>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 });

  function reuseOrCompute(snapshot: Snapshot, key: string, keys: Keys): Result {
    const candidates = byKey.get(key) ?? [];
    const chosen =
      candidates.find(({ reads }) => reads.every(({ ask, answer }) => sameAnswer(ask(snapshot), answer))) ??
      snapshotReads.record(snapshot, () => compute(snapshot, ...keys));
    if (chosen !== candidates[0]) {
      byKey.set(key, [chosen, ...candidates.filter((other) => other !== chosen)].slice(0, RESULTS_PER_KEY));
    }
    return chosen.result;
  }

  function resultFor(snapshot: Snapshot, key: string, keys: Keys): Result {
    let results = bySnapshot.get(snapshot);
    if (!results) {
      results = new Map();
      bySnapshot.set(snapshot, results);
    }
    if (results.has(key)) return results.get(key) as Result;
    const result = reuseOrCompute(snapshot, key, keys);
    if (results.size < MAX_KEYS) results.set(key, result);
    return result;
  }

  return (snapshot, ...keys) => {
    const key = JSON.stringify(keys);
    return snapshotReads.read(snapshot, (source) => resultFor(source, key, keys));
  };
}
