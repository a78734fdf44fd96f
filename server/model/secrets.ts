import { UserError } from './errors.ts';
import { Field, type FieldPath, formatPath, valueAt, withValueAt } from './field.ts';
import { Kind } from './kinds.ts';
import { describeObject, type KubeObject, kindIdOf, LAST_APPLIED_ANNOTATION } from './object.ts';

/** Stands for a secret in all that leaves the server. Sent back in a draft, it means "keep the stored value". */
export const MASK = '<hidden by signalbox>';

/** The object as it may be shown. Returns the same object if it holds no secret. */
export function maskSecrets(object: KubeObject): KubeObject {
  return secretPaths(object).reduce((masked, path) => withValueAt(masked, path, MASK), object);
}

/** Puts the stored secrets back where a draft object has masks. A mask with nothing behind it is refused. */
export function restoreSecrets(object: KubeObject, stored: KubeObject | undefined): KubeObject {
  return secretPaths(object)
    .filter((path) => valueAt(object, path) === MASK)
    .reduce((restored, path) => {
      const secret = valueAt(stored, path);
      if (secret !== undefined) return withValueAt(restored, path, secret);
      const message = `${describeObject(object)} has a mask at ${formatPath(path)}, but no stored value to keep.`;
      throw new UserError('BAD_INPUT', message);
    }, object);
}

/** Removes these objects' secrets from text that we did not write, such as an API server's error. */
export function maskSecretsIn(text: string, objects: readonly KubeObject[]): string {
  const secrets = objects.flatMap((object) => secretPaths(object).map((path) => `${valueAt(object, path)}`));
  return secrets.filter(Boolean).reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}

function secretPaths(object: KubeObject): FieldPath[] {
  if (kindIdOf(object) !== Kind.Secret) return [];
  const values = ['data', 'stringData'].flatMap((map) => Field.of(object, map).entries());
  const lastApplied = Field.of(object, 'metadata', 'annotations', LAST_APPLIED_ANNOTATION);
  return [...values.map(([, field]) => field), lastApplied].filter((field) => field.exists).map(({ path }) => path);
}
