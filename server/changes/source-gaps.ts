import type { Gap } from '../model/gap.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { fileGaps } from '../stores/file-rules.ts';
import type { Store } from '../stores/store.ts';

/** What an answer could not see of a store. With no store, the Snapshot was read from files. */
export function sourceGapsOf(snapshot: Snapshot, store?: Store): Gap[] {
  return store ? store.rules.gaps(snapshot, store.status()) : fileGaps(snapshot);
}

/** Where both sides of a diff have a gap with the same remedy, that of the proposed side stands for both. */
export function sourceGapsOfSides(old: Snapshot, proposed: Snapshot): Gap[] {
  const gaps = sourceGapsOf(proposed);
  const onlyOld = sourceGapsOf(old).filter(({ remedy }) => !gaps.some((gap) => gap.remedy === remedy));
  return [...gaps, ...onlyOld];
}
