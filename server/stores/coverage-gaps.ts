// The kinds of a cluster that an answer could not see. Each cause is one gap, however many kinds it affects.

import type { KindId } from '../../common/object.ts';
import { counted, listed, sortedUnique } from '../../common/text.ts';
import { WATCHED_KINDS } from '../features/index.ts';
import type { Gap } from '../model/gap.ts';
import { Kind } from '../model/kube/kinds.ts';
import type { Coverage } from '../model/snapshot/coverage.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { SyncStatus } from './store.ts';

export function coverageGaps(snapshot: Snapshot, status: SyncStatus): Gap[] {
  return [
    ...outOfDateGaps(snapshot, status),
    ...gapOf(kindsWith('FORBIDDEN', snapshot, status), (kinds) => ({
      reason: `These credentials may not list ${kinds} across the cluster.`,
      remedy: 'Ask for the right to list them.',
    })),
    ...unlistedGaps(kindsWith('NOT_READ', snapshot, status)),
  ];
}

export function unlistedGaps(unlisted: readonly KindId[]): Gap[] {
  return gapOf(unlisted, (kinds) => ({
    reason: `Signalbox could not list ${kinds}.`,
    remedy: "See that the cluster can serve them, and that Signalbox's own account may list and watch them.",
  }));
}

/** The gaps that will close by themselves. Until then anything may have changed, so no plan is known to be safe. */
export function outOfDateGaps(snapshot: Snapshot, status?: SyncStatus): Gap[] {
  const since = status?.staleSince ? ` since ${status.staleSince}` : '';
  return [
    ...gapOf(kindsWith('STALE', snapshot, status), (kinds) => ({
      reason: `The connection to the cluster is lost${since}, so what is known of ${kinds} may be out of date.`,
      remedy: 'Ask again when it is back.',
    })),
    ...gapOf(kindsWith('LOADING', snapshot, status), (kinds) => ({
      reason: `Signalbox is still loading ${kinds}.`,
      remedy: 'Ask again in a moment.',
    })),
  ];
}

/** Coverage comes from the Snapshot, since `status` may be newer than the Snapshot is. */
function kindsWith(coverage: Coverage, snapshot: Snapshot, status: SyncStatus | undefined): KindId[] {
  const held = new Set(snapshot.kinds());
  const watched = [...WATCHED_KINDS, ...(status?.kinds.map(({ kind }) => kind) ?? held)];
  const has = (kind: KindId): boolean => {
    const everywhere = snapshot.coverage(kind);
    if (everywhere === coverage || everywhere !== 'FORBIDDEN') return everywhere === coverage;
    return snapshot.namespacesWith(kind).some((namespace) => snapshot.coverage(kind, namespace) === coverage);
  };
  // Secrets are never read across the cluster. The kinds that have objects make the better examples.
  return sortedUnique(watched)
    .filter((kind) => kind !== Kind.Secret && has(kind))
    .sort((a, b) => Number(held.has(b)) - Number(held.has(a)));
}

function gapOf(kinds: readonly KindId[], describe: (kinds: string) => Pick<Gap, 'reason' | 'remedy'>): Gap[] {
  if (kinds.length === 0) return [];
  return [{ cause: 'NOT_READ', ...describe(`${counted(kinds.length, 'kind')} (${listed(kinds)})`) }];
}
