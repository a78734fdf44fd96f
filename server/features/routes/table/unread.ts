import type { KindId } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../../model/snapshot/coverage.ts';
import { isKeptElsewhere } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

/** A clause that says why objects of a kind may be missing from the Snapshot; undefined if none can be. */
export function whyUnread(snapshot: Snapshot, kind: KindId, namespace?: string): string | undefined {
  const coverage = snapshot.coverage(kind, namespace);
  return isComplete(coverage) ? undefined : explainCoverage(coverage, kind, namespace);
}

/** A clause that says why a Service that Istio's routes name is taken to exist, with its subsets. */
export function whyElsewhere(snapshot: Snapshot, namespace: string, name: string): string | undefined {
  return isKeptElsewhere(snapshot, Kind.Service, namespace, name)
    ? `nothing of the namespace ${namespace} is in view`
    : undefined;
}
