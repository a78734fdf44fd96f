import { useEffect } from 'react';
import { create } from 'zustand';
import type { Overlap, Side } from '../common/merge';
import { keyOfRef } from '../common/object';
import { type ApiError, apiErrorOf, ask } from './api';
import { entryOf } from './draft';
import { entriesBeneathDesigns, hasLeftItsOriginal } from './draft-designs';
import type { DraftEntry } from './draft-format';
import type { StoredContent } from './draft-rebase';
import { beginStep, loadingYaml, save, useDraft, withYaml } from './draft-state';
import { graphql } from './generated';
import type { ViewInput } from './generated/graphql';
import type { Ref } from './refs';
import { useViewQuery } from './use-query';
import { viewWith } from './view';

const StoredQuery = graphql(`
  query StoredContents($view: ViewInput!, $refs: [ObjectRefInput!]!) {
    state(view: $view) { stored(refs: $refs) { version isKnown manifests } }
  }
`);

/** An entry that cannot follow the stored object until the user has chosen. */
export interface OverlappedEntry {
  readonly ref: Ref;
  readonly stored: StoredContent;
  readonly overlaps: readonly Overlap[];
}

export const useOverlaps = create<readonly OverlappedEntry[]>(() => []);

/** Merges others' edits into the draft as they come. Call it once, where every page has it. */
export function useDraftSync(): void {
  const entries = useDraft((state) => state.entries);
  const refs = entries.map(({ ref }) => ref);
  const { data, isCurrent, isRefreshing } = useViewQuery(
    StoredQuery,
    { refs },
    { draft: 'never', trying: entriesBeneathDesigns(entries), pause: refs.length === 0 },
  );
  const stored = isCurrent && !isRefreshing ? data?.state.stored : undefined;
  useEffect(() => {
    if (stored || entries.length === 0) follow(entries, stored ?? []);
  }, [entries, stored]);
}

/** The last look before an apply. Resolves to whether the draft was up to date, and so is still what was reviewed. */
export async function confirmUpToDate(reviewed: ViewInput): Promise<boolean | ApiError> {
  const { entries } = useDraft.getState();
  const refs = entries.map(({ ref }) => ref);
  const view = viewWith(reviewed, entriesBeneathDesigns(entries));
  const [{ data, error }] = await Promise.all([ask(StoredQuery, { view, refs }), loadingYaml]);
  if (error) return apiErrorOf(error);
  follow(entries, data?.state.stored ?? []);
  const isSame = entries.every(({ ref, manifest }) => entryOf(ref)?.manifest === manifest);
  return isSame && useOverlaps.getState().length === 0;
}

/** Settles an entry's overlaps, as one step of Undo. */
export function resolveOverlaps({ ref, stored }: OverlappedEntry, choose: (overlap: Overlap) => Side): void {
  withYaml(({ rebase }) => {
    beginStep();
    const resolved = (entry: DraftEntry): DraftEntry[] => {
      const next = rebase(entry, stored, choose).entry;
      return next ? [{ ...next, editedAt: Date.now() }] : [];
    };
    const { entries } = useDraft.getState();
    save({ entries: entries.flatMap((entry) => (keyOfRef(entry.ref) === keyOfRef(ref) ? resolved(entry) : entry)) });
  });
}

/** The user has read that others' edits were merged in. */
export function dismissMerges(): void {
  save({ entries: useDraft.getState().entries.map((entry) => ({ ...entry, merged: undefined })) });
}

function follow(asked: readonly DraftEntry[], answers: readonly StoredContent[]): void {
  const storedByKey = new Map(asked.map(({ ref }, index) => [keyOfRef(ref), answers[index]]));
  withYaml(({ rebase }) => {
    const overlapped: OverlappedEntry[] = [];
    const before = useDraft.getState().entries;
    const entries = before.map((entry) => {
      const stored = storedByKey.get(keyOfRef(entry.ref));
      if (!stored || upToDateWith.get(entry) === stored || hasLeftItsOriginal(entry, before)) return entry;
      const { entry: rebased = entry, overlaps } = rebase(entry, stored);
      if (overlaps.length === 0) {
        upToDateWith.set(rebased, stored);
        return rebased;
      }
      overlapped.push({ ref: entry.ref, stored, overlaps });
      return entry;
    });
    if (entries.some((entry, index) => entry !== before[index])) save({ entries });
    if (overlapped.length + useOverlaps.getState().length > 0) useOverlaps.setState(overlapped, true);
  });
}

/** Spares parsing every other entry again on each keystroke in one. */
const upToDateWith = new WeakMap<DraftEntry, StoredContent>();
