import { LRUCache } from 'lru-cache';
import { perObject } from '../../../common/collections.ts';
import { clearedWhenHeapIsFull, requireHeap } from '../heap.ts';
import type { Work } from '../work.ts';
import { type Read, sameAnswer } from './reads.ts';
import { ANY_CHANGE, encloses, overlap, regionsOf } from './regions.ts';
import { type Snapshot, snapshotReads } from './snapshot.ts';

/** Enough for "now", a draft or two, and the two sides of a plan. */
const RESULTS_PER_KEY = 4;
const MAX_KEYS = 20_000;
/** Up to this many reads, asking them all again is quicker than finding where two large Snapshots differ. */
const FEW_READS = 200;

interface Remembered<Result> {
  result: Read<Snapshot, Result>;
  reads: readonly Read<Snapshot>[];
  /** The last Snapshot that it held for. Once that is collected, every read is asked again. */
  heldFor: WeakRef<Snapshot>;
}

const NO_REGIONS: ReadonlySet<string> = new Set();

const weakRefTo = perObject((snapshot: Snapshot) => new WeakRef(snapshot));

/**
 * Remembers a pure function of a Snapshot by what it read. A result is reused for any later Snapshot, draft or view
 * that answers those reads alike, so one pod's change recompiles no route, and nothing leaks between views.
 * Derived functions may call each other. Keys (a namespace, a host) narrow a result to the part that it reads.
 *
 * `compute` must depend on nothing but its arguments, finish its reading before it returns, and never have its result
 * mutated. It is only a cache: no answer may depend on getting the very same result twice.
 * A result should hold no function made inside `compute`: its closure holds the Snapshot, which holds older results.
 * Libraries for this track mutable signals, whereas we compare independent immutable Snapshots.
 */
export function derive<Keys extends readonly (string | undefined)[], Result>(
  compute: (snapshot: Snapshot, ...keys: Keys) => Result,
): (snapshot: Snapshot, ...keys: Keys) => Result {
  const { read } = remember(compute);
  return (snapshot, ...keys) => snapshotReads.observe(snapshot, () => read(snapshot, keys));
}

/**
 * `derive`, for a small answer that is drawn from busy kinds, seldom changes, and is read by thousands of results.
 * Those then watch the answer instead of the kinds.
 */
export function deriveSummary<Keys extends readonly (string | undefined)[], Result>(
  compute: (snapshot: Snapshot, ...keys: Keys) => Result,
): (snapshot: Snapshot, ...keys: Keys) => Result {
  const { read } = remember(compute);
  const asSummary = perObject(
    (summary: Read<Snapshot, Result>): Read<Snapshot, Result> => ({
      answer: summary.answer,
      regions: NO_REGIONS,
      summaries: [summary],
      repeat: (snapshot) => asSummary(summary.repeat(snapshot)),
    }),
  );
  return (snapshot, ...keys) => snapshotReads.observe(snapshot, () => asSummary(read(snapshot, keys)));
}

/**
 * For a process that asks about one Snapshot and ends. Results are kept for their own Snapshot only, so what they read
 * need not be noted, which saves a quarter of the memory.
 */
export function forOneSnapshot<Result>(work: () => Result): Result {
  return snapshotReads.unrecorded(work);
}

/** `derive`, for a result that is put together from thousands of derived ones. */
export function deriveInUnits<Result>(
  compute: (snapshot: Snapshot) => Result,
): ((snapshot: Snapshot) => Result) & Pick<Memory<[], Result>, 'isRemembered'> {
  const { read, isRemembered } = remember<[], Result>(compute);
  return Object.assign((snapshot: Snapshot) => snapshotReads.observe(snapshot, () => read(snapshot, [])), {
    isRemembered,
  });
}

interface Memory<Keys extends readonly unknown[], Result> {
  readonly read: (snapshot: Snapshot, keys: Keys) => Read<Snapshot, Result>;
  /** Whether a result holds for this Snapshot. To find out may mean working its parts out again, one in each unit. */
  readonly isRemembered: (snapshot: Snapshot, ...keys: Keys) => Work<boolean>;
}

