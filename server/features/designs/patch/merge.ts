import { canonicalJson, sameJson } from '../../../../common/json.ts';
import { isRecord, type JsonRecord } from '../../../../common/object.ts';
import { listOf, recordOf } from '../json.ts';
import { align } from './align.ts';

/**
 * Makes in `live` the change that leads from `base` to `next`, and no other. `base` is how we would write what `live`
 * says: whatever else `live` has, or however else it spells it, stays.
 */
export function merge(live: unknown, base: unknown, next: unknown, key = ''): unknown {
  if (sameJson(base, next)) return live;
  if (Array.isArray(live) && (Array.isArray(next) || next === undefined)) {
    const list = key === 'filters' ? mergeFilters(live, base, next) : mergeList(live, listOf(base), listOf(next), key);
    return list.length > 0 ? list : next;
  }
  if (!isRecord(live) || !isRecord(next ?? {}) || (next === undefined && INDIVISIBLE.includes(key))) return next;
  const record = mergeRecord(live, recordOf(base), recordOf(next));
  return Object.keys(record).length > 0 ? record : next;
}

/** These are removed whole. If only the modelled fields went, the rest would be invalid or would still redirect. */
const INDIVISIBLE = ['redirect', 'requestRedirect'];
const MATCH_LISTS = ['match', 'matches'];

function mergeRecord(live: JsonRecord, base: JsonRecord, next: JsonRecord): JsonRecord {
  const at = (record: JsonRecord, key: string): unknown => (Object.hasOwn(record, key) ? record[key] : undefined);
  const keys = new Set([...Object.keys(live), ...Object.keys(next)]);
  const entries = [...keys].map((key) => [key, merge(at(live, key), at(base, key), at(next, key), key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function mergeList(
  live: readonly unknown[],
  base: readonly unknown[],
  next: readonly unknown[],
  key: string,
): unknown[] {
  const liveIndexes = live.length === base.length ? base.map((_, index) => index) : align(live, base);
  // A new match of a rule takes the unmodelled conditions that all the others have, such as a gateway or a port.
  const inherits = MATCH_LISTS.includes(key) && live.length === base.length && haveSameRemainder(live, base);
  const items = align(base, next).map((paired, index) => {
    const baseIndex = paired ?? (inherits ? 0 : -1);
    const liveIndex = liveIndexes[baseIndex];
    return liveIndex === undefined ? next[index] : merge(live[liveIndex], base[baseIndex], next[index]);
  });
  return [...items, ...live.filter((_, index) => !liveIndexes.includes(index))];
}

function haveSameRemainder(live: readonly unknown[], base: readonly unknown[]): boolean {
  return new Set(live.map((item, index) => canonicalJson(merge(item, base[index], {})))).size === 1;
}

/** An HTTPRoute's filters are told apart by their type, in whatever order they are written. */
function mergeFilters(live: readonly unknown[], base: unknown, next: unknown): unknown[] {
  const ofType = (filters: unknown, filter: unknown): unknown =>
    listOf(filters).find((other) => recordOf(other).type === recordOf(filter).type);
  const kept = live.filter((filter) => !ofType(base, filter) || ofType(next, filter));
  return [
    ...kept.map((filter) => merge(filter, ofType(base, filter), ofType(next, filter))),
    ...listOf(next).filter((filter) => !ofType(live, filter)),
  ];
}
