import { type Field, withValueAt } from '../../../model/field.ts';
import type { Fix } from '../../../model/findings.ts';
import { authoredPart } from '../../../model/object.ts';

/** An undefined value removes the field. */
export function fixBySetting(field: Field, value: unknown, title: string, description: string): Fix {
  return { title, description, objects: [withValueAt(authoredPart(field.object), field.path, value)], deletions: [] };
}
