import { isMap, isScalar, visit } from 'yaml';
import type { Ref } from './refs';
import { PRINT_OPTIONS, parseYamlDocument } from './yaml';

export interface DraftEntry {
  readonly ref: Ref;
  /** The whole object as YAML; null deletes it. */
  readonly manifest: string | null;
  /** The stored object's version when it entered the draft, to notice others' edits. */
  readonly baseVersion?: string;
}

const DRAFT_FORMAT_VERSION = 1;

/** The API's mask. In a draft it means "keep the stored value". */
const MASK = '<hidden by signalbox>';

/** FRR commands whose last word is a secret. The server's own list is in its secret-rules.ts. */
const RAW_SECRET =
  /((?:neighbor\s+\S+\s+pas\w*|password(?:\s+(?:clear|md5))?|key-string|authentication-key|message-digest-key\s+\d+\s+md5|authentication\s+string|hash-algo\s+\S+\s+key)[ \t]+)\S.*/gi;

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
  if (manifest === null || !['Secret', 'FRRConfiguration', 'BGPPeer'].includes(ref.kind)) return entry;
  const document = parseYamlDocument(manifest);
  visit(document, {
    Pair: (_, { key, value }) => {
      const name = isScalar(key) ? `${key.value}` : '';
      if (['data', 'stringData'].includes(name) && isMap(value)) {
        for (const pair of value.items) pair.value = MASK;
      }
      if (!isScalar(value)) return;
      if (name === 'password' || name.endsWith('last-applied-configuration')) value.value = MASK;
      if (name === 'rawConfig') value.value = `${value.value}`.replace(RAW_SECRET, `$1${MASK}`);
    },
  });
  return { ...entry, manifest: document.toString(PRINT_OPTIONS) };
}
