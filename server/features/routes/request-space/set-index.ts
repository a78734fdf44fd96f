import { concatenated, firstWhere, groupBy, perObject } from '../../../../common/collections.ts';
import type { Condition } from '../table/types.ts';
import { keyOfPart } from './dimensions.ts';
import type { RequestSet } from './request-space.ts';
import { startOf } from './value-machines.ts';

/** The positions of all sets, by what one part of their requests must start with. */
interface Starts {
  readonly positions: ReadonlyMap<string, readonly number[]>;
  readonly sorted: readonly string[];
}

/** A part that fewer of the sets name would rule out too few. */
const SHARE_WORTH_INDEXING = 0.1;

/** Finds the sets of a list that may share a request with others: `/cart/…` shares none with `/search/…`. */
export class SetIndex {
  readonly #all: readonly number[];
  readonly #byPart = new Map<string, Starts>();

  constructor(sets: readonly RequestSet[]) {
    this.#all = sets.map((_, position) => position);
    const starts = sets.map(startsOf);
    const named = groupBy(
      starts.flatMap((byPart) => [...byPart.keys()]),
      (part) => part,
    );
    for (const [part, { length }] of named) {
      if (length < SHARE_WORTH_INDEXING * sets.length) continue;
      const positions = groupBy(this.#all, (position) => starts[position]?.get(part) ?? '');
      this.#byPart.set(part, { positions, sorted: [...positions.keys()].sort() });
    }
  }

  /** In order, the positions of all sets that hold a request which is in each of `within`, and perhaps of others. */
  near(within: readonly RequestSet[]): readonly number[] {
    let fewest: readonly (readonly number[])[] | undefined;
    for (const [part, starts] of this.#byPart) {
      const start = longest(within.map((set) => startsOf(set).get(part) ?? ''));
      const lists = start ? compatibleWith(start, starts) : undefined;
      if (lists && (!fewest || countOf(lists) < countOf(fewest))) fewest = lists;
    }
    return fewest ? concatenated(fewest).sort((a, b) => a - b) : this.#all;
  }
}

export const indexOf = perObject((sets: readonly RequestSet[]) => new SetIndex(sets));

/** By `keyOfPart`. */
const startsOf = perObject(({ conditions }: RequestSet): ReadonlyMap<string, string> => {
  const positive = conditions.filter(({ negated }) => !negated);
  const startOfAll = (some: readonly Condition[]): string => longest(some.map(({ test }) => startOf(test)));
  return new Map([...groupBy(positive, keyOfPart)].map(([part, some]) => [part, startOfAll(some)]));
});

/** Those whose start begins this one, and those that it begins. */
function compatibleWith(start: string, { positions, sorted }: Starts): (readonly number[])[] {
  const lists: (readonly number[])[] = [];
  for (let length = 0; length < start.length; length += 1) {
    const list = positions.get(start.slice(0, length));
    if (list) lists.push(list);
  }
  for (let at = firstWhere(sorted, (it) => it >= start); sorted[at]?.startsWith(start); at += 1) {
    lists.push(positions.get(sorted[at] as string) ?? []);
  }
  return lists;
}

function longest(texts: readonly string[]): string {
  return texts.reduce((a, b) => (b.length > a.length ? b : a), '');
}

function countOf(lists: readonly (readonly number[])[]): number {
  return lists.reduce((sum, { length }) => sum + length, 0);
}
