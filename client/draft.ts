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

export interface DraftObject {
  readonly ref: Ref;
  readonly manifest: string;
  /** The text that `manifest` was worked out from. Without it, `manifest` replaces the draft's text. */
  readonly from?: string | null;
}

export interface DraftChanges {
  readonly objects?: readonly DraftObject[];
  readonly deletions?: readonly Ref[];
}

/**
 * Every action is an edit on top of the draft's present text, whichever view the pages show. Calls that one event
 * handler makes are one step of Undo.
 *
 * - The browser works out the edit: `draft.edit(ref, stored, (text) => patchYaml(text, …))`.
 * - The server works it out: ask with `{ draft: 'always' }`, and pass the text that it started from as `from`, so that
 *   only the difference is laid on the draft, and what was typed meanwhile stays. In a query, `from: replaces` on a
 *   `KubeObject` gives that text: `objects { ref { ...RefFields } manifest from: replaces }`, then `draft.add(answer)`.
 * - An action also makes or deletes other objects: `draft.add(changes, { partOf: ref })`. `draft.revert(ref)` then
 *   takes them out with it.
 * - An action makes a new object: name it with `draft.freeName`, so that it takes over no other.
 */
export const draft = {
  /** Adds objects and deletions. A `Fix` can be passed as it is. */
  add({ objects = [], deletions = [] }: DraftChanges, { partOf }: { partOf?: Ref } = {}): void {
    if (!yaml) return void loadingYaml.then(() => draft.add({ objects, deletions }, { partOf }));
    const { mergeYaml } = yaml;
    const entries = new Map(useDraft.getState().entries.map((entry) => [keyOfRef(entry.ref), entry]));
    const put = (ref: Ref, manifest: string | null): void => {
      const key = keyOfRef(ref);
      const owner = partOf && keyOfRef(partOf) !== key ? { partOf: keyOfRef(partOf) } : {};
      entries.set(key, { ...entries.get(key), ref: plainRef(ref), manifest, ...owner });
    };
    for (const ref of deletions) put(ref, null);
    for (const { ref, manifest, from } of objects) {
      const present = entries.get(keyOfRef(ref))?.manifest;
      const isOnOtherText = present && typeof from === 'string' && from !== present;
      put(ref, isOnOtherText ? mergeYaml(from, present, manifest, () => 'theirs').text : manifest);
    }
    save([...entries.values()]);
    useDraft.setState({ isShown: true });
  },

  /** Changes the draft's text of an object, or `stored` while it has none. Going back to `stored` is no change. */
  edit(ref: Ref, stored: string, change: (text: string) => string): void {
    const from = draft.textOf(ref) ?? stored;
    const manifest = change(from);
    if (manifest === stored) draft.discard([ref]);
    else draft.add({ objects: [{ ref, manifest, from }] });
  },

  /** The present text: null if the draft deletes the object, and undefined if it leaves it alone. */
  textOf(ref: Ref): string | null | undefined {
    return useDraft.getState().entries.find((entry) => keyOfRef(entry.ref) === keyOfRef(ref))?.manifest;
  },

  /** The name of `ref`, or else the first of `name-2`, `name-3`… that is neither in the draft nor among `taken`. */
  freeName(ref: Ref, taken: readonly string[] = []): string {
    for (let count = 1; ; count += 1) {
      const name = count === 1 ? ref.name : `${ref.name}-${count}`;
      if (!taken.includes(name) && draft.textOf({ ...ref, name }) === undefined) return name;
    }
  },

  discard(refs: readonly Ref[]): void {
    const keys = new Set(refs.map(keyOfRef));
    save(useDraft.getState().entries.filter(({ ref }) => !keys.has(keyOfRef(ref))));
  },

  /** Takes an object out of the draft, with all that was added as part of it. */
  revert(ref: Ref): void {
    const parts = useDraft.getState().entries.filter(({ partOf }) => partOf === keyOfRef(ref));
    draft.discard([ref, ...parts.map((part) => part.ref)]);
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

// Merging and masking need two YAML parsers, which no page should wait for. Loading starts now, so that edits do not wait.
let yaml: typeof import('./draft-yaml') | undefined;
const loadingYaml = import('./draft-yaml').then((loaded) => {
  yaml = loaded;
  return loaded;
});

function save(entries: readonly DraftEntry[]): void {
  const { storageKey } = useDraft.getState();
  useDraft.setState({ entries });
  if (!storageKey) return;
  loadingYaml
    .then(({ serializeDraft }) => {
      if (entries.length > 0) localStorage.setItem(storageKey, serializeDraft(entries));
      else localStorage.removeItem(storageKey);
      useDraft.setState({ isSaved: true });
    })
    .catch(() => useDraft.setState({ isSaved: false }));
}
