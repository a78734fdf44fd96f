import type { Ref } from './refs';

export interface DraftEntry {
  readonly ref: Ref;
  /** The whole object as YAML; null deletes it. */
  readonly manifest: string | null;
  /** The stored object that `manifest` is an edit of: null if there was none, and absent until that is known. */
  readonly base?: string | null;
  /** All that format 1 knew of the base. It is dropped once `base` is known. */
  readonly baseVersion?: string;
  /** The `keyOfRef` of the object whose editing brought this entry with it. */
  readonly partOf?: string;
  /** Set for a manifest that the user added: whether it is merged as by `kubectl apply`, and so need not be whole. */
  readonly merge?: boolean;
  /** When the user last changed it, by the browser's clock. */
  readonly editedAt?: number;
  /** The fields that were merged in from others' edits. */
  readonly merged?: readonly string[];
}

/** Text that cannot be read yet. It is kept, but no page shows its effect and it is never applied. */
export interface UnreadText {
  /** The `keyOfRef` of `ref`, or else the name of the file. */
  readonly name: string;
  readonly text: string;
  /** The object in whose editor it was typed. */
  readonly ref?: Ref;
  /** The last text of that editor that could be read, and the base of that text. */
  readonly from?: string;
  readonly base?: string | null;
}

export interface DraftContent {
  readonly entries: readonly DraftEntry[];
  readonly unread: readonly UnreadText[];
}

export const NO_CONTENT: DraftContent = { entries: [], unread: [] };

export const DRAFT_FORMAT_VERSION = 2;

/** Undefined for text that is damaged, or that a later release wrote. */
export function parseDraft(text: string): DraftContent | undefined {
  try {
    const saved = JSON.parse(text);
    const { version, entries, unread } = saved.version === 1 ? { ...saved, version: 2, unread: [] } : saved;
    const isWhole = version === DRAFT_FORMAT_VERSION && entries.every(isEntry) && unread.every(isUnreadText);
    return isWhole ? { entries, unread } : undefined;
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

function isUnreadText({ name, text }: UnreadText): boolean {
  return typeof name === 'string' && typeof text === 'string';
}
