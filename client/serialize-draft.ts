import { valueAt } from '../common/field';
import { MASK } from '../common/secrets/mask';
import { maskedYaml, showsSignsOfSecrets } from '../common/secrets/masked-yaml';
import { runOnName, secretsIn } from '../common/secrets/spots';
import { splitDocuments, toYaml, yamlValueOf } from '../common/yaml/read';
import { DRAFT_FORMAT_VERSION, type DraftContent, type DraftEntry, type UnreadText } from './draft-format';
import type { Ref } from './refs';

const NOT_SAVED = '# This text could not be read and may hold a secret, so it was not saved.\n';

export function serializeDraft({ entries, unread }: DraftContent): string {
  return JSON.stringify({
    version: DRAFT_FORMAT_VERSION,
    entries: entries.map(savedEntry),
    unread: unread.map(savedText),
  });
}

/** A typed password lasts as long as the tab, and never reaches the disk. */
export function savedEntry(entry: DraftEntry): DraftEntry {
  const { ref, manifest, base } = entry;
  return { ...entry, manifest: manifest && withoutPasswords(ref, manifest), base: base && withoutPasswords(ref, base) };
}

export function savedText(unread: UnreadText): UnreadText {
  const { ref, text, from, base } = unread;
  if (!ref) return { ...unread, text: fileWithoutPasswords(text) };
  const mask = (part: string): string => withoutPasswords(ref, part);
  return { ...unread, text: mask(text), from: from && mask(from), base: base && mask(base) };
}

function withoutPasswords({ apiVersion, kind, name, namespace }: Ref, manifest: string): string {
  const value = yamlValueOf(manifest);
  const isHolder = secretsIn({ apiVersion, kind }).holders.size > 0;
  if (isUnderstood(value) && (!isHolder || secretsIn(value).holders.size > 0)) return maskedYaml(manifest, value);
  if (!isHolder && !showsSignsOfSecrets(manifest)) return manifest;
  // Nothing says where the secrets of this text are. The server refuses a mask with no stored value behind it.
  return (
    NOT_SAVED + toYaml({ apiVersion, kind, metadata: { name, namespace: namespace ?? undefined }, unsavedText: MASK })
  );
}

/** No identity says what a file should hold, so any hint of a secret keeps its unreadable documents off the disk. */
function fileWithoutPasswords(text: string): string {
  const isSuspect = showsSignsOfSecrets(text) || /secret\b|pas+w|key-string|\bdata\b|BGPPeer|FRRConf/i.test(text);
  if (!isSuspect) return text;
  return splitDocuments('', text)
    .map((document) => {
      const value = yamlValueOf(document.text);
      if (isUnderstood(value)) return maskedYaml(document.text, value);
      return document.text.replace(/^---/, '').trim() ? `---\n${NOT_SAVED}` : document.text;
    })
    .join('');
}

function isUnderstood(value: unknown): boolean {
  return Boolean(valueAt(value, ['kind'])) && !runOnName(value);
}
