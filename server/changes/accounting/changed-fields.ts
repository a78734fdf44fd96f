import { alignItems } from '../../../common/align.ts';
import type { FieldPath } from '../../../common/field.ts';
import { valueAt } from '../../../common/field.ts';
import { isRecord, type JsonRecord } from '../../../common/object.ts';

/** A plain value that differs, an empty map or list that comes or goes, or a list whose items change places. */
export interface FieldChange {
  /** An item of a list has its new index, or its old one if it is removed. */
  readonly path: FieldPath;
  readonly before: unknown;
  readonly after: unknown;
  /** The map that holds the value. */
  readonly parent: JsonRecord | undefined;
  /** The length of the path to the outermost list item that comes or goes with it; 0 if the whole document does. */
  readonly wholeAt: number | undefined;
}

type Place = Pick<FieldChange, 'path' | 'parent' | 'wholeAt'>;

/** How two JSON values differ. `null` counts as absent, and an inserted item does not change those after it. */
export function changedFields(before: unknown, after: unknown): FieldChange[] {
  const wholeAt = before === undefined || after === undefined ? 0 : undefined;
  return changesAt({ path: [], parent: undefined, wholeAt }, before ?? undefined, after ?? undefined);
}

function changesAt(place: Place, before: unknown, after: unknown): FieldChange[] {
  if (Object.is(before, after)) return [];
  const present = [before, after].filter((value) => value !== undefined);
  const itself = [{ ...place, before, after }];
  if (!present.every(isRecord) && !present.every(Array.isArray)) return itself;
  const inside = present.every(isRecord)
    ? changesInMap(place, before as JsonRecord | undefined, after as JsonRecord | undefined)
    : changesInList(place, before as unknown[] | undefined, after as unknown[] | undefined);
  return inside.length === 0 && present.length === 1 ? itself : inside;
}

function changesInMap({ path, wholeAt }: Place, before?: JsonRecord, after?: JsonRecord): FieldChange[] {
  return Object.keys({ ...before, ...after }).flatMap((key) => {
    const [was, is] = [before, after].map((map) => valueAt(map, [key]) ?? undefined);
    return changesAt({ path: [...path, key], parent: is === undefined ? before : after, wholeAt }, was, is);
  });
}

function changesInList(place: Place, before: unknown[] = [], after: unknown[] = []): FieldChange[] {
  const sources = before.length > 0 ? alignItems(before, after) : after.map(() => undefined);
  const kept = sources.filter((source) => source !== undefined);
  const continued = new Set(kept);
  const ofItem = (index: number, was: unknown, is: unknown): FieldChange[] => {
    const path = [...place.path, index];
    const wholeAt = place.wholeAt ?? (was === undefined || is === undefined ? path.length : undefined);
    return changesAt({ path, parent: undefined, wholeAt }, was ?? undefined, is ?? undefined);
  };
  const isReordered = kept.some((source, index) => source < (kept[index - 1] ?? 0));
  return [
    ...(isReordered ? [{ ...place, before, after }] : []),
    ...sources.flatMap((source, index) => ofItem(index, source === undefined ? source : before[source], after[index])),
    ...before.flatMap((item, index) => (continued.has(index) ? [] : ofItem(index, item, undefined))),
  ];
}
