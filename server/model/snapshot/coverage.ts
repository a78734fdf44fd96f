import { groupBy } from '../../../common/collections.ts';
import type { KindId } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { Gap } from '../gap.ts';

/** How much is known about one kind. */
export type Coverage =
  | 'READ'
  /** The cluster does not serve the kind, so no such object exists. */
  | 'NOT_INSTALLED'
  | 'FORBIDDEN'
  | 'LOADING'
  /** Read earlier, but the connection has since been lost. */
  | 'STALE'
  /** Outside what we watch on a cluster, or outside a folder declared partial. */
  | 'NOT_READ';

/** With no namespace, the question is about the whole cluster. */
export type CoverageMap = (kind: KindId, namespace: string | undefined) => Coverage;

export const EVERYTHING_READ: CoverageMap = () => 'READ';

/** Whether an object that we do not hold is known not to exist. */
export function isComplete(coverage: Coverage): boolean {
  return coverage === 'READ' || coverage === 'NOT_INSTALLED';
}

const EXPLANATIONS: Readonly<Record<Coverage, string>> = {
  READ: 'have been read',
  NOT_INSTALLED: 'are not installed on this cluster',
  FORBIDDEN: 'may not be listed with these credentials',
  LOADING: 'are still loading',
  STALE: 'may be out of date, as the connection to the cluster was lost',
  NOT_READ: 'are not all part of this view',
};

/** A clause for messages: `Secret objects in shop may not be listed with these credentials`. */
export function explainCoverage(coverage: Coverage, kind: KindId, namespace?: string): string {
  return explainAlike(coverage, [kind], namespace);
}

/** One Gap for each reason why some of these kinds are not wholly known. */
export function coverageGaps(
  snapshot: { readonly coverage: CoverageMap },
  kinds: readonly KindId[],
  namespace?: string,
): Gap[] {
  return [...groupBy(kinds, (kind) => snapshot.coverage(kind, namespace))]
    .filter(([coverage]) => !isComplete(coverage))
    .map(([coverage, alike]) => ({ cause: 'NOT_READ', reason: `${explainAlike(coverage, alike, namespace)}.` }));
}

function explainAlike(coverage: Coverage, kinds: readonly KindId[], namespace: string | undefined): string {
  const names = listed([...new Set(kinds.map((kind) => kind.split('.')[0] ?? kind))], 'and', 10);
  // They may well be listed in some namespaces, and the answer may show those.
  const extent = coverage === 'FORBIDDEN' && !namespace ? ' across the cluster' : '';
  return `${names} objects${namespace ? ` in ${namespace}` : ''} ${EXPLANATIONS[coverage]}${extent}`;
}
