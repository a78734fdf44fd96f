import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { Work } from './work.ts';

/** A request needs a few turns of the event loop, and waits for a slice in each. */
const SLICE_MS = 10;

/** Lets one request's many small jobs run in slices, so that other requests are served in between. */
export class Pacer {
  #sliceStart = performance.now();
  #last: Promise<unknown> = Promise.resolve();
  readonly #signal: AbortSignal | undefined;

  /** Once `signal` is aborted, the next slice throws its reason instead of starting. */
  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get isSliceSpent(): boolean {
    return performance.now() - this.#sliceStart > SLICE_MS;
  }

  /** Resolves to `value` after all earlier turns. What the caller does straight away counts towards the slice. */
  turn<Value>(value: Value): Promise<Value> {
    // Two steps, so that the previous caller's work has been done by the time that the clock is read.
    const turn = this.#last.then().then(() => (this.isSliceSpent ? this.#inNextSlice(value) : value));
    this.#last = turn;
    return turn;
  }

  async run<Result>(work: Work<Result>): Promise<Result> {
    for (;;) {
      if (this.isSliceSpent) await this.#inNextSlice(undefined);
      const step = work.next();
      if (step.done) return step.value;
    }
  }

  async #inNextSlice<Value>(value: Value): Promise<Value> {
    await nextLoopTurn();
    this.#signal?.throwIfAborted();
    this.#sliceStart = performance.now();
    return value;
  }
}
