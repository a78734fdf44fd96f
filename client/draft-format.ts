import { MASK } from '../common/secrets/mask';
import { maskedYaml, showsSignsOfSecrets } from '../common/secrets/masked-yaml';
import { runOnName, secretsIn } from '../common/secrets/spots';
import type { Ref } from './refs';
import { parseYamlDocument, toYaml } from './yaml';

export interface DraftEntry {
  readonly ref: Ref;
  /** The whole object as YAML; null deletes it. */
  readonly manifest: string | null;
  /** The stored object's version when it entered the draft, to notice others' edits. */
  readonly baseVersion?: string;
}

const DRAFT_FORMAT_VERSION = 1;

export function serializeDraft(entries: readonly DraftEntry[]): string {
  return JSON.stringify({ version: DRAFT_FORMAT_VERSION, entries: entries.map(withoutPasswords) });
}

/** Undefined for text that is damaged, or that a later release wrote. */
export function parseDraft(text: string): readonly DraftEntry[] | undefined {
  try {
    const { version, entries } = JSON.parse(text);
    return version === DRAFT_FORMAT_VERSION && entries.every(isEntry) ? entries : undefined;
  } catch {
    return undefined;
  }
}

function isEntry({ ref, manifest }: DraftEntry): boolean {
  return (
    [ref.apiVersion, ref.kind, ref.name].every((part) => typeof part === 'string') &&
    (manifest === null || typeof manifest === 'string')
  );
}

/** A typed password lasts as long as the tab, and never reaches the disk. */
function withoutPasswords(entry: DraftEntry): DraftEntry {
  const { ref, manifest } = entry;
  if (manifest === null) return entry;
  const { apiVersion, kind, name, namespace } = ref;
  const value = readableValue(manifest);
  const isHolder = secretsIn({ apiVersion, kind }).holders.size > 0;
  const isUnderstood = value && !runOnName(value) && (!isHolder || secretsIn(value).holders.size > 0);
  if (isUnderstood) return { ...entry, manifest: maskedYaml(manifest, value, { print: toYaml }) };
  if (!isHolder && !showsSignsOfSecrets(manifest)) return entry;
  // Nothing says where the secrets of this text are. The server refuses a mask with no stored value behind it.
  const outline = { apiVersion, kind, metadata: { name, namespace: namespace ?? undefined }, unsavedText: MASK };
  return {
    ...entry,
    manifest: `# This text could not be read and may hold a secret, so it was not saved.\n${toYaml(outline)}`,
  };
}

function readableValue(manifest: string): unknown {
  const document = parseYamlDocument(manifest);
  try {
    const value = document.errors.length === 0 ? document.toJS() : undefined;
    return value?.kind ? value : undefined;
  } catch {
    // An alias without an anchor, as an unquoted password that starts with "*" is.
    return undefined;
  }
}
