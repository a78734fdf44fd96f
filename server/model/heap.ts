// Node ends the process when its heap is full. No limit in bytes can prevent that: a kilobyte of routes takes a hundred
// times the memory of a kilobyte of pods. So work that can grow asks here as it goes, and is refused while there is room.
import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { UserError } from '../../common/errors.ts';

const MB = 2 ** 20;

/**
 * Shares of the heap. From 80% on, V8 ends a process whose collections free little, so both are below that. The gap
 * between them keeps a process that is nearly full from collecting at every step.
 */
const COLLECT_ABOVE = 0.78;
const REFUSE_ABOVE = 0.7;

const STEPS_PER_LOOK = 128;

const HEAP_BYTES = oldSpaceBytes();
const caches: { clear(): void }[] = [];
let steps = 0;

export class HeapFullError extends UserError {
  constructor() {
    const size = Math.round(HEAP_BYTES / MB);
    const remedy = `Give it less at a time, or more memory: NODE_OPTIONS=--max-old-space-size=${2 * size}.`;
    super('TOO_LARGE', `This does not fit in Signalbox's heap of ${size} MB. ${remedy}`);
  }
}

/** For a cache that lasts as long as the process. It is emptied before anything is refused. */
export function clearedWhenHeapIsFull<Cache extends { clear(): void }>(cache: Cache): Cache {
  caches.push(cache);
  return cache;
}

/** Throws unless the heap has room to go on, and for `bytes` more. */
export function requireHeap(bytes = 0): void {
  const shareNeeded = (): number => (getHeapStatistics().used_heap_size + bytes) / HEAP_BYTES;
  if (shareNeeded() < COLLECT_ABOVE) return;
  // Young objects are mostly garbage that V8 clears cheaply by itself.
  if (shareNeeded() - youngBytes() / HEAP_BYTES < COLLECT_ABOVE) return;
  if (bytes / HEAP_BYTES > REFUSE_ABOVE) throw new HeapFullError();
  collectGarbage();
  if (shareNeeded() < REFUSE_ABOVE) return;
  for (const cache of caches) cache.clear();
  collectGarbage();
  if (shareNeeded() > REFUSE_ABOVE) throw new HeapFullError();
}

/** `requireHeap` for steps that are too small and too many to ask at each. */
export function noteStep(): void {
  steps = (steps + 1) % STEPS_PER_LOOK;
  if (steps === 0) requireHeap();
}

function youngBytes(): number {
  return getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? 0;
}

/** Only a collection tells what is in use from what is garbage. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** V8 reports a limit that includes its young generation, whose size differs between releases. */
function oldSpaceBytes(): number {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const [, megabytes] = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1) ?? [];
  return Number(megabytes) * MB || 0.9 * getHeapStatistics().heap_size_limit;
}
