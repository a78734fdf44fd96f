import { distance } from 'fastest-levenshtein';

export type Path = readonly (string | number)[];
export type Fields = Readonly<Record<string, unknown>>;

/** Something in a manifest that may not be shown. */
export type Spot =
  /** A value, with all that is under it. */
  | { readonly type: 'VALUE'; readonly path: Path }
  /** FRR text, in which the arguments of some commands are secret. */
  | { readonly type: 'FRR_TEXT'; readonly path: Path }
  /** Entries of a map whose very keys may be secret: YAML reads `{password:abc}` as one key with no value. */
  | { readonly type: 'KEYS'; readonly path: Path; readonly keys: readonly string[] };

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether `written` is `name`, in any case and with a slip or two. */
export function resembles(written: unknown, name: string): boolean {
  if (typeof written !== 'string' || Math.abs(written.length - name.length) > 2) return false;
  const [ours, theirs] = [written.toLowerCase(), name.toLowerCase()];
  const isShuffled = (): boolean =>
    ours.length === theirs.length &&
    [...ours].every((letter) => theirs.includes(letter)) &&
    [...ours].sort().join() === [...theirs].sort().join();
  return distance(ours, theirs) <= (name.length > 4 ? 2 : 1) || isShuffled();
}

/** Letters, digits and what Kubernetes allows in a key, or a `${variable}`. */
export function isPlainWord(value: unknown): boolean {
  return typeof value === 'string' && /^[\w./${}-]+$/.test(value);
}

export function hiddenValue(value: unknown, path: Path): Spot[] {
  return value === null || value === undefined ? [] : [{ type: 'VALUE', path }];
}

/** Visits a map's entries. A key is hidden if it is no plain word, or has no value and is no known name. */
export function inEntries(
  fields: Fields,
  path: Path,
  isKnown: (key: string) => boolean,
  visit: (key: string, value: unknown, path: Path) => Spot[],
): Spot[] {
  const isShown = (key: string): boolean => isPlainWord(key) && (fields[key] !== null || isKnown(key));
  const keys = Object.keys(fields).filter((key) => !isShown(key));
  const spots = Object.keys(fields)
    .filter(isShown)
    .flatMap((key) => visit(key, fields[key], [...path, key]));
  return keys.length > 0 ? [...spots, { type: 'KEYS', path, keys }] : spots;
}

/** The group of an apiVersion, if it is a domain that is not Kubernetes' own. */
export function vendorOf({ apiVersion }: Fields): string | undefined {
  const group = /^([^/]+\.[^/]+)\//.exec(`${apiVersion}`)?.[1];
  return group && !/(^|\.)(k8s|kubernetes)\.io$/.test(group) ? group : undefined;
}

/** The metadata that is neither labels nor annotations. */
export const METADATA_FIELDS: readonly string[] = (
  'name generateName namespace uid resourceVersion generation creationTimestamp deletionTimestamp ' +
  'deletionGracePeriodSeconds selfLink finalizers ownerReferences managedFields'
).split(' ');
