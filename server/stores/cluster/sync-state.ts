// From the state of each feed to what a Snapshot knows, and what the page says about it.

import { groupBy } from '../../../common/collections.ts';
import type { KindId } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { Coverage, CoverageMap } from '../../model/snapshot/coverage.ts';
import type { SyncStatus } from '../store.ts';
import type { ServedKinds } from './discovery.ts';
import type { Failure, FeedState } from './feed.ts';

export interface SyncState {
  /** Undefined until discovery has first answered. */
  readonly served: ServedKinds | undefined;
  readonly feeds: readonly {
    readonly kind: KindId;
    readonly namespace: string | undefined;
    readonly state: FeedState;
  }[];
  /** Set while the server does not answer the heartbeat. */
  readonly outage: Failure | undefined;
}

const COVERAGE: Readonly<Record<FeedState['phase'], Coverage>> = {
  loading: 'LOADING',
  live: 'READ',
  forbidden: 'FORBIDDEN',
  stale: 'STALE',
  failed: 'NOT_READ',
};

export function coverageOf({ served, feeds, outage }: SyncState): CoverageMap {
  const feedsByKind = groupBy(feeds, ({ kind }) => kind);
  return (kind, namespace) => {
    if (!served) return 'LOADING';
    if (served.lacks(kind)) return outage ? 'STALE' : 'NOT_INSTALLED';
    const ofKind = feedsByKind.get(kind) ?? [];
    const feed = ofKind.find((own) => own.namespace === namespace) ?? ofKind.find((wide) => !wide.namespace);
    return feed ? COVERAGE[feed.state.phase] : 'NOT_READ';
  };
}

/** Whether every feed has had its answer. One kind that the server cannot list does not hold up the rest. */
export function isSettled({ served, feeds, outage }: SyncState): boolean {
  const states = feeds.map(({ state }) => state);
  const isAnswered = ({ phase }: FeedState): boolean => phase === 'live' || phase === 'forbidden';
  return (
    served !== undefined &&
    !outage &&
    states.some(isAnswered) &&
    states.every((state) => isAnswered(state) || state.phase === 'stale' || isBrokenKind(state))
  );
}

export function statusOf(sync: SyncState, kindsOfInterest: readonly KindId[], hasSynced: boolean): SyncStatus {
  const coverage = coverageOf(sync);
  const common = {
    kinds: kindsOfInterest.map((kind) => ({ kind, coverage: coverage(kind, undefined) })),
    failing: sortedUnique(sync.feeds.filter(({ state }) => 'since' in state).map(({ kind }) => kind)),
    passedOver: [],
  };
  const states = sync.feeds.map(({ state }) => state);
  const failures = [...(sync.outage ? [sync.outage] : []), ...states.filter((state) => 'since' in state)];
  const message = failures[0]?.message;
  if (!hasSynced) {
    const isUnderWay = !sync.outage && states.some(({ phase }) => phase === 'loading');
    return message && !isUnderWay ? { phase: 'FAILED', message, ...common } : { phase: 'LOADING', ...common };
  }
  if (!message) return { phase: 'LIVE', ...common };
  const staleSince = new Date(Math.min(...failures.map(({ since }) => since.getTime()))).toISOString();
  return { phase: 'STALE', message, staleSince, ...common };
}

function isBrokenKind(state: FeedState): boolean {
  return state.phase === 'failed' && state.isAboutKind;
}
