import { uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import type { FieldConflict } from '../store.ts';

export const FIELD_MANAGER = 'signalbox';

/** Managers that stand for a person at a keyboard. Nothing will put back what they wrote. */
const PEOPLE = new RegExp(`^(${FIELD_MANAGER}|kubectl(-.*)?|before-first-apply)$`);

/**
 * The fields that an update changes or removes although a controller manages them. An update never conflicts, but the
 * server takes each such field away from its manager, so the dry run's managedFields show exactly which they are.
 */
export function conflictsOf(current: KubeObject, updated: KubeObject): FieldConflict[] {
  const after = new Map(entriesOf(updated).map(({ id, fields }) => [id, fields]));
  const conflicts = entriesOf(current)
    .filter(({ manager }) => !PEOPLE.test(manager))
    .flatMap(({ id, manager, fields }) => lostFields(fields, after.get(id), '').map((field) => ({ manager, field })));
  return uniqueBy(conflicts, ({ manager, field }) => `${manager} ${field}`);
}

function entriesOf(object: KubeObject): { id: string; manager: string; fields: JsonRecord }[] {
  return Field.of(object, 'metadata', 'managedFields')
    .items()
    .map((entry) => ({
      id: JSON.stringify(['manager', 'operation', 'apiVersion', 'subresource'].map((key) => entry.at(key).text())),
      manager: entry.at('manager').text() ?? 'unknown',
      fields: entry.at('fieldsV1').record() ?? {},
    }));
}

/** In a field set, `f:` is a field, `k:` and `v:` a list's item, and `.` the parent itself. */
function lostFields(before: JsonRecord, after: unknown, parent: string): string[] {
  return Object.entries(before).flatMap(([key, children]) => {
    if (key === '.' || !isRecord(children)) return [];
    const path = parent + stepFor(key);
    const kept = isRecord(after) ? after[key] : undefined;
    const isLeaf = Object.keys(children).every((child) => child === '.');
    const isWholeItem = key.startsWith('k:') && '.' in children;
    return kept === undefined && (isLeaf || isWholeItem) ? [path] : lostFields(children, kept, path);
  });
}

/** As the API server spells it in a conflict: `.spec.ports[port=80,protocol="TCP"].name`. */
function stepFor(key: string): string {
  const name = key.slice(2);
  if (key.startsWith('f:')) return `.${name}`;
  if (!key.startsWith('k:')) return key.startsWith('v:') ? `[=${name}]` : `[${name}]`;
  const pairs = Object.entries(JSON.parse(name)).map(([field, value]) => `${field}=${JSON.stringify(value)}`);
  return `[${pairs.join(',')}]`;
}
