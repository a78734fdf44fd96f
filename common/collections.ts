/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map((group) => group[0] as Item);
}

/** As `lists.flat()`, which on Node 20 takes ten times as long: enough to notice with a cluster's pods. */
export function concatenated<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const all: Item[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** The items that are not among `others`, by identity. */
export function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const excluded = new Set(others);
  return items.filter((item) => !excluded.has(item));
}

/** Remembers a function of one immutable object for as long as that object lives. */
export function perObject<Input extends object, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  const results = new WeakMap<Input, Result>();
  return (input) => {
    const known = results.get(input);
    if (known !== undefined || results.has(input)) return known as Result;
    const result = compute(input);
    results.set(input, result);
    return result;
  };
}

/** By halving: the index of the first item that fits, or the length. All items after one that fits must fit too. */
export function firstWhere<Item>(items: readonly Item[], fits: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Works a value out when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { readonly value: Value } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}
