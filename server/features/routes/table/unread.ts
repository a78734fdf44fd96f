import type { KindId } from '../../../../common/object.ts';
import { explainCoverage, isComplete } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

/** A clause that says why objects of a kind may be missing from the Snapshot; undefined if none can be. */
export function whyUnread(snapshot: Snapshot, kind: KindId, namespace?: string): string | undefined {
  const coverage = snapshot.coverage(kind, namespace);
  return isComplete(coverage) ? undefined : explainCoverage(coverage, kind, namespace);
}
