/**
 * A pure computation that yields between its small units. `finished` runs it at once, and a `Pacer` in slices, between
 * which a server answers others. It must not yield inside `derive`, which notes the reads of one computation at a time.
 */
export type Work<Result = void> = Generator<void, Result, void>;

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** `items.map(work)`, with each item as a unit. */
export function* inTurn<Item, Result>(items: Iterable<Item>, work: (item: Item) => Result): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    yield;
  }
  return results;
}

/** Work that is done once: each who asks goes on from where the last one stopped. After an error it starts again. */
export function sharedWork<Result>(start: () => Work<Result>): () => Work<Result> {
  let underWay: Work<Result> | undefined;
  let outcome: { readonly result: Result } | undefined;
  return function* () {
    while (!outcome) {
      const work = underWay ?? start();
      underWay = undefined;
      const step = work.next();
      if (step.done) outcome = { result: step.value };
      else {
        underWay = work;
        yield;
      }
    }
    return outcome.result;
  };
}
