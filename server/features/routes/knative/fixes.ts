import { type Field, withValueAt } from '../../../model/field.ts';
import type { Fix } from '../../../model/findings.ts';
import { authoredPart } from '../../../model/object.ts';
import { isPredicted } from './ownership.ts';

/** The fix that sets some fields of one object; none for an object that is compiled, where the edit would be lost. */
export function editFix(title: string, description: string, edits: readonly (readonly [Field, unknown])[]): Fix[] {
  const object = edits[0]?.[0].object;
  if (!object || isPredicted(object)) return [];
  const edited = edits.reduce((result, [{ path }, value]) => withValueAt(result, path, value), authoredPart(object));
  return [{ title, description, objects: [edited], deletions: [] }];
}