function remember<Keys extends readonly (string | undefined)[], Result>(
  compute: (snapshot: Snapshot, ...keys: Keys) => Result,
): Memory<Keys, Result> {
  const resultsOn = perObject((_: Snapshot) => new Map<string, Read<Snapshot, Result>>());
  // Sized, not counted: `max` would allocate all its slots at start-up.
  const byKey = new LRUCache<string, Remembered<Result>[]>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 });
  clearedWhenHeapIsFull(byKey);

  function reuseOrCompute(snapshot: Snapshot, key: string, keys: Keys): Read<Snapshot, Result> {
    const candidates = byKey.get(key) ?? [];
    const reused = candidates.find((candidate) => carryOver(candidate, snapshot));
    if (reused) {
      if (reused !== candidates[0]) byKey.set(key, [reused, ...candidates.filter((other) => other !== reused)]);
      return reused.result;
    }
    requireHeap();
    const { answer, reads } = snapshotReads.record(snapshot, () => compute(snapshot, ...keys));
    const result = { answer, ...groundsOf(reads), repeat: repeaterOf(key, keys) };
    byKey.set(key, [{ result, reads, heldFor: weakRefTo(snapshot) }, ...candidates].slice(0, RESULTS_PER_KEY));
    return result;
  }

  function computeAfresh(snapshot: Snapshot, key: string, keys: Keys): Read<Snapshot, Result> {
    requireHeap();
    return { answer: compute(snapshot, ...keys), regions: ANY_CHANGE, repeat: repeaterOf(key, keys) };
  }

  /** Made out here, so that it keeps no Snapshot alive. */
  function repeaterOf(key: string, keys: Keys): Read<Snapshot, Result>['repeat'] {
    return (snapshot) => resultFor(snapshot, key, keys);
  }

  function resultFor(snapshot: Snapshot, key: string, keys: Keys): Read<Snapshot, Result> {
    const results = resultsOn(snapshot);
    const known = results.get(key);
    if (known) return known;
    const isForThisOnly = snapshotReads.isOff;
    const result = (isForThisOnly ? computeAfresh : reuseOrCompute)(snapshot, key, keys);
    if (isForThisOnly || results.size < MAX_KEYS) results.set(key, result);
    return result;
  }

  function* isRemembered(snapshot: Snapshot, ...keys: Keys): Work<boolean> {
    const key = keyFor(keys);
    if (resultsOn(snapshot).has(key)) return true;
    for (const candidate of byKey.get(key) ?? []) if (yield* stillHolds(candidate, snapshot)) return true;
    return false;
  }

  return { read: (snapshot, keys) => resultFor(snapshot, keyFor(keys), keys), isRemembered };
}

/** Most have one key, which stands for itself: a Map finds a string that it has seen before without reading it again. */
function keyFor(keys: readonly (string | undefined)[]): string {
  const [first] = keys;
  if (keys.length === 0) return '[]';
  return keys.length === 1 && first !== undefined && !first.startsWith('[') ? first : JSON.stringify(keys);
}

/** Moves a result on to another Snapshot, if it holds there. Only reads of regions that differ are asked again. */
function carryOver<Result>(remembered: Remembered<Result>, snapshot: Snapshot): boolean {
  const { result, reads } = remembered;
  const isTouched = touchedIn(snapshot, remembered);
  const widened = new Map<Read<Snapshot>, Read<Snapshot>>();
  for (const read of isTouched(result) ? reads : []) {
    if (!isTouched(read)) continue;
    const repeated = read.repeat(snapshot);
    if (!sameAnswer(repeated.answer, read.answer)) return false;
    // A derived function may come to the same answer by reading other things.
    if (!encloses(read.regions, repeated.regions) || !sameAnswer(read.summaries, repeated.summaries))
      widened.set(read, repeated);
  }
  remembered.reads = widened.size > 0 ? reads.map((read) => widened.get(read) ?? read) : reads;
  remembered.result = widened.size > 0 ? { ...result, ...groundsOf(remembered.reads) } : result;
  remembered.heldFor = weakRefTo(snapshot);
  return true;
}

function* stillHolds<Result>(remembered: Remembered<Result>, snapshot: Snapshot): Work<boolean> {
  const isTouched = touchedIn(snapshot, remembered);
  for (const read of isTouched(remembered.result) ? remembered.reads : []) {
    if (!isTouched(read)) continue;
    if (!holdsIn(snapshot, read)) return false;
    yield;
  }
  return true;
}

/** Tells the reads that may be answered differently there. */
function touchedIn<Result>(
  snapshot: Snapshot,
  { reads, heldFor }: Remembered<Result>,
): (read: Read<Snapshot>) => boolean {
  const earlier = heldFor.deref();
  const isWorthComparing = earlier && (reads.length > FEW_READS || snapshot.wasComparedWith(earlier));
  const changed = isWorthComparing ? snapshot.regionsChangedSince(earlier) : undefined;
  return ({ regions, summaries }) =>
    !changed || overlap(regions, changed) || summaries?.every((read) => holdsIn(snapshot, read)) === false;
}

function holdsIn(snapshot: Snapshot, read: Read<Snapshot>): boolean {
  return sameAnswer(read.repeat(snapshot).answer, read.answer);
}

function groundsOf(reads: readonly Read<Snapshot>[]): Pick<Read<Snapshot>, 'regions' | 'summaries'> {
  const summaries = new Set<Read<Snapshot>>();
  for (const read of reads) if (read.summaries) for (const summary of read.summaries) summaries.add(summary);
  return { regions: regionsOf(reads), summaries: summaries.size > 0 ? [...summaries] : undefined };
}
