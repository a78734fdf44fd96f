import { valueAt } from '../common/field';
import { MASK } from '../common/secrets/mask';
import { maskedYaml, showsSignsOfSecrets } from '../common/secrets/masked-yaml';
import { runOnName, secretsIn } from '../common/secrets/spots';
import { toYaml, yamlValueOf } from '../common/yaml/read';
import { DRAFT_FORMAT_VERSION, type DraftEntry } from './draft-format';

export function serializeDraft(entries: readonly DraftEntry[]): string {
  return JSON.stringify({ version: DRAFT_FORMAT_VERSION, entries: entries.map(withoutPasswords) });
}

/** A typed password lasts as long as the tab, and never reaches the disk. */
function withoutPasswords(entry: DraftEntry): DraftEntry {
  const { ref, manifest } = entry;
  if (manifest === null) return entry;
  const { apiVersion, kind, name, namespace } = ref;
  const value = yamlValueOf(manifest);
  const isHolder = secretsIn({ apiVersion, kind }).holders.size > 0;
  const isUnderstood =
    valueAt(value, ['kind']) && !runOnName(value) && (!isHolder || secretsIn(value).holders.size > 0);
  if (isUnderstood) return { ...entry, manifest: maskedYaml(manifest, value) };
  if (!isHolder && !showsSignsOfSecrets(manifest)) return entry;
  // Nothing says where the secrets of this text are. The server refuses a mask with no stored value behind it.
  const outline = { apiVersion, kind, metadata: { name, namespace: namespace ?? undefined }, unsavedText: MASK };
  return {
    ...entry,
    manifest: `# This text could not be read and may hold a secret, so it was not saved.\n${toYaml(outline)}`,
  };
}
