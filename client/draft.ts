import { keyOfRef, pathOfRef } from '../common/object';
import { type DraftEntry, NO_CONTENT, type UnreadText } from './draft-format';
import { beginStep, forgetSteps, openDraft, save, travel, useDraft, withYaml } from './draft-state';
import { plainRef, type Ref } from './refs';

export { useDraft };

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
    withYaml(({ mergeYaml }) => {
      const partOfKey = (ref: Ref): Partial<DraftEntry> =>
        partOf && keyOfRef(partOf) !== keyOfRef(ref) ? { partOf: keyOfRef(partOf) } : {};
      const edited = objects.map(({ ref, manifest, from }): DraftEntry => {
        const entry = entryOf(ref);
        const present = entry?.manifest;
        const isOnOtherText = present && typeof from === 'string' && from !== present;
        return {
          ref,
          manifest: isOnOtherText ? mergeYaml(from, present, manifest, () => 'theirs').text : manifest,
          ...(!entry && from && { base: from }),
          ...partOfKey(ref),
        };
      });
      draft.put([...deletions.map((ref) => ({ ref, manifest: null, ...partOfKey(ref) })), ...edited]);
    });
  },

  /** Sets entries as they are given, for an editor that has the present text before it. */
  put(changed: readonly DraftEntry[]): void {
    beginStep();
    const entries = new Map(useDraft.getState().entries.map((entry) => [keyOfRef(entry.ref), entry]));
    for (const entry of changed) {
      const key = keyOfRef(entry.ref);
      entries.set(key, { ...entries.get(key), ...entry, ref: plainRef(entry.ref), editedAt: Date.now() });
    }
    save({ entries: [...entries.values()] });
    useDraft.setState({ isShown: true });
  },

  /** Call it before an edit that a keystroke makes, so that Undo takes back a run of them. Any value names the editor. */
  typingIn(editor: unknown): void {
    beginStep(editor);
  },

  /** Changes the draft's text of an object, or `stored` while it has none. Going back to `stored` is no change. */
  edit(ref: Ref, stored: string, change: (text: string) => string): void {
    draft.typingIn(keyOfRef(ref));
    const from = draft.textOf(ref) ?? stored;
    const manifest = change(from);
    if (manifest === stored) draft.discard([ref]);
    else draft.add({ objects: [{ ref, manifest, from }] });
  },

  /** The present text: null if the draft deletes the object, and undefined if it leaves it alone. */
  textOf(ref: Ref): string | null | undefined {
    return entryOf(ref)?.manifest;
  },

  /** The name of `ref`, or else the first of `name-2`, `name-3`… that is neither in the draft nor among `taken`. */
  freeName(ref: Ref, taken: readonly string[] = []): string {
    for (let count = 1; ; count += 1) {
      const name = count === 1 ? ref.name : `${ref.name}-${count}`;
      if (!taken.includes(name) && draft.textOf({ ...ref, name }) === undefined) return name;
    }
  },

  discard(refs: readonly Ref[]): void {
    beginStep();
    const keys = new Set(refs.map(keyOfRef));
    const { entries, unread } = useDraft.getState();
    if (!entries.some(({ ref }) => keys.has(keyOfRef(ref))) && !unread.some(({ name }) => keys.has(name))) return;
    save({
      entries: entries.filter(({ ref }) => !keys.has(keyOfRef(ref))),
      unread: unread.filter(({ name }) => !keys.has(name)),
    });
  },

  /** Takes an object out of the draft, with all that was added as part of it. */
  revert(ref: Ref): void {
    const parts = useDraft.getState().entries.filter(({ partOf }) => partOf === keyOfRef(ref));
    draft.discard([ref, ...parts.map((part) => part.ref)]);
  },

  discardAll(): void {
    beginStep();
    save(NO_CONTENT);
  },

  /** Keeps text that cannot be read yet, in the place of any of the same name. */
  keep(text: UnreadText): void {
    beginStep();
    const { unread } = useDraft.getState();
    const isKnown = unread.some(({ name }) => name === text.name);
    save({ unread: isKnown ? unread.map((other) => (other.name === text.name ? text : other)) : [...unread, text] });
  },

  dropUnread(name: string): void {
    beginStep();
    const { unread } = useDraft.getState();
    if (unread.some((text) => text.name === name)) save({ unread: unread.filter((text) => text.name !== name) });
  },

  /** Removes what an apply has written. What was edited after it was sent stays, and Undo ends here. */
  settle(sentAt: number): void {
    save({ entries: useDraft.getState().entries.filter(({ editedAt = 0 }) => editedAt > sentAt) });
    forgetSteps();
  },

  undo: (): void => travel('past'),
  redo: (): void => travel('future'),

  show(isShown: boolean): void {
    useDraft.setState({ isShown });
  },

  open: openDraft,
};

export function entryOf(ref: Ref): DraftEntry | undefined {
  return useDraft.getState().entries.find((entry) => keyOfRef(entry.ref) === keyOfRef(ref));
}

export function useDraftEntry(ref: Ref | undefined): DraftEntry | undefined {
  return useDraft(({ entries }) => ref && entries.find((entry) => keyOfRef(entry.ref) === keyOfRef(ref)));
}

/** What the API calls an entry in the locations of findings and errors. */
export function draftFileName(ref: Ref): string {
  return `draft/${pathOfRef(ref)}.yaml`;
}
