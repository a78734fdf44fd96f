import { alignItems } from './align.ts';
import { sameJson } from './json.ts';
import { isRecord, type JsonRecord } from './object.ts';

/** A field that both sides changed, each in its own way. `undefined` means that the side removed it. */
export interface Overlap {
  readonly path: readonly (string | number)[];
  readonly mine: unknown;
  readonly theirs: unknown;
}

export type Side = 'mine' | 'theirs';

export interface Merged {
  readonly value: unknown;
  readonly overlaps: readonly Overlap[];
}

type Path = Overlap['path'];

/** Two edits of one JSON value, combined field by field. `choose` says whose value stands where they overlap. */
export function mergeValues(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  choose: (overlap: Overlap) => Side = () => 'mine',
): Merged {
  const overlaps: Overlap[] = [];

  function settle(overlap: Overlap): unknown {
    overlaps.push(overlap);
    return overlap[choose(overlap)];
  }

  function merge(base: unknown, mine: unknown, theirs: unknown, path: Path): unknown {
    if (sameJson(base, theirs) || sameJson(mine, theirs)) return mine;
    if (sameJson(base, mine)) return theirs;
    if (isRecord(mine) && isRecord(theirs)) return mergeRecords(isRecord(base) ? base : {}, mine, theirs, path);
    if (Array.isArray(mine) && Array.isArray(theirs))
      return mergeLists(Array.isArray(base) ? base : [], mine, theirs, path);
    return settle({ path, mine, theirs });
  }

  function mergeRecords(base: JsonRecord, mine: JsonRecord, theirs: JsonRecord, path: Path): JsonRecord {
    const own = (record: JsonRecord, key: string): unknown => (Object.hasOwn(record, key) ? record[key] : undefined);
    return Object.fromEntries(
      Object.keys({ ...mine, ...theirs })
        .map((key) => [key, merge(own(base, key), own(mine, key), own(theirs, key), [...path, key])])
        .filter(([, value]) => value !== undefined),
    );
  }

  function mergeLists(base: unknown[], mine: unknown[], theirs: unknown[], path: Path): unknown {
    const [myItems, theirItems] = [identified(base, mine), identified(base, theirs)];
    const order = mergedOrder([...myItems.keys()], [...theirItems.keys()]);
    if (!order) return settle({ path, mine, theirs });
    return order
      .map((id, index) =>
        merge(typeof id === 'number' ? base[id] : undefined, myItems.get(id), theirItems.get(id), [...path, index]),
      )
      .filter((item) => item !== undefined);
  }

  return { value: merge(base, mine, theirs, []), overlaps };
}

/** A value without the fields that `shape` leaves out. Lists stay whole, as a list that is written may replace one. */
export function withinFieldsOf(shape: unknown, value: unknown): unknown {
  if (!isRecord(shape) || !isRecord(value)) return value;
  const named = Object.entries(value).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(named.map(([key, field]) => [key, withinFieldsOf(shape[key], field)]));
}

/** The index of the base's item that an item continues; for a new item, its name or else its content. */
type ItemId = number | string;

function identified(base: readonly unknown[], items: readonly unknown[]): Map<ItemId, unknown> {
  const byId = new Map<ItemId, unknown>();
  for (const [index, source] of alignItems(base, items).entries()) {
    const item = items[index];
    let id: ItemId = source ?? JSON.stringify(isRecord(item) && typeof item.name === 'string' ? [item.name] : item);
    while (byId.has(id)) id = `${id}+`;
    byId.set(id, item);
  }
  return byId;
}

/** Order is meaning in a list of rules, so there is no answer where both sides reordered it differently. */
function mergedOrder(mine: readonly ItemId[], theirs: readonly ItemId[]): ItemId[] | undefined {
  const kept = (ids: readonly ItemId[], others: readonly ItemId[]): number[] =>
    ids.filter((id): id is number => typeof id === 'number' && others.includes(id));
  const isReordered = (ids: readonly number[]): boolean => ids.some((id, index) => id < (ids[index - 1] ?? 0));
  const [myKept, theirKept] = [kept(mine, theirs), kept(theirs, mine)];
  if (isReordered(myKept) && isReordered(theirKept) && !sameJson(myKept, theirKept)) return undefined;
  const [leading, following] = isReordered(myKept) ? [mine, theirs] : [theirs, mine];
  const order = [...leading];
  for (const [index, id] of following.entries()) {
    if (!order.includes(id)) order.splice(order.indexOf(following[index - 1] ?? -1) + 1, 0, id);
  }
  return order;
}
