import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { perObject } from '../../../common/collections.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Store } from '../../stores/store.ts';

const MIN_INTERVAL_MS = 100;

/** Random, since a counter would repeat after a restart, and would tell a user how much changes out of their sight. */
export const revisionOf: (snapshot: Snapshot) => string = perObject(() => randomUUID());

/**
 * Yields at once and then after each change. Nothing is queued: a slow client gets one event for all that it missed.
 * Not a generator, since one that is waiting cannot be ended, and would keep its listener until the next change.
 */
export function updatesOf(store: Store): AsyncIterableIterator<Store> {
  let changed = true;
  let ended = false;
  let wake = (): void => {};
  let pause: Promise<void> | undefined;
  const stopListening = store.onChange(() => {
    changed = true;
    wake();
  });
  return {
    async next(): Promise<IteratorResult<Store>> {
      await pause;
      if (!changed && !ended) await new Promise<void>((resolve) => (wake = resolve));
      if (ended) return { done: true, value: undefined };
      changed = false;
      pause = sleep(MIN_INTERVAL_MS);
      return { done: false, value: store };
    },
    async return(): Promise<IteratorResult<Store>> {
      ended = true;
      stopListening();
      wake();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator](): AsyncIterableIterator<Store> {
      return this;
    },
  };
}
