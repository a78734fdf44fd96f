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
