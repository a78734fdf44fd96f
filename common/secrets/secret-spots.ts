import { MASK } from './mask.ts';
import {
  type Fields,
  hiddenValue,
  inEntries,
  isFields,
  isPlainWord,
  METADATA_FIELDS,
  type Path,
  resembles,
  type Spot,
  vendorOf,
} from './spot.ts';

export const SECRET_FIELDS: readonly string[] = 'apiVersion kind metadata type immutable data stringData'.split(' ');

const SECRET_TYPE = /^(opaque$|(bootstrap\.)?kubernetes\.io\/)/i;
const USUAL_KEY = /^(password|token|username|user|secret|key|tls\.key|tls\.crt|ca\.crt)$/i;
const USUAL_LABEL = /^(app|component|chart|release|heritage|tier|env|environment|team|version|description)$/;
const CREDENTIAL_KEY = /pass|pwd|token|secret|credential|key/i;

export function isSecretKind(kind: unknown): boolean {
  // Also `v1/Secret`, and a kind that the next line has run into.
  return typeof kind === 'string' && kind.split(/[\s/.]+/).some((word) => resembles(word, 'Secret'));
}

export function isDataKey(key: unknown): boolean {
  return ['data', 'stringData', 'binaryData'].some((name) => resembles(key, name));
}

/** Goes by what the author meant, so that no slip in the kind or the apiVersion exposes anything. */
export function isMeantAsSecret(object: Fields): boolean {
  const keys = [object, object.spec, object.metadata].filter(isFields).flatMap(Object.keys);
  if (keys.some((key) => resembles(key, 'stringData'))) return true;
  if (typeof object.type === 'string' && SECRET_TYPE.test(object.type) && keys.some(isDataKey)) return true;
  if (!isSecretKind(object.kind)) return false;
  // Cloud operators have kinds named Secret, which only describe one.
  const isDescription = Object.keys(object).every((key) => /^(apiVersion|kind|metadata|spec|status)$/.test(key));
  return !(vendorOf(object) && isDescription && !keys.some(isDataKey));
}

/** All of a Secret but its identity, its type, its own labels and annotations, and the names of its keys. */
export function spotsInSecret(secret: Fields, path: Path): Spot[] {
  return inEntries(secret, path, isKnownKey, (key, value, here) => {
    if (key === 'metadata' && isFields(value)) return inMetadata(value, here, hasData(secret));
    if (['apiVersion', 'kind', 'type'].includes(key) && isPlainWord(value)) return [];
    return key === 'immutable' && typeof value === 'boolean' ? [] : inStrayField(key, value, here);
  });
}

export function spotsInData(data: unknown, path: Path): Spot[] {
  if (!isFields(data)) return hiddenValue(data, path);
  return inEntries(data, path, isKnownKey, (_, value, here) => hiddenValue(value, here));
}

function isKnownKey(key: string): boolean {
  const isField = [...SECRET_FIELDS, ...METADATA_FIELDS, 'labels', 'annotations', 'spec', 'status'].includes(key);
  return isField || isDataKey(key) || USUAL_KEY.test(key);
}

function hasData({ data, stringData }: Fields): boolean {
  return [data, stringData].some((map) => isFields(map) && Object.keys(map).length > 0);
}

/** Keeps the outline of misplaced data, so that the user can see the mistake and move the masks. */
function inStrayField(key: string, value: unknown, path: Path): Spot[] {
  if (isDataKey(key)) return spotsInData(value, path);
  return key === 'spec' && isFields(value)
    ? inEntries(value, path, isKnownKey, inStrayField)
    : hiddenValue(value, path);
}

function inMetadata(metadata: Fields, path: Path, isDataInPlace: boolean): Spot[] {
  return inEntries(metadata, path, isKnownKey, (key, value, here) => {
    if ((key === 'labels' || key === 'annotations') && isFields(value)) return inLabels(value, here, isDataInPlace);
    const isRunOn = typeof value === 'string' && /\s/.test(value) && !['name', 'namespace'].includes(key);
    return METADATA_FIELDS.includes(key) && !isRunOn ? [] : inStrayField(key, value, here);
  });
}

/** A key of a Secret's data has no "/", so only a label or annotation without one can be data that slipped. */
function inLabels(labels: Fields, path: Path, isDataInPlace: boolean): Spot[] {
  const mayBeData = !isDataInPlace || Object.keys(labels).some(isDataKey);
  const isKnown = (key: string): boolean => key.includes('/') || USUAL_LABEL.test(key) || isKnownKey(key);
  return inEntries(labels, path, isKnown, (key, value, here) => {
    const hasSlipped = !key.includes('/') && !USUAL_LABEL.test(key) && (mayBeData || CREDENTIAL_KEY.test(key));
    return hasSlipped || key.endsWith('/last-applied-configuration') || !isNote(value, path.at(-1) === 'labels')
      ? hiddenValue(value, here)
      : [];
  });
}

/** Not a copy of the object, as kubectl and kapp keep, nor text that a field has run into. */
function isNote(value: unknown, isLabel: boolean): boolean {
  if (typeof value !== 'string' || value === MASK) return false;
  return isLabel ? !/\s/.test(value) : !/^\s*[{[]|\n.|data\\*"?\s*:|\s[\w.-]+[:=](?!\/\/)\S/i.test(value);
}
