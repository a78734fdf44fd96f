/** One question put to a Snapshot, and its answer. */
export interface Read<Source> {
  readonly ask: (source: Source) => unknown;
  readonly answer: unknown;
}

/** Notes what a computation reads from its source. Computations are synchronous, so one current log is enough. */
export class ReadRecorder<Source> {
  #current: { readonly source: Source; readonly reads: Read<Source>[] } | undefined;

  record<Result>(source: Source, compute: () => Result): { result: Result; reads: readonly Read<Source>[] } {
    const outer = this.#current;
    const reads: Read<Source>[] = [];
    this.#current = { source, reads };
    try {
      return { result: compute(), reads };
    } finally {
      this.#current = outer;
    }
  }

  /** Asks, and logs it as one read, whatever `ask` itself reads. */
  read<Answer>(source: Source, ask: (source: Source) => Answer): Answer {
    const current = this.#current;
    this.#current = undefined;
    try {
      const answer = ask(source);
      if (current?.source === source) current.reads.push({ ask, answer });
      return answer;
    } finally {
      this.#current = current;
    }
  }
}

/** The same value, or lists of the same values. */
export function sameAnswer(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, index) => item === b[index]);
}
