import { perObject } from '../../common/collections.ts';
import type { Gap } from './gap.ts';
import type { Snapshot } from './snapshot/snapshot.ts';
import type { Work } from './work.ts';

/** The state before a change and after it. */
export interface Comparison {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

/** Something that works or is protected now, and would not be after the change. */
export interface Regression {
  readonly concern: 'OUTAGE' | 'EXPOSURE';
  /** A host, an address or `namespace/name`. An outage that is meant is accepted by this name. */
  readonly subject: string;
  /** A sentence. */
  readonly message: string;
}

/** One thing that a change can do. A plan's verdict, its text and its history follow from the list of these. */
export interface Effect<Item = unknown> {
  /** What programs know it by, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** Where `compare` can take long: does the bulk of it beforehand, in small units whose results are remembered. */
  prepare?(comparison: Comparison): Work<unknown>;
  /** Ask through `itemsOf`, which remembers the result. */
  compare(comparison: Comparison): readonly Item[];
  /** For the verdict, as a clause: `2 kinds of request move`. Without it, the items inform but change nothing. */
  headline?(items: readonly Item[]): string;
  describe(items: readonly Item[]): readonly string[];
  regressions?(items: readonly Item[], comparison: Comparison): readonly Regression[];
  /** What it could not decide. It is asked even when there are no items. */
  gaps?(items: readonly Item[], comparison: Comparison): readonly Gap[];
}

const resultsOf = perObject((_before: Snapshot) =>
  perObject((_after: Snapshot) => new Map<Effect, readonly unknown[]>()),
);

/** What an effect finds. The verdict, the text and every page of the API ask, and it is worked out once. */
export function itemsOf<Item>(effect: Effect<Item>, { before, after }: Comparison): readonly Item[] {
  const results = resultsOf(before)(after);
  if (!results.has(effect)) results.set(effect, effect.compare({ before, after }));
  return results.get(effect) as readonly Item[];
}
