import { useEffect, useEffectEvent, useId, useState } from 'react';
import { draft, entryOf, useDraft, useDraftEntry } from '@/client/draft';
import { plainRef, type Ref, refName } from '@/client/refs';
import { UserError } from '@/common/errors';
import { keyOfRef, kindLabel } from '@/common/object';
import { mergeYaml } from '@/common/yaml/merge';
import { patchYaml } from '@/common/yaml/patch';
import type { Marker } from './code-editor';
import { placedIn, readManifestRef } from './manifest-ref';

export interface ManifestDraft {
  /** The object that the text defines; editing its name moves it. */
  readonly ref: Ref;
  readonly text: string;
  readonly setText: (text: string) => void;
  /** For a form: rewrites only the parts of the text that differ from this value. */
  readonly setValue: (value: unknown) => void;
  /** Why the text as typed has no effect yet. The draft keeps it, beside the last text that could be read. */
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
  const editor = useId();
  // Every identity that the text has had, since Undo can take a new name back.
  const [refs, setRefs] = useState([initialRef]);
  const ref = useDraft(() => refs.findLast(isDrafted)) ?? refs[0] ?? initialRef;
  const key = keyOfRef(ref);
  const entry = useDraftEntry(ref);
  const unread = useDraft((state) => state.unread.find(({ name }) => name === key));
  // What was typed, where the draft's text has a namespace added to it.
  const [typed, setTyped] = useState<{ text: string; manifest: string }>();
  const [formFault, setFormFault] = useState<{ text: string; fault: Marker }>();
  const readable = (typed && typed.manifest === entry?.manifest ? typed.text : entry?.manifest) ?? original;
  const text = unread?.text ?? readable;

  const announce = useEffectEvent(() => refs.length > 1 && entry && onDrafted?.(ref));
  useEffect(() => void (key && announce()), [key]);

  function read(text: string): ReturnType<typeof readManifestRef> {
    const result = readManifestRef(text, ref);
    if ('fault' in result || keyOfRef(result.ref) === key) return result;
    const refusal = (message: string): { fault: Marker } => ({ fault: { severity: 'ERROR', line: 1, message } });
    if (keepsIdentity)
      return refusal(`The kind, name and namespace must stay those of ${kindLabel(ref)} ${refName(ref)}.`);
    const next = result.ref;
    return entryOf(next) ? refusal(`Your draft already has a ${kindLabel(next)} named ${refName(next)}.`) : result;
  }

  function setText(next: string): void {
    draft.typingIn(editor);
    const stored = isStored ? original : undefined;
    // What the typing began from. The stored object and the entry may both have moved on while it could not be read.
    const { from = readable, base } = unread ?? { base: entry ? entry.base : stored };
    const result = read(next);
    if ('fault' in result) {
      if (!entry && !unread) onDrafted?.(ref);
      draft.keep({ name: key, ref: plainRef(ref), text: next, from, base });
      return;
    }
    const isMoved = keyOfRef(result.ref) !== key;
    if (!entry || isMoved) onDrafted?.(result.ref);
    if (isMoved) {
      draft.discard([ref]);
      setRefs([...refs, result.ref]);
    }
    draft.dropUnread(key);
    const whole = entry?.manifest && from !== readable ? mergeYaml(from, next, readable).text : next;
    if (isStored && (whole === original || whole === base)) {
      draft.discard([result.ref]);
      return;
    }
    const manifest = placedIn(result.ref, whole);
    setTyped(manifest === whole ? undefined : { text: whole, manifest });
    draft.put([{ ref: result.ref, manifest, base: isMoved ? undefined : base }]);
  }

  function setValue(value: unknown): void {
    try {
      const patched = patchYaml(text, value);
      if (patched !== text) setText(patched);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      setFormFault({ text, fault: { severity: 'ERROR', line: 1, message: error.message } });
    }
  }

  const unreadResult = unread && read(unread.text);
  const fault = unreadResult && 'fault' in unreadResult ? unreadResult.fault : undefined;
  return {
    ref,
    text,
    setText,
    setValue,
    fault: fault ?? (formFault?.text === text ? formFault.fault : undefined),
    isInDraft: Boolean(entry),
    revert: () => draft.revert(ref),
  };
}

function isDrafted(ref: Ref): boolean {
  return entryOf(ref) !== undefined || useDraft.getState().unread.some(({ name }) => name === keyOfRef(ref));
}
