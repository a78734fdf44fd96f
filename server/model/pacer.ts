import { setImmediate as nextLoopTurn } from 'node:timers/promises';

const SLICE_MS = 20;

/** Lets one request's many small jobs run in slices, so that other requests are served in between. */
export class Pacer {
  #sliceStart = performance.now();
  #last: Promise<unknown> = Promise.resolve();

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

  async #inNextSlice<Value>(value: Value): Promise<Value> {
    await nextLoopTurn();
    this.#sliceStart = performance.now();
    return value;
  }
}
