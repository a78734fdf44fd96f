import { useState } from 'react';
import { canonicalJson } from '@/common/json';
import { yamlValueOf } from '@/common/yaml/read';
import { type ManifestDraft, useManifestDraft } from '@/components/editor/use-manifest-draft';

type Options = Parameters<typeof useManifestDraft>[0];

export interface FormDraft extends ManifestDraft {
  /** For a form whose edits come as text. */
  readonly setFormText: (text: string) => void;
  /** Puts a new object in the draft as it is. */
  readonly keep: () => void;
}

/** When a form's typing is taken back, the object leaves the draft, be it stored or new, and however its text was laid out. */
export function useFormDraft(options: Options): FormDraft {
  const manifest = useManifestDraft(options);
  const [isKept, setKept] = useState(!options.isStored && manifest.isInDraft);
  const meaningOf = (value: unknown): string => canonicalJson(JSON.parse(JSON.stringify(value ?? null)));
  // A comment can only have been typed in the YAML, and is an edit too.
  const isTakenBack = (value: unknown): boolean =>
    !isKept && !/(^|\s)#/.test(manifest.text) && meaningOf(value) === meaningOf(yamlValueOf(options.original));
  return {
    ...manifest,
    setValue: (value) => (isTakenBack(value) ? manifest.revert() : manifest.setValue(value)),
    setFormText: (text) => (isTakenBack(yamlValueOf(text)) ? manifest.revert() : manifest.setText(text)),
    keep: () => {
      setKept(true);
      manifest.setText(manifest.text);
    },
  };
}
