import { type Origin, withValueAt } from '../../common/field.ts';
import { authoredPart } from '../../common/object.ts';
import type { Fix } from './findings.ts';
import { isGenerated } from './provenance.ts';

/** An undefined value removes the field. */
export type FieldEdit = readonly [field: Origin, value: unknown];

/** The fix that sets fields of one object. There is none for a generated object, whose source would write over it. */
export function fixBySetting(title: string, description: string, ...edits: readonly FieldEdit[]): Fix[] {
  const object = edits[0]?.[0].object;
  if (!object || isGenerated(object)) return [];
  const edited = edits.reduce((result, [{ path }, value]) => withValueAt(result, path, value), authoredPart(object));
  return [{ title, description, objects: [edited], deletions: [] }];
}
