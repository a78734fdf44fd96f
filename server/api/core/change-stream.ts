import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../../backends/backend.ts';

const MIN_INTERVAL_MS = 100;

/**
 * Yields at once and then after each change. Nothing is queued: a slow client gets one event for all that it missed.
 * Not a generator, since one that is waiting cannot be ended, and would keep its listener until the next change.
 */
export function changesOf(backend: Backend): AsyncIterableIterator<Backend> {
  let changed = true;
  let ended = false;
  let wake = (): void => {};
  let pause: Promise<void> | undefined;
  const stopListening = backend.onChange(() => {
    changed = true;
    wake();
  });
  return {
    async next(): Promise<IteratorResult<Backend>> {
      await pause;
      if (!changed && !ended) await new Promise<void>((resolve) => (wake = resolve));
      if (ended) return { done: true, value: undefined };
      changed = false;
      pause = sleep(MIN_INTERVAL_MS);
      return { done: false, value: backend };
    },
    async return(): Promise<IteratorResult<Backend>> {
      ended = true;
      stopListening();
      wake();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator](): AsyncIterableIterator<Backend> {
      return this;
    },
  };
}
