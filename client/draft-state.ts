import { create } from 'zustand';
import { keyOfRef } from '../common/object';
import { type DraftContent, NO_CONTENT, parseDraft } from './draft-format';

export interface DraftState extends DraftContent {
  readonly storageKey: string | undefined;
  /** Whether pages show the state with the draft, or as it is now. */
  readonly isShown: boolean;
  /** False if the browser would not store it, so that it is lost with the tab. */
  readonly isSaved: boolean;
  /** Whether it holds secret values, which are left out of what is saved. */
  readonly hasUnsavedSecrets: boolean;
  /** What Undo and Redo go to, the nearest last. */
  readonly past: readonly DraftContent[];
  readonly future: readonly DraftContent[];
}

const CLOSED = { ...NO_CONTENT, storageKey: undefined, hasUnsavedSecrets: false, past: [], future: [] };
const KEY_PREFIX = 'signalbox.draft.';
const MAX_STEPS = 200;
/** Keystrokes that follow each other this closely are one step of Undo. */
const TYPING_PAUSE_MS = 1_000;

/** One draft for all pages, saved in the browser by cluster and user. Change it through `draft`. */
export const useDraft = create<DraftState>(() => ({ ...CLOSED, isShown: true, isSaved: true }));

type Yaml = typeof import('./draft-yaml');

// Merging and masking need two YAML parsers, which no page should wait for. Loading starts now, so that edits do not wait.
let yaml: Yaml | undefined;
export const loadingYaml: Promise<Yaml> = import('./draft-yaml').then((loaded) => {
  yaml = loaded;
  return loaded;
});

/** Runs at once, but for an action in a page's first moments. Those keep their order. */
export function withYaml(action: (yaml: Yaml) => void): void {
  if (yaml) action(yaml);
  else void loadingYaml.then(action);
}

let isInStep = false;
let lastTyping: { readonly editor: unknown; readonly at: number } | undefined;

/** Makes what follows in this event handler one step of Undo, or a part of the last if it goes on typing there. */
export function beginStep(editor?: unknown): void {
  if (isInStep) return;
  isInStep = true;
  const before = useDraft.getState();
  const at = Date.now();
  const goesOn = editor !== undefined && lastTyping?.editor === editor && at - lastTyping.at < TYPING_PAUSE_MS;
  lastTyping = editor === undefined ? undefined : { editor, at };
  queueMicrotask(() => {
    isInStep = false;
    const { entries, unread, past } = useDraft.getState();
    if (entries === before.entries && unread === before.unread) lastTyping = undefined;
    else useDraft.setState({ past: goesOn ? past : [...past, contentOf(before)].slice(-MAX_STEPS), future: [] });
  });
}

export function travel(from: 'past' | 'future'): void {
  const state = useDraft.getState();
  const target = state[from].at(-1);
  if (!target) return;
  const to = from === 'past' ? 'future' : 'past';
  lastTyping = undefined;
  useDraft.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], contentOf(state)] });
  save(target);
}

export function forgetSteps(): void {
  lastTyping = undefined;
  useDraft.setState({ past: [], future: [] });
}

export function save(changes: Partial<DraftContent>): void {
  useDraft.setState(changes);
  const { storageKey, entries, unread } = useDraft.getState();
  if (!storageKey) return;
  loadingYaml
    .then(({ serializeDraft }) => {
      const text = serializeDraft({ entries, unread });
      if (entries.length + unread.length > 0) localStorage.setItem(storageKey, text);
      else localStorage.removeItem(storageKey);
      const saved = parseDraft(text);
      const hasUnsavedSecrets =
        entries.some(({ manifest }, index) => manifest !== saved?.entries[index]?.manifest) ||
        unread.some(({ text }, index) => text !== saved?.unread[index]?.text);
      useDraft.setState({ isSaved: true, hasUnsavedSecrets });
    })
    .catch(() => useDraft.setState({ isSaved: false }));
}

/** Loads the draft of a cluster and user. It follows other tabs' edits until the returned function closes it. */
export function openDraft(owner: string): () => void {
  const storageKey = KEY_PREFIX + owner;
  const onStorage = ({ key }: StorageEvent): void => {
    if (key === storageKey) withYaml((loaded) => follow(load(storageKey), loaded));
  };
  useDraft.setState({ storageKey, ...load(storageKey) });
  window.addEventListener('storage', onStorage);
  return () => {
    window.removeEventListener('storage', onStorage);
    useDraft.setState(CLOSED);
  };
}

/** The keys of one user's saved drafts, for any cluster. The user is the last part of an owner. */
export function savedDraftKeys(user: string): string[] {
  const ending = `,${JSON.stringify(user)}]`;
  return Object.keys(localStorage).filter(
    (key) => key.startsWith(KEY_PREFIX) && key.replace(/\.unreadable$/, '').endsWith(ending),
  );
}

/** Takes another tab's draft. That tab knows only the masks of the secrets that were typed in this one. */
function follow(loaded: DraftContent, { savedEntry, savedText }: Yaml): void {
  const own = useDraft.getState();
  const entries = loaded.entries.map((entry) => {
    const known = own.entries.find(({ ref }) => keyOfRef(ref) === keyOfRef(entry.ref));
    return known && savedEntry(known).manifest === entry.manifest ? { ...entry, manifest: known.manifest } : entry;
  });
  const unread = loaded.unread.map(
    (text) => own.unread.find((known) => known.name === text.name && savedText(known).text === text.text) ?? text,
  );
  const texts = (content: DraftContent): string =>
    JSON.stringify([content.entries.map(({ ref, editedAt }) => [keyOfRef(ref), editedAt]), content.unread]);
  // An earlier state of this tab lacks the other's edit, so going back to it would lose that.
  if (texts({ entries, unread }) !== texts(own)) forgetSteps();
  useDraft.setState({ entries, unread });
}

function load(storageKey: string): DraftContent {
  try {
    const text = localStorage.getItem(storageKey);
    const content = text === null ? NO_CONTENT : parseDraft(text);
    // Set aside, since the next edit would overwrite it.
    if (text !== null && !content) localStorage.setItem(`${storageKey}.unreadable`, text);
    return content ?? NO_CONTENT;
  } catch {
    return NO_CONTENT;
  }
}

function contentOf({ entries, unread }: DraftContent): DraftContent {
  return { entries, unread };
}
