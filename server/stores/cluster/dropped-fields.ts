import { type FieldPath, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, isRecord, type KubeObject } from '../../../common/object.ts';

/** The fields of `current` that `replacement` leaves out, and that are gone or back at their default in `result`. */
export function droppedFields(current: KubeObject, replacement: KubeObject, result: KubeObject): FieldPath[] {
  // A Secret's `stringData` is another way to write its `data`.
  const { data, stringData } = replacement;
  const given = isRecord(stringData) ? { ...replacement, data: { ...(data as object), ...stringData } } : replacement;
  return droppedUnder([], authoredPart(current), given, result);
}

function droppedUnder(path: FieldPath, current: unknown, given: unknown, result: unknown): FieldPath[] {
  if (sameJson(current, result)) return [];
  if (isRecord(current) && Object.keys(current).length > 0) {
    return Object.entries(current).flatMap(([key, value]) =>
      droppedUnder([...path, key], value, valueAt(given, [key]), valueAt(result, [key])),
    );
  }
  if (given === undefined) return [path];
  if (!Array.isArray(current) || !Array.isArray(given)) return [];
  return current.flatMap((item, index) => {
    const name = valueAt(item, ['name']);
    // Items with no name can be paired only by their place.
    const byPlace = index < given.length ? index : -1;
    const place = name === undefined ? byPlace : given.findIndex((other) => valueAt(other, ['name']) === name);
    if (place < 0) return name === undefined ? [] : [[...path, index]];
    const isPaired = name !== undefined || given.length === current.length;
    return isPaired ? droppedUnder([...path, index], item, given[place], valueAt(result, [place])) : [];
  });
}
