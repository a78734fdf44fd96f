// A form reads and sets the fields of a manifest that is still being written, where any value may have any type.
import { type FieldPath, valueAt, withValueAt } from '@/common/field';
import { isRecord, type JsonRecord } from '@/common/object';

/** Empty for anything but a scalar. */
export function scalarAt(manifest: unknown, path: FieldPath): string {
  const value = valueAt(manifest, path);
  return value === undefined || typeof value === 'object' ? '' : `${value}`;
}

export function listAt(manifest: unknown, path: FieldPath): readonly unknown[] {
  const value = valueAt(manifest, path);
  return Array.isArray(value) ? value : [];
}

export function objectOr(value: unknown): JsonRecord {
  return isRecord(value) ? value : {};
}

export function mapAt(manifest: unknown, path: FieldPath): JsonRecord {
  return objectOr(valueAt(manifest, path));
}

/** `undefined`, `[]` and `{}` remove the field, and with it each field that this leaves empty. */
export function withField(manifest: unknown, path: FieldPath, value: unknown): unknown {
  if (value !== undefined && !isEmpty(value)) return withValueAt(manifest, path, value);
  if (valueAt(manifest, path) === undefined) return manifest;
  const rest = withValueAt(manifest, path, undefined);
  const parent = path.slice(0, -1);
  return typeof parent.at(-1) === 'string' && isEmpty(valueAt(rest, parent))
    ? withField(rest, parent, undefined)
    : rest;
}

/**
 * Drops the maps and lists that a form leaves empty. That matters: `namespaceSelector: {}` means every namespace. One
 * that was written empty stays, as does an empty row of a list, which is about to be filled in.
 */
export function withoutLeftovers(value: unknown, before: unknown): unknown {
  if (Array.isArray(value)) {
    const earlier = (index: number): unknown => (Array.isArray(before) ? before[index] : undefined);
    return value.map((item, index) => withoutLeftovers(item, earlier(index)) ?? '');
  }
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(
    ([key, member]) => [key, withoutLeftovers(member, objectOr(before)[key])] as const,
  );
  const isKept = (key: string, member: unknown): boolean =>
    member !== undefined && (!isEmpty(member) || isEmpty(objectOr(before)[key]));
  return Object.fromEntries(entries.filter(([key, member]) => isKept(key, member)));
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0;
}
