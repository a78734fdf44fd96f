import type { ReactNode } from 'react';
import { draft, useDraft } from '@/client/draft';
import type { DraftEntry } from '@/client/draft-format';
import { useConnection, useSource } from '@/client/session';
import { Checkbox } from '@/components/ui/fields';
import { useManifests } from './manifests-state';

/** One choice for all the manifests that were added to the draft, and for those that will be. */
export function MergeChoice(): ReactNode {
  const { type } = useSource();
  const added = addedEntries(useDraft((state) => state.entries));
  const isWanted = useManifests((state) => state.wantsMerge);
  // A folder's file is the manifest that was last applied, so merging into it replaces it.
  if (type === 'FOLDER') return null;
  const isOn = added[0]?.merge ?? isWanted;

  function choose(merge: boolean): void {
    useManifests.setState({ wantsMerge: merge });
    if (added.length > 0) draft.put(added.map((entry) => ({ ...entry, merge })));
  }
  return (
    <div className="flex flex-col gap-0.5">
      <Checkbox checked={isOn} onChange={choose}>
        Merge, as kubectl apply does
      </Checkbox>
      <p className="pl-5.5 text-muted text-xs">
        {isOn
          ? 'Fields that others set stay, though an added manifest leaves them out.'
          : 'Otherwise an added manifest replaces the stored object whole.'}
      </p>
    </div>
  );
}

export function addedEntries(entries: readonly DraftEntry[]): DraftEntry[] {
  return entries.filter(({ merge, manifest }) => merge !== undefined && manifest !== null);
}

export function isMergeChosen(): boolean {
  if (useConnection.getState().source?.type === 'FOLDER') return false;
  return addedEntries(useDraft.getState().entries)[0]?.merge ?? useManifests.getState().wantsMerge;
}
