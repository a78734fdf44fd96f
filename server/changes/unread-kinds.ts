// A kind that could not be read may hide the very error that would have stopped an apply.
import { type KindId, kindIdOf } from '../../common/object.ts';
import { listed } from '../../common/text.ts';
import { FEATURES, WATCHED_KINDS } from '../features/index.ts';
import { kindsOf } from '../model/feature.ts';
import { Kind } from '../model/kube/kinds.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { SyncStatus } from '../stores/store.ts';
import type { ObjectChange } from './change.ts';

/** The kinds that `base` should have shown and did not, if a feature reads them together with a changed kind. */
export function neededButUnread(changes: readonly ObjectChange[], base: Snapshot, status: SyncStatus): KindId[] {
  const watched = status.kinds.map(({ kind }) => kind);
  // Kinds that are found at run time are workloads and event sources, which the features that read pods deal with.
  const asDeclared = (kind: KindId): KindId =>
    watched.includes(kind) && !WATCHED_KINDS.includes(kind) ? Kind.Pod : kind;
  const changed = new Set(
    changes.flatMap(({ action, object }) => (action === 'NONE' ? [] : asDeclared(kindIdOf(object)))),
  );
  const needed = FEATURES.map(kindsOf)
    .filter((kinds) => kinds.some((kind) => changed.has(kind)))
    .flat();
  return unreadKinds(base, status).filter((kind) => needed.includes(asDeclared(kind)));
}

/** `status` may be newer than `base`, so a kind that has recovered since counts too. */
function unreadKinds(base: Snapshot, { kinds, failing }: SyncStatus): KindId[] {
  if (!failing) return [];
  return kinds.flatMap(({ kind, coverage: now }) => {
    const then = base.coverage(kind);
    const wasBehind = then === 'STALE' || then === 'LOADING' || (then === 'NOT_READ' && now === 'READ');
    return wasBehind || failing.includes(kind) ? kind : [];
  });
}

export function explainUnread(kinds: readonly KindId[]): string {
  return `This cannot be applied now, as it was not checked against ${listed(kinds)} objects, which could not be read.`;
}
