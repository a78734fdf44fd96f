import { create } from 'zustand';
import { keyOfRef, pathOfRef } from '../common/object';
import { type DraftEntry, parseDraft } from './draft-format';
import { plainRef, type Ref } from './refs';

interface DraftState {
  readonly storageKey: string | undefined;
  readonly entries: readonly DraftEntry[];
  /** Whether pages show the state with the draft, or as it is now. */
  readonly isShown: boolean;
  /** False if the browser would not store it, so that it is lost with the tab. */
  readonly isSaved: boolean;
}

/** One draft for all pages, saved in the browser by cluster and user. Change it through `draft`. */
export const useDraft = create<DraftState>(() => ({
  storageKey: undefined,
  entries: [],
  isShown: true,
  isSaved: true,
}));

export interface DraftChanges {
  readonly objects?: readonly { readonly ref: Ref; readonly manifest: string }[];
  readonly deletions?: readonly Ref[];
}

export const draft = {
  /** Adds whole objects and deletions, replacing earlier entries for the same objects. A `Fix` can be passed as it is. */
  add({ objects = [], deletions = [] }: DraftChanges): void {
    const entries = new Map(useDraft.getState().entries.map((entry) => [keyOfRef(entry.ref), entry]));
    for (const { ref, manifest } of [...deletions.map((ref) => ({ ref, manifest: null })), ...objects]) {
      entries.set(keyOfRef(ref), { ...entries.get(keyOfRef(ref)), ref: plainRef(ref), manifest });
    }
    save([...entries.values()]);
    useDraft.setState({ isShown: true });
  },

  discard(refs: readonly Ref[]): void {
    const keys = new Set(refs.map(keyOfRef));
    save(useDraft.getState().entries.filter(({ ref }) => !keys.has(keyOfRef(ref))));
  },

  replaceAll: save,

  setBaseVersions(versions: ReadonlyMap<string, string>): void {
    save(
      useDraft
        .getState()
        .entries.map((entry) => ({ ...entry, baseVersion: versions.get(keyOfRef(entry.ref)) ?? entry.baseVersion })),
    );
  },

  show(isShown: boolean): void {
    useDraft.setState({ isShown });
  },

  /** Loads the draft of a cluster and user. It follows other tabs' edits until the returned function closes it. */
  open(owner: string): () => void {
    const storageKey = `signalbox.draft.${owner}`;
    const load = (): void => useDraft.setState({ storageKey, entries: loadEntries(storageKey) });
    const onStorage = ({ key }: StorageEvent): void => {
      if (key === storageKey) load();
    };
    load();
    window.addEventListener('storage', onStorage);
    return () => {
      window.removeEventListener('storage', onStorage);
      useDraft.setState({ storageKey: undefined, entries: [] });
    };
  },
};

export function useDraftEntry(ref: Ref | undefined): DraftEntry | undefined {
  return useDraft(({ entries }) => ref && entries.find((entry) => keyOfRef(entry.ref) === keyOfRef(ref)));
}

/** What the API calls an entry in the locations of findings and errors. */
export function draftFileName(ref: Ref): string {
  return `draft/${pathOfRef(ref)}.yaml`;
}

function loadEntries(storageKey: string): readonly DraftEntry[] {
  try {
    const text = localStorage.getItem(storageKey);
    const entries = text === null ? [] : parseDraft(text);
    // Set aside, since the next edit would overwrite it.
    if (text !== null && !entries) localStorage.setItem(`${storageKey}.unreadable`, text);
    return entries ?? [];
  } catch {
    return [];
  }
}

// Masking needs two YAML parsers, which no page should wait for. Loading starts now, so that saving does not wait either.
const serializer = import('./serialize-draft');

function save(entries: readonly DraftEntry[]): void {
  const { storageKey } = useDraft.getState();
  useDraft.setState({ entries });
  if (!storageKey) return;
  serializer
    .then(({ serializeDraft }) => {
      if (entries.length > 0) localStorage.setItem(storageKey, serializeDraft(entries));
      else localStorage.removeItem(storageKey);
      useDraft.setState({ isSaved: true });
    })
    .catch(() => useDraft.setState({ isSaved: false }));
}
