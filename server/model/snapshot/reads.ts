import { perObject } from '../../../common/collections.ts';
import { noteStep } from '../heap.ts';

/** Names the parts of a source that an answer came from. A change to `Pod/shop` is also one to the whole, `Pod/*`. */
export type Regions = string | ReadonlySet<string>;

/** The region of a read that may depend on anything. */
export const ANY_CHANGE = '*';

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

  /** The same, for a question whose regions are known only once it is answered. The very same read is logged once. */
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

/** Past this, regions give way to their wholes: a result about all namespaces would otherwise list thousands. */
const MAX_REGIONS = 64;

export function regionsOf(reads: readonly { readonly regions: Regions }[]): ReadonlySet<string> {
  let union = new Set<string>();
  let isWidened = false;
  for (const { regions } of reads) {
    if (typeof regions === 'string') union.add(isWidened ? wholeOf(regions) : regions);
    else for (const region of isWidened ? wholesOf(regions) : regions) union.add(region);
    if (!isWidened && union.size > MAX_REGIONS) [union, isWidened] = [new Set([...union].map(wholeOf)), true];
  }
  return union;
}

/** Whether any change to `inner` is one to `outer`. */
export function encloses(outer: Regions, inner: Regions): boolean {
  if (outer === inner) return true;
  const has = (region: string): boolean => (typeof outer === 'string' ? outer === region : outer.has(region));
  return (typeof inner === 'string' ? [inner] : [...inner]).every((region) => has(region) || has(wholeOf(region)));
}

function wholeOf(region: string): string {
  const slash = region.indexOf('/');
  return slash < 0 ? region : `${region.slice(0, slash)}/*`;
}

const wholesOf = perObject((regions: ReadonlySet<string>) => new Set([...regions].map(wholeOf)));

export function overlap(regions: Regions, others: ReadonlySet<string>): boolean {
  if (typeof regions === 'string') return others.has(regions);
  const [smaller, larger] = regions.size < others.size ? [regions, others] : [others, regions];
  for (const region of smaller) {
    if (larger.has(region)) return true;
  }
  return false;
}

/** The same value, or lists of the same values. */
export function sameAnswer(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, index) => item === b[index]);
}
