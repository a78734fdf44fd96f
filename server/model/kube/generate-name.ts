import { valueAt, withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';

/** As long as the suffix that the API server would add. */
const STAND_IN = 'xxxxx';

/**
 * Gives an object with only a `generateName` a name to go by: `migrate-xxxxx`, and `migrate-xxxx2` for the next in the
 * same file. It is the same at every reading, so that the two sides of a diff line up.
 */
export function withStandInName(value: unknown, earlier: readonly KubeObject[]): unknown {
  const prefix = valueAt(value, ['metadata', 'generateName']);
  if (typeof prefix !== 'string' || !prefix || (valueAt(value, ['metadata', 'name']) ?? '') !== '') return value;
  const count = earlier.filter((other) => other.metadata.generateName === prefix && hasStandInName(other)).length;
  const suffix = count === 0 ? STAND_IN : `${count + 1}`.padStart(STAND_IN.length, 'x');
  return withValueAt(value, ['metadata', 'name'], prefix + suffix);
}

/** A stored object has a uid, and its name is real whatever it looks like. */
export function hasStandInName({ metadata: { name, generateName, uid } }: KubeObject): boolean {
  if (typeof generateName !== 'string' || uid !== undefined || !name.startsWith(generateName)) return false;
  return /^x+\d*$/.test(name.slice(generateName.length));
}
