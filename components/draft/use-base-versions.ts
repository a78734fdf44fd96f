import { useEffect } from 'react';
import { draft, useDraft } from '@/client/draft';
import type { DraftEntry } from '@/client/draft-format';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';

const VersionsQuery = graphql(`
  query Versions($view: ViewInput!, $refs: [ObjectRefInput!]!) { state(view: $view) { versions(refs: $refs) } }
`);

/** The stored version of each entry's object, by `keyOfRef`. */
function useStoredVersions(entries: readonly DraftEntry[]): ReadonlyMap<string, string> | undefined {
  const refs = entries.map(({ ref }) => ref);
  const { data, isCurrent } = useViewQuery(VersionsQuery, { refs }, { draft: 'never', pause: refs.length === 0 });
  if (!data || !isCurrent) return undefined;
  return new Map(refs.map((ref, index) => [keyOfRef(ref), data.state.versions[index] ?? '']));
}

/** Notes which version of its object each new entry started from. */
export function useBaseVersions(): void {
  const versions = useStoredVersions(useDraft(({ entries }) => entries).filter(({ baseVersion }) => !baseVersion));
  useEffect(() => {
    if (versions) draft.setBaseVersions(versions);
  }, [versions]);
}

export interface OvertakenEntries {
  /** Those whose object someone else has changed since they entered the draft. Undefined until that is known. */
  readonly entries: readonly DraftEntry[] | undefined;
  /** Takes the stored versions as the ones that the draft is meant to replace. */
  readonly accept: () => void;
}

export function useOvertakenEntries(): OvertakenEntries {
  const entries = useDraft((state) => state.entries);
  const versions = useStoredVersions(entries);
  return {
    entries:
      versions && entries.filter(({ ref, baseVersion }) => baseVersion && baseVersion !== versions.get(keyOfRef(ref))),
    accept: () => versions && draft.setBaseVersions(versions),
  };
}
