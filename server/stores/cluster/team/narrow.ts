// The one place where the shared cache is cut down to a user's rights. Everything else only ever sees the result.

import type { KindId, KubeObject } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import type { Coverage, CoverageMap } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { SyncStatus } from '../../store.ts';
import { coverageOf, type SyncState } from '../sync-state.ts';
import { mayList, type Rights } from './rights.ts';
import type { Share } from './shares.ts';

/** A whole kind that is shared counts as a right to list it there. */
export function withShares(rights: Rights, shares: readonly Share[]): Rights {
  const widened = new Map(rights);
  for (const { kind, namespace } of shares.filter(({ name }) => name === undefined)) {
    const held = widened.get(kind) ?? [];
    widened.set(kind, held === 'all' || namespace === undefined ? 'all' : sortedUnique([...held, namespace]));
  }
  return widened;
}

export function narrowObjects(whole: Snapshot, rights: Rights, shares: readonly Share[]): Snapshot {
  return whole.narrowedTo((kind) => rights.get(kind) ?? []).edit(sharedByName(whole, rights, shares));
}

/** A kind that is not watched keeps its coverage: no rights were asked for it, and it has no objects to hide. */
export function narrowCoverageMap(whole: CoverageMap, watched: readonly KindId[], rights: Rights): CoverageMap {
  const kinds = new Set(watched);
  return (kind, namespace) =>
    narrowCoverage(whole(kind, namespace), !kinds.has(kind) || mayList(rights, kind, namespace));
}

/**
 * The state of the watches that decide this user's coverage. Other watches are left out: they start and stop with
 * objects that the user may not see, and an update would give those away.
 */
export function visibleSync(sync: SyncState, rights: Rights): unknown {
  const whole = coverageOf(sync);
  const visible = sync.feeds.flatMap(({ kind, namespace }) => {
    const coverage = narrowCoverage(whole(kind, namespace), true);
    const isVisible = namespace
      ? mayList(rights, kind, namespace) && coverage !== narrowCoverage(whole(kind, undefined), true)
      : rights.has(kind);
    return isVisible ? [[kind, namespace, coverage]] : [];
  });
  return [sync.served?.digest, Boolean(sync.outage), visible];
}

/** Equal lists mean equal views: a Snapshot keeps the very same list for a kind or namespace that has not changed. */
export function visibleParts(whole: Snapshot, rights: Rights, shares: readonly Share[]): unknown[] {
  const lists = [...rights].flatMap(([kind, where]) =>
    where === 'all' ? [whole.list(kind)] : where.map((namespace) => whole.list(kind, namespace)),
  );
  return [...lists, ...sharedByName(whole, rights, shares)];
}

/** The API server's error messages are left out, as they may name anything in the cluster. */
export function narrowStatus({ phase, staleSince, kinds, failing }: SyncStatus, rights: Rights): SyncStatus {
  const isTroubled = phase === 'STALE' || phase === 'FAILED';
  return {
    phase,
    message: isTroubled ? "Some or all of the cluster cannot be read. The server's log has the cause." : undefined,
    staleSince,
    kinds: kinds.map(({ kind, coverage }) => ({
      kind,
      coverage: narrowCoverage(coverage, mayList(rights, kind, undefined)),
    })),
    failing: failing?.filter((kind) => rights.has(kind)),
    passedOver: [],
  };
}

function narrowCoverage(coverage: Coverage, isAllowed: boolean): Coverage {
  // The API server itself tells every user which kinds it serves.
  if (!isAllowed) return coverage === 'NOT_INSTALLED' ? coverage : 'FORBIDDEN';
  // What the server's own account may not list is no fault of this user's credentials.
  return coverage === 'FORBIDDEN' ? 'NOT_READ' : coverage;
}

function sharedByName(whole: Snapshot, rights: Rights, shares: readonly Share[]): KubeObject[] {
  return shares.flatMap(({ kind, namespace, name }) =>
    name === undefined || mayList(rights, kind, namespace) ? [] : (whole.get(kind, namespace, name) ?? []),
  );
}
