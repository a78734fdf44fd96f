import { valueAt } from '../../../common/field.ts';
import { canonicalJson } from '../../../common/json.ts';
import { isRecord, type JsonRecord } from '../../../common/object.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import type { UnreadFile } from '../../model/manifests/unread.ts';

/** Whether a kustomization's entry names something that comes or goes with the change, and so is reported itself. */
export type IsReportedPath = (entry: string) => boolean;

const IMAGE_KEY = /^(images?|\w*Image|image(Tag|Name|Registry|Repository|Digest|PullPolicy|PullSecrets)|appVersion)$/;
const REPLICAS_KEY = /^(replicas|replicaCount|minReplicas|maxReplicas)$/;
const IDENTITY_KEYS = ['apiVersion', 'kind', 'name', 'namespace'];
/** In these lists an item's name only says which item is meant. */
const NAMED_LISTS = ['containers', 'initContainers'];
/** The order of these lists of a kustomization means nothing. */
const FILE_LISTS = ['resources', 'bases', 'crds'];
const COMMENT_LINE = /^\s*(#(?!.*\{\{)|\/\/|\{\{-?\s*\/\*((?!\}\}).)*\*\/\s*-?\}\}\s*$)/;
const EVERYDAY_LINE = /^\s*(- )?(image|imagePullPolicy|cpu|memory):\s|^\s*replicas: *[1-9]\d*$/;

/**
 * What a file that we do not render says, less all that is known to have no bearing on traffic: layout, comments,
 * images, resources and replicas above zero. Two versions that give the same text route alike. Empty if nothing is left.
 */
export function meaningOf({ text, why, digest }: UnreadFile, isReportedPath: IsReportedPath): string {
  if (why === 'ENCRYPTED_SECRET') return '';
  if (text === '') return digest ?? '';
  const values = why === 'TEMPLATE' || why === 'PROGRAM' || why === 'UNREADABLE' ? undefined : valuesIn(text);
  if (!values) return significantLines(text);
  const meanings = values.map((value) => {
    if (why === 'CHART') return valueAt(value, ['dependencies']);
    if (why === 'KUSTOMIZATION' && isRecord(value)) return kustomizationMeaning(value, isReportedPath);
    return why === 'PATCH' ? patchMeaning(value) : withoutEverydayFields(value);
  });
  const left = meanings.filter((meaning) => meaning !== undefined && meaning !== null);
  return left.length > 0 ? canonicalJson(left) : '';
}

/** The value without images, resources and the like; undefined if nothing else is left. */
export function withoutEverydayFields(value: unknown, parentKey = ''): unknown {
  if (Array.isArray(value) && value.length > 0) {
    const items = value.map((item) => withoutEverydayFields(item));
    return unlessEmpty(
      items.filter((item) => item !== undefined && !(NAMED_LISTS.includes(parentKey) && isOnlyIdentity(item))),
    );
  }
  if (!isRecord(value) || Object.keys(value).length === 0) return value;
  const kept = Object.entries(value).filter(([key, member]) => !isEveryday(key, member));
  return recordOf(kept.map(([key, member]) => [key, withoutEverydayFields(member, key)]));
}

function isEveryday(key: string, value: unknown): boolean {
  if (REPLICAS_KEY.test(key)) return typeof value === 'number' && value > 0;
  if (key !== 'resources') return IMAGE_KEY.test(key);
  return isRecord(value) && Object.keys(value).every((part) => part === 'limits' || part === 'requests');
}

function kustomizationMeaning(kustomization: JsonRecord, isReportedPath: IsReportedPath): unknown {
  const { apiVersion, kind, images, ...fields } = kustomization;
  const isReported = (entry: unknown): boolean => {
    const path = valueAt(entry, ['path']) ?? entry;
    return typeof path === 'string' && isReportedPath(path);
  };
  return recordOf(
    Object.entries(fields).map(([key, value]) => {
      if (!Array.isArray(value)) return [key, value ?? undefined];
      const entries = value.filter((entry) => !isReported(entry) && !isEverydayEntry(key, entry)).map(withPatchMeaning);
      const left = entries.filter((entry) => entry !== undefined);
      return [key, unlessEmpty(FILE_LISTS.includes(key) ? left.sort() : left)];
    }),
  );
}

function isEverydayEntry(key: string, entry: unknown): boolean {
  return key === 'replicas' && isEveryday(key, valueAt(entry, ['count']));
}

function withPatchMeaning(entry: unknown): unknown {
  const patch = valueAt(entry, ['patch']);
  const values = typeof patch === 'string' ? valuesIn(patch) : undefined;
  if (!values || !isRecord(entry)) return entry;
  const left = unlessEmpty(values.map(patchMeaning).filter((meaning) => meaning !== undefined));
  return left && { ...entry, patch: left };
}

function patchMeaning(patch: unknown): unknown {
  if (Array.isArray(patch)) return unlessEmpty(patch.filter((operation) => !isEverydayOperation(operation)));
  const left = withoutEverydayFields(patch);
  if (!isRecord(left)) return left ?? undefined;
  const { metadata = {}, ...rest } = left;
  return isOnlyIdentity(metadata) && isOnlyIdentity(rest) ? undefined : left;
}

/** Whether an operation of a JSON patch has no bearing on traffic. */
function isEverydayOperation(operation: unknown): boolean {
  const path = `${valueAt(operation, ['path'])}`;
  if (/\/(image|resources\/(limits|requests))(\/|$)/.test(path)) return true;
  return isEveryday(path.slice(path.lastIndexOf('/') + 1), valueAt(operation, ['value']));
}

function isOnlyIdentity(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).every((key) => IDENTITY_KEYS.includes(key));
}

function valuesIn(text: string): unknown[] | undefined {
  const parsed = splitDocuments('', text).map(parseYaml);
  return parsed.every((document) => 'value' in document) ? parsed.map(({ value }) => value) : undefined;
}

function significantLines(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd());
  return lines.filter((line) => line && !COMMENT_LINE.test(line) && !EVERYDAY_LINE.test(line)).join('\n');
}

function recordOf(entries: readonly (readonly [string, unknown])[]): JsonRecord | undefined {
  const kept = unlessEmpty(entries.filter(([, value]) => value !== undefined));
  return kept && Object.fromEntries(kept);
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
