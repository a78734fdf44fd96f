import { useState } from 'react';
import { draft, useDraft, useDraftEntry } from '@/client/draft';
import { type Ref, refName } from '@/client/refs';
import { UserError } from '@/common/errors';
import { keyOfRef } from '@/common/object';
import { patchYaml } from '@/common/yaml/patch';
import type { Marker } from './code-editor';
import { readManifestRef } from './manifest-ref';

export interface ManifestDraft {
  /** The object that the text defines; editing its name moves it. */
  readonly ref: Ref;
  readonly text: string;
  readonly setText: (text: string) => void;
  /** For a form: rewrites only the parts of the text that differ from this value. */
  readonly setValue: (value: unknown) => void;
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
    if (keyOfRef(next) === keyOfRef(ref)) return;
    draft.discard([ref]);
    setRef(next);
  }

  function refusalOf(next: Ref): Marker | undefined {
    if (keyOfRef(next) === keyOfRef(ref)) return undefined;
    const refusal = (message: string): Marker => ({ severity: 'ERROR', line: 1, message });
    if (keepsIdentity) return refusal(`The kind, name and namespace must stay those of ${ref.kind} ${refName(ref)}.`);
    const isTaken = useDraft.getState().entries.some((other) => keyOfRef(other.ref) === keyOfRef(next));
    return isTaken ? refusal(`Your draft already has a ${next.kind} named ${refName(next)}.`) : undefined;
  }

  function setText(text: string): void {
    const read = readManifestRef(text);
    const fault = 'fault' in read ? read.fault : refusalOf(read.ref);
    setUnsaved(fault && { text, fault });
    if (fault || 'fault' in read) return;
    if (!entry || keyOfRef(read.ref) !== keyOfRef(ref)) onDrafted?.(read.ref);
    moveTo(read.ref);
    if (isStored && text === original) draft.discard([read.ref]);
    else draft.add({ objects: [{ ref: read.ref, manifest: text }] });
  }

  function revert(): void {
    setUnsaved(undefined);
    draft.revert(ref);
    moveTo(initialRef);
  }

  const text = unsaved?.text ?? entry?.manifest ?? original;

  function setValue(value: unknown): void {
    try {
      const patched = patchYaml(text, value);
      if (patched !== text) setText(patched);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      setUnsaved({ text, fault: { severity: 'ERROR', line: 1, message: error.message } });
    }
  }

  return { ref, text, setText, setValue, fault: unsaved?.fault, isInDraft: Boolean(entry), revert };
}
