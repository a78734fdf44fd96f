import { noteStep } from '../heap.ts';
import { ANY_CHANGE, type Regions } from './regions.ts';

/** One question put to a source, and what it gave. */
export interface Read<Source, Answer = unknown> {
  readonly answer: Answer;
  readonly regions: Regions;
  /** Answers that it rests on, and whose own regions are left out of `regions`. */
  readonly summaries?: readonly Read<Source>[] | undefined;
  /** Puts the same question to another source. */
  repeat(source: Source): Read<Source, Answer>;
}

class PlainRead<Source, Answer> implements Read<Source, Answer> {
  readonly answer: Answer;
  readonly regions: Regions;
  readonly #ask: (source: Source) => Answer;

  constructor(source: Source, ask: (source: Source) => Answer, regions: Regions) {
    this.answer = ask(source);
    this.regions = regions;
    this.#ask = ask;
  }

  repeat(source: Source): Read<Source, Answer> {
    return new PlainRead(source, this.#ask, this.regions);
  }
}

/** Notes what a computation reads from its source. Computations are synchronous, so one current log is enough. */
export class ReadRecorder<Source> {
  #current: { readonly source: Source; readonly reads: Set<Read<Source>> } | undefined;
  #isOff = false;
  readonly #byAnswer = new WeakMap<object, Read<Source>>();

  get isOff(): boolean {
    return this.#isOff;
  }

  /** Runs work in which no computation is to be recorded. */
  unrecorded<Result>(work: () => Result): Result {
    const wasOff = this.#isOff;
    this.#isOff = true;
    try {
      return work();
    } finally {
      this.#isOff = wasOff;
    }
  }

  record<Answer>(source: Source, compute: () => Answer): { answer: Answer; reads: Read<Source>[] } {
    const outer = this.#current;
    const reads = new Set<Read<Source>>();
    this.#current = { source, reads };
    try {
      return { answer: compute(), reads: [...reads] };
    } finally {
      this.#current = outer;
    }
  }

  /** Asks, and logs it as one read of these regions, whatever `ask` itself reads. */
  read<Answer>(source: Source, ask: (source: Source) => Answer, regions: Regions = ANY_CHANGE): Answer {
    if (this.#isOff) noteStep();
    return this.#current ? this.observe(source, () => new PlainRead(source, ask, regions)) : ask(source);
  }

  /**
   * `read`, for a question that its answer identifies, as an object does its name. All who get that answer then keep one
   * read between them. An answer that is absent or an empty list identifies nothing.
   */
  lookUp<Answer extends object | undefined>(
    source: Source,
    ask: (source: Source) => Answer,
    regions: () => Regions,
  ): Answer {
    if (!this.#current) return this.read(source, ask);
    return this.observe(source, () => {
      const read = new PlainRead(source, ask, regions());
      const { answer } = read;
      if (!answer || (Array.isArray(answer) && answer.length === 0)) return read;
      if (!this.#byAnswer.has(answer)) this.#byAnswer.set(answer, read);
      return this.#byAnswer.get(answer) as Read<Source, Answer>;
    });
  }

  /** `read`, for a question whose regions are known only once it is answered. The very same read is logged once. */
  observe<Answer>(source: Source, makeRead: () => Read<Source, Answer>): Answer {
    const current = this.#current;
    if (current) noteStep();
    this.#current = undefined;
    try {
      const read = makeRead();
      if (current?.source === source) current.reads.add(read);
      return read.answer;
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
