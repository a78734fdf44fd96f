import type { Ref } from './refs';

export interface DraftEntry {
  readonly ref: Ref;
  /** The whole object as YAML; null deletes it. */
  readonly manifest: string | null;
  /** The stored object's version when it entered the draft, to notice others' edits. */
  readonly baseVersion?: string;
  /** The `keyOfRef` of the object whose editing brought this entry with it. */
  readonly partOf?: string;
}

export const DRAFT_FORMAT_VERSION = 1;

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
