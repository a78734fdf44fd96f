import { isRecord } from './object.ts';
import { byBytes } from './text.ts';

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) =>
    isRecord(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => byBytes(a, b))) : member,
  );
}

export function sameJson(a: unknown, b: unknown): boolean {
  // Equal values mostly have their keys in the same order, and sorting them takes many times as long.
  return a === b || JSON.stringify(a) === JSON.stringify(b) || canonicalJson(a) === canonicalJson(b);
}

/** The record without its members that are undefined, an empty list or an empty map; undefined if none is left. */
export function compact<Value extends object>(record: Value): Value | undefined {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
  const entries = Object.entries(record).filter(([, value]) => !isEmpty(value));
  return entries.length > 0 ? (Object.fromEntries(entries) as Value) : undefined;
}
