/** Names the parts of a source that an answer came from, such as one kind in one namespace. */
export type Regions = string | ReadonlySet<string>;

/** The region of a read that may depend on anything. */
export const ANY_CHANGE = '*';

export interface Observation<Answer = unknown> {
  readonly answer: Answer;
  readonly regions: Regions;
}

/** One question put to a source, and what it gave. */
export interface Read<Source> extends Observation {
  readonly ask: (source: Source) => Observation;
}

/** Notes what a computation reads from its source. Computations are synchronous, so one current log is enough. */
export class ReadRecorder<Source> {
  #current: { readonly source: Source; readonly reads: Read<Source>[] } | undefined;

  record<Answer>(source: Source, compute: () => Answer): { answer: Answer; reads: readonly Read<Source>[] } {
    const outer = this.#current;
    const reads: Read<Source>[] = [];
    this.#current = { source, reads };
    try {
      return { answer: compute(), reads };
    } finally {
      this.#current = outer;
    }
  }

  /** Asks, and logs it as one read of these regions, whatever `ask` itself reads. */
  read<Answer>(source: Source, ask: (source: Source) => Answer, regions: Regions = ANY_CHANGE): Answer {
    return this.observe(source, (asked) => ({ answer: ask(asked), regions }));
  }

  /** The same, for a question whose regions are known only once it is answered. */
  observe<Answer>(source: Source, ask: (source: Source) => Observation<Answer>): Answer {
    const current = this.#current;
    this.#current = undefined;
    try {
      const { answer, regions } = ask(source);
      if (current?.source === source) current.reads.push({ ask, answer, regions });
      return answer;
    } finally {
      this.#current = current;
    }
  }
}

export function regionsOf(observations: readonly Observation[]): ReadonlySet<string> {
  const union = new Set<string>();
  for (const { regions } of observations) {
    if (typeof regions === 'string') union.add(regions);
    else for (const region of regions) union.add(region);
  }
  return union;
}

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
