const LIKELY = 0.5;

/**
 * For each item of `after`, the index of the item of `before` that it most likely is an edit of. `spellings` may give
 * each item of `before` in a second form, and the nearer of the two counts.
 *
 * Stricter than the model's `alignItems`: a wrong pair there misplaces a comment, but here it would move a fault
 * injection or a match condition to another rule.
 */
export function align(
  before: readonly unknown[],
  after: readonly unknown[],
  spellings: readonly unknown[] = before,
): (number | undefined)[] {
  const old = before.map((item, index) => [leavesOf(item), leavesOf(spellings[index])] as const);
  const pairs = after.map(leavesOf).flatMap((leaves, to) =>
    old.flatMap(([first, second], from) => {
      const [nearer = 0, further = 0] = [likenessOf(leaves, first), likenessOf(leaves, second)].sort((a, b) => b - a);
      const shift = Math.min(Math.abs(from - to), Math.abs(before.length - from - (after.length - to)));
      const isEditedInPlace = shift === 0 && before.length === after.length;
      return nearer >= LIKELY || isEditedInPlace ? [{ from, to, nearer, further, shift }] : [];
    }),
  );
  const result: (number | undefined)[] = after.map(() => undefined);
  const taken = new Set<number>();
  for (const { from, to } of pairs.sort((a, b) => b.nearer - a.nearer || a.shift - b.shift || b.further - a.further)) {
    if (result[to] !== undefined || taken.has(from)) continue;
    result[to] = from;
    taken.add(from);
  }
  return result;
}

function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const leaf of a) if (b.has(leaf)) shared += 1;
  return shared / Math.max(a.size, b.size);
}

function leavesOf(value: unknown): Set<string> {
  const walk = (part: unknown, path: string): string[] => {
    const members = typeof part === 'object' && part !== null ? Object.entries(part) : [];
    if (members.length === 0) return [`${path}=${JSON.stringify(part)}`];
    return members.flatMap(([key, member]) => (member === undefined ? [] : walk(member, `${path}/${key}`)));
  };
  return new Set(walk(value, ''));
}
