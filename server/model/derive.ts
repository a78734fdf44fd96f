import { LRUCache } from 'lru-cache';
import { perObject } from './collections.ts';
import { type Observation, overlap, type Read, regionsOf, sameAnswer } from './reads.ts';
import { type Snapshot, snapshotReads } from './snapshot.ts';

/** Enough for "now", a draft or two, and the two sides of a plan. */
const RESULTS_PER_KEY = 4;
const MAX_KEYS = 20_000;

interface Remembered<Result> extends Observation<Result> {
  readonly reads: readonly Read<Snapshot>[];
  /** The last Snapshot that it held for. Once that is collected, every read is asked again. */
  readonly heldFor: WeakRef<Snapshot>;
}

const weakRefTo = perObject((snapshot: Snapshot) => new WeakRef(snapshot));

/**
 * Remembers a pure function of a Snapshot by what it read. A result is reused for any later Snapshot, draft or view
 * that answers those reads alike, so one pod's change recompiles no route, and nothing leaks between views.
 * Derived functions may call each other. Keys (a namespace, a host) narrow a result to the part that it reads.
 *
 * `compute` must depend on nothing but its arguments, finish its reading before it returns, and never have its result
 * mutated. It is only a cache: no answer may depend on getting the very same result twice.
 * Libraries for this track mutable signals, whereas we compare independent immutable Snapshots.
 */
export function derive<Keys extends readonly (string | undefined)[], Result>(
  compute: (snapshot: Snapshot, ...keys: Keys) => Result,
): (snapshot: Snapshot, ...keys: Keys) => Result {
  const resultsOn = perObject((_: Snapshot) => new Map<string, Remembered<Result>>());
  // Sized, not counted: `max` would allocate all its slots at start-up.
  const byKey = new LRUCache<string, Remembered<Result>[]>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 });

  function reuseOrCompute(snapshot: Snapshot, key: string, keys: Keys): Remembered<Result> {
    const candidates = byKey.get(key) ?? [];
    for (const [index, candidate] of candidates.entries()) {
      const reused = carriedOver(candidate, snapshot);
      if (!reused) continue;
      byKey.set(key, [reused, ...candidates.toSpliced(index, 1)]);
      return reused;
    }
    const { answer, reads } = snapshotReads.record(snapshot, () => compute(snapshot, ...keys));
    const computed = { answer, reads, regions: regionsOf(reads), heldFor: weakRefTo(snapshot) };
    byKey.set(key, [computed, ...candidates].slice(0, RESULTS_PER_KEY));
    return computed;
  }

  function resultFor(snapshot: Snapshot, key: string, keys: Keys): Remembered<Result> {
    const results = resultsOn(snapshot);
    const result = results.get(key) ?? reuseOrCompute(snapshot, key, keys);
    if (results.size < MAX_KEYS) results.set(key, result);
    return result;
  }

  return (snapshot, ...keys) => {
    const key = JSON.stringify(keys);
    return snapshotReads.observe(snapshot, (source) => resultFor(source, key, keys));
  };
}

/** The same result for another Snapshot, if it holds there. Only reads of regions that differ are asked again. */
function carriedOver<Result>(remembered: Remembered<Result>, snapshot: Snapshot): Remembered<Result> | undefined {
  const earlier = remembered.heldFor.deref();
  const changed = earlier && snapshot.regionsChangedSince(earlier);
  const isUntouched = ({ regions }: Observation): boolean => changed !== undefined && !overlap(regions, changed);
  const heldFor = weakRefTo(snapshot);
  if (isUntouched(remembered)) return { ...remembered, heldFor };

  let reads: Read<Snapshot>[] | undefined;
  for (const [index, read] of remembered.reads.entries()) {
    if (isUntouched(read)) continue;
    const { answer, regions } = read.ask(snapshot);
    if (!sameAnswer(answer, read.answer)) return undefined;
    if (regions === read.regions) continue;
    // A derived function may come to the same answer by reading other things.
    reads ??= [...remembered.reads];
    reads[index] = { ...read, regions };
  }
  return { ...remembered, heldFor, ...(reads && { reads, regions: regionsOf(reads) }) };
}
