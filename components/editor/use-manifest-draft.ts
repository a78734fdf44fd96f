import { useState } from 'react';
import { draft, useDraft, useDraftEntry } from '@/client/draft';
import { type Ref, refKey, refName } from '@/client/refs';
import type { Marker } from './code-editor';
import { readManifestRef } from './manifest-ref';

export interface ManifestDraft {
  /** The object that the text defines; editing its name moves it. */
  readonly ref: Ref;
  readonly text: string;
  readonly setText: (text: string) => void;
  /** Why the text as typed is not in the draft. The draft keeps the last text that could be read. */
  readonly fault: Marker | undefined;
  readonly isInDraft: boolean;
  readonly revert: () => void;
}

interface Options {
  readonly initialRef: Ref;
  /** The text while the draft has none. */
  readonly original: string;
  /** Whether `original` is what is stored, so that going back to it is no change. */
  readonly isStored: boolean;
  /** Refuses a text that names another object. */
  readonly keepsIdentity?: boolean;
  /** Called when the text enters the draft, and when it moves to another identity there. */
  readonly onDrafted?: (ref: Ref) => void;
}

/** One object's YAML, kept in the draft as it is typed. A form and an editor can share it. */
export function useManifestDraft({ initialRef, original, isStored, keepsIdentity, onDrafted }: Options): ManifestDraft {
  const [ref, setRef] = useState(initialRef);
  const [unsaved, setUnsaved] = useState<{ text: string; fault: Marker }>();
  const entry = useDraftEntry(ref);

  function moveTo(next: Ref): void {
    if (refKey(next) === refKey(ref)) return;
    draft.discard([ref]);
    setRef(next);
  }

  function refusalOf(next: Ref): Marker | undefined {
    if (refKey(next) === refKey(ref)) return undefined;
    const refusal = (message: string): Marker => ({ severity: 'ERROR', line: 1, message });
    if (keepsIdentity) return refusal(`The kind, name and namespace must stay those of ${ref.kind} ${refName(ref)}.`);
    const isTaken = useDraft.getState().entries.some((other) => refKey(other.ref) === refKey(next));
    return isTaken ? refusal(`Your draft already has a ${next.kind} named ${refName(next)}.`) : undefined;
  }

  function setText(text: string): void {
    const read = readManifestRef(text);
    const fault = 'fault' in read ? read.fault : refusalOf(read.ref);
    setUnsaved(fault && { text, fault });
    if (fault || 'fault' in read) return;
    if (!entry || refKey(read.ref) !== refKey(ref)) onDrafted?.(read.ref);
    moveTo(read.ref);
    if (isStored && text === original) draft.discard([read.ref]);
    else draft.add({ objects: [{ ref: read.ref, manifest: text }] });
  }

  function revert(): void {
    setUnsaved(undefined);
    draft.discard([ref]);
    moveTo(initialRef);
  }

  const text = unsaved?.text ?? entry?.manifest ?? original;
  return { ref, text, setText, fault: unsaved?.fault, isInDraft: Boolean(entry), revert };
}
