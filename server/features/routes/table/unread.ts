import { explainCoverage, isComplete } from '../../../model/coverage.ts';
import type { KindId } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';

/** A clause that says why objects of a kind may be missing from the Snapshot; undefined if none can be. */
export function whyUnread(snapshot: Snapshot, kind: KindId, namespace?: string): string | undefined {
  const coverage = snapshot.coverage(kind, namespace);
  return isComplete(coverage) ? undefined : explainCoverage(coverage, kind, namespace);
}
