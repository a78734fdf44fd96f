import { useMemo } from 'react';
import { keyOfRef } from '../common/object';
import { draftFileName, useDraft } from './draft';
import type { DraftEntry } from './draft-format';
import type { ViewInput } from './generated/graphql';
import type { Ref } from './refs';
import { useSettings, useTab } from './session';

export interface ViewOptions {
  /** By default the draft is included while the draft bar says "With my draft". */
  readonly draft?: 'always' | 'never';
  /** Laid over the draft without being saved: what a form would do if it were submitted. */
  readonly trying?: readonly DraftEntry[];
  /** Left out of the draft, for an answer that need not follow each keystroke in that object. */
  readonly without?: Ref;
}

/** The `view` argument for this tab: its context, settings and draft. */
export function useView({ draft, trying, without }: ViewOptions = {}): ViewInput {
  const context = useTab((tab) => tab.context);
  const settings = useSettings();
  const saved = useDraft(({ entries, isShown }) => (draft === 'always' || (isShown && !draft) ? entries : undefined));
  return useMemo(() => {
    const byObject = new Map([...(saved ?? []), ...(trying ?? [])].map((entry) => [keyOfRef(entry.ref), entry]));
    if (without) byObject.delete(keyOfRef(without));
    return viewWith({ context, settings }, [...byObject.values()]);
  }, [context, settings, saved, trying, without]);
}

/** A view's context and settings, with these entries as its draft. */
export function viewWith({ context, settings }: ViewInput, entries: readonly DraftEntry[]): ViewInput {
  return {
    context,
    settings,
    files: entries.flatMap(({ ref, manifest, merge }) =>
      manifest === null ? [] : { name: draftFileName(ref), text: manifest, merge },
    ),
    deletions: entries.filter(({ manifest }) => manifest === null).map(({ ref }) => ref),
  };
}
