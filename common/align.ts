import { groupBy } from './collections.ts';
import { canonicalJson } from './json.ts';

/** Past this many pairs of changed items, they are matched in order instead of by likeness. */
const MAX_COMPARISONS = 10_000;

/**
 * For each item of `after`, the index of the item of `before` that it continues, if any: an equal one, else the most
 * alike, else the one that stood in its place.
 */
export function alignItems(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const equals = groupBy(before.keys(), (index) => canonicalJson(before[index]));
  const sources = after.map((item) => equals.get(canonicalJson(item))?.shift());
  const unused = new Set([...equals.values()].flat());
  const open = [...after.keys()].filter((index) => sources[index] === undefined);
  const link = (from: number, to: number): void => {
    if (sources[to] === undefined && unused.delete(from)) sources[to] = from;
  };
  if (unused.size * open.length <= MAX_COMPARISONS) {
    for (const { from, to } of likelyPairs(before, [...unused], after, open)) link(from, to);
  }
  for (const to of open) link(to === 0 ? 0 : (sources[to - 1] ?? -2) + 1, to);
  return sources;
}

function likelyPairs(
  before: readonly unknown[],
  froms: readonly number[],
  after: readonly unknown[],
  tos: readonly number[],
): { from: number; to: number }[] {
  const candidates = froms.map((from) => ({ from, leaves: new Set(leavesOf(before[from], '')) }));
  return tos
    .flatMap((to) => {
      const wanted = leavesOf(after[to], '');
      return candidates.map(({ from, leaves }) => {
        const shared = wanted.filter((leaf) => leaves.has(leaf)).length;
        return { from, to, likeness: shared / (wanted.length + leaves.size) };
      });
    })
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
}

function leavesOf(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null) return [`${path}=${value}`];
  return Object.entries(value).flatMap(([key, member]) =>
    leavesOf(member, Array.isArray(value) ? path : `${path}.${key}`),
  );
}
