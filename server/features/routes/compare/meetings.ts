import { keptPositions } from '../request-space/alignment.ts';
import type { RequestSet } from '../request-space/request-space.ts';
import { indexOf, SetIndex } from '../request-space/set-index.ts';

/** Two positions, one in each list. */
export interface Meeting {
  readonly old: number;
  readonly now: number;
  /** They have the same conditions, and the same place among the other sets that are kept. */
  readonly isKept: boolean;
}

/**
 * A request takes the first set of a list that it is in. These are all the pairs that one request may take in two
 * lists, in order. One that takes a kept set on both sides takes the same one, or else one of the two would come first
 * in both lists. So only the sets that come, go or move are paired with others.
 */
export function* meetingsOf(olds: readonly RequestSet[], news: readonly RequestSet[]): Generator<Meeting> {
  const forward = keptPositions(olds, news);
  const backward = new Map([...forward].map(([old, now]) => [now, old]));
  const come = news.flatMap((_, now) => (backward.has(now) ? [] : now));
  const amongCome = new SetIndex(come.map((now) => news[now] as RequestSet));
  for (const [old, set] of olds.entries()) {
    const kept = forward.get(old);
    if (kept === undefined) {
      for (const now of indexOf(news).near([set])) {
        if ((backward.get(now) ?? old) >= old) yield { old, now, isKept: false };
      }
      continue;
    }
    for (const now of amongCome.near([set]).map((at) => come[at] as number)) {
      if (now < kept) yield { old, now, isKept: false };
    }
    yield { old, now: kept, isKept: true };
  }
}
