import { isRecord, type JsonRecord } from '../../../common/object.ts';

/** The record without its members that are undefined, an empty list or an empty map; undefined if none is left. */
export function compact<Value extends object>(record: Value): Value | undefined {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);
  const entries = Object.entries(record).filter(([, value]) => !isEmpty(value));
  return entries.length > 0 ? (Object.fromEntries(entries) as Value) : undefined;
}

export function recordOf(value: unknown): JsonRecord {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function without(record: JsonRecord, keys: readonly string[]): JsonRecord {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}
