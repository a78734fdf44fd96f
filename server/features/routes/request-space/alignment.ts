import { firstWhere, groupBy, perObject } from '../../../../common/collections.ts';
import { keyOfCondition } from './dimensions.ts';
import type { RequestSet } from './request-space.ts';

export const keyOfSet = perObject(({ conditions }: RequestSet): string => conditions.map(keyOfCondition).sort().join());

interface Link {
  readonly old: number;
  readonly now: number;
  readonly previous: Link | undefined;
}

/** The longest run of equal sets that is in order in both lists, by patience sorting: a diff takes quadratic time. */
export function keptPositions(olds: readonly RequestSet[], news: readonly RequestSet[]): Map<number, number> {
  const unused = groupBy([...news.keys()].reverse(), (now) => keyOfSet(news[now] as RequestSet));
  const ends: Link[] = [];
  for (const [old, set] of olds.entries()) {
    const now = unused.get(keyOfSet(set))?.pop();
    if (now === undefined) continue;
    const length = firstWhere(ends, (end) => end.now > now);
    ends[length] = { old, now, previous: ends[length - 1] };
  }
  const kept = new Map<number, number>();
  for (let link = ends.at(-1); link; link = link.previous) kept.set(link.old, link.now);
  return kept;
}
