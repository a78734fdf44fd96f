import { uniqueBy } from '../../../common/collections.ts';
import { describeObject, type KubeObject, kindIdOf, refOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { UNFOLLOWED_KINDS } from './addressable.ts';
import { authorizationObstacleOf } from './authorization.ts';
import { type Destination, describeDestination, destinationKey } from './destination.ts';
import type { CloudEvent } from './filters/event.ts';
import { filtersOf } from './filters/filter.ts';
import { type Match, matchFilters } from './filters/match.ts';
import { isSubscribable } from './inventory.ts';
import { networkObstacleOf } from './network.ts';
import { type EventSubscription, sinkOf, subscriptionsTo } from './subscriptions.ts';

/** What one Trigger or Subscription does with the event. */
export interface Step extends Match {
  readonly subscription: EventSubscription;
  /** It sends the event back to a Broker or channel that the event came through. */
  readonly loops: boolean;
}

export interface Hop {
  readonly subscribable: KubeObject;
  readonly steps: readonly Step[];
}

/** An end of the event's way: a destination that is no Broker or channel. */
export interface Arrival {
  readonly destination: Destination;
  /** Why it may not get there. Empty if it does. */
  readonly gaps: readonly Gap[];
}

export interface EventTrace {
  readonly event: CloudEvent;
  /** Each Broker and channel once, in the order in which the event reaches them. */
  readonly hops: readonly Hop[];
  readonly arrivals: readonly Arrival[];
  /** Where the event is lost, loops, or leaves what we can see. */
  readonly notes: readonly string[];
  /** It may go on beyond what could be read, or what is modelled. */
  readonly isCutShort: boolean;
  readonly summary: string;
}

/** Replies are new events, of which nothing is known, so they are not followed. */
export function traceFrom(snapshot: Snapshot, start: KubeObject, event: CloudEvent): EventTrace {
  const walk = new Walk(snapshot, event);
  if (isSubscribable(snapshot, start)) walk.enter({ subscribable: start, gaps: [], cameThrough: undefined });
  else walk.leaveSource(start);
  return walk.finish();
}

interface Visit {
  readonly subscribable: KubeObject;
  readonly gaps: readonly Gap[];
  readonly cameThrough: Visit | undefined;
}

const UNFILTERED: Match = { verdict: 'PASS', reasons: ['A channel copies every event to every Subscription.'] };

class Walk {
  readonly #snapshot: Snapshot;
  readonly #event: CloudEvent;
  readonly #certain: Visit[] = [];
  readonly #doubtful: Visit[] = [];
  readonly #hops = new Map<KubeObject, Hop>();
  readonly #arrivals = new Map<string, Arrival>();
  readonly #notes = new Set<string>();
  #isCutShort = false;

  constructor(snapshot: Snapshot, event: CloudEvent) {
    this.#snapshot = snapshot;
    this.#event = event;
  }

  enter(visit: Visit): void {
    (visit.gaps.length === 0 ? this.#certain : this.#doubtful).push(visit);
  }

  leaveSource(source: KubeObject): void {
    const own = kindIdOf(source) === Kind.ApiServerSource ? matchFilters(filtersOf(source), this.#event) : UNFILTERED;
    if (own.verdict === 'FAIL') this.#notes.add(`The source’s own filters hold it back. ${own.reasons.join(' ')}`);
    else this.#send(sinkOf(this.#snapshot, source), gapsOf(own, source), undefined);
  }

  finish(): EventTrace {
    // Certain paths go first, so that a Broker or channel carries gaps only if no certain path leads to it.
    for (const queue of [this.#certain, this.#doubtful]) {
      for (const visit of queue) if (!this.#hops.has(visit.subscribable)) this.#fanOut(visit);
    }
    const arrivals = [...this.#arrivals.values()];
    return {
      event: this.#event,
      hops: [...this.#hops.values()],
      arrivals,
      notes: [...this.#notes],
      isCutShort: this.#isCutShort,
      summary: summarise(arrivals, this.#isCutShort),
    };
  }

  #fanOut(visit: Visit): void {
    const { subscribable } = visit;
    const steps = subscriptionsTo(this.#snapshot, subscribable).map((subscription): Step => {
      const match = subscription.filters ? matchFilters(subscription.filters, this.#event) : UNFILTERED;
      if (match.verdict === 'FAIL') return { subscription, ...match, loops: false };
      const loops = subscription.subscriber.state === 'RESOLVED' && hasPassed(visit, subscription.subscriber.object);
      if (loops) {
        const back = describeDestination(subscription.subscriber);
        this.#notes.add(
          `${describeObject(subscription.object)} sends it back to ${back}, where it has been: that is a loop.`,
        );
      } else this.#send(subscription.subscriber, [...visit.gaps, ...gapsOf(match, subscription.object)], visit);
      return { subscription, ...match, loops };
    });
    this.#hops.set(subscribable, { subscribable, steps });

    const kind = kindIdOf(subscribable) === Kind.Broker ? Kind.Trigger : Kind.Subscription;
    const coverage = this.#snapshot.coverage(kind, subscribable.metadata.namespace);
    if (isComplete(coverage)) return;
    this.#isCutShort = true;
    this.#notes.add(`It may go further: ${explainCoverage(coverage, kind, subscribable.metadata.namespace)}.`);
  }

  #send(destination: Destination, earlierGaps: readonly Gap[], cameThrough: Visit | undefined): void {
    const { state, object, field, problem } = destination;
    const route = `${describeObject(field.object)} sends it to ${describeDestination(destination)}`;
    const source = cameThrough ? undefined : field.object;
    const obstacles = [networkObstacleOf, authorizationObstacleOf].flatMap(
      (ask) => ask(this.#snapshot, destination, source) ?? [],
    );
    const obstacle = obstacles.find(({ verdict }) => verdict === 'DENIED') ?? obstacles[0];
    const doubtful: Gap[] = obstacle?.message ? [{ cause: 'NOT_MODELLED', reason: obstacle.message }] : [];
    if (state !== 'RESOLVED' && state !== 'UNKNOWN') {
      this.#notes.add(`${route}, where it cannot arrive: ${problem}.`);
    } else if (obstacle?.verdict === 'DENIED') {
      this.#notes.add(`${route}, where it cannot arrive. ${obstacle.message}`);
    } else if (object && isSubscribable(this.#snapshot, object)) {
      this.enter({ subscribable: object, gaps: [...earlierGaps, ...doubtful], cameThrough });
    } else {
      const unread: Gap = {
        cause: 'NOT_READ',
        reason: `${route}, but ${problem}.`,
        object: refOf(field.object),
        path: field.path,
      };
      const gaps = [...earlierGaps, ...(state === 'UNKNOWN' ? [unread] : doubtful)];
      if (object && UNFOLLOWED_KINDS.includes(kindIdOf(object))) {
        this.#isCutShort = true;
        this.#notes.add(`${describeObject(object)} passes it on, and that is not followed.`);
      }
      const key = destinationKey(destination);
      const other = this.#arrivals.get(key)?.gaps;
      // One certain path makes the arrival certain. Otherwise it has the gaps of all its paths.
      const merged = other?.length === 0 || gaps.length === 0 ? [] : uniqueBy([...(other ?? []), ...gaps], describeGap);
      this.#arrivals.set(key, { destination, gaps: merged });
    }
  }
}

function hasPassed(visit: Visit, subscribable: KubeObject | undefined): boolean {
  for (let each: Visit | undefined = visit; each; each = each.cameThrough)
    if (each.subscribable === subscribable) return true;
  return false;
}

function gapsOf({ verdict, reasons }: Match, filtering: KubeObject): Gap[] {
  return verdict === 'UNKNOWN'
    ? reasons.map((reason) => ({ cause: 'NOT_MODELLED', reason, object: refOf(filtering) }))
    : [];
}

function summarise(arrivals: readonly Arrival[], isCutShort: boolean): string {
  const named = (certain: boolean): string =>
    listed(
      arrivals
        .filter(({ gaps }) => (gaps.length === 0) === certain)
        .map(({ destination }) => describeDestination(destination)),
    );
  const [certain, doubtful] = [named(true), named(false)];
  if (certain) return `It reaches ${certain}${doubtful ? `, and may reach ${doubtful}` : ''}.`;
  if (doubtful) return `It may reach ${doubtful}.`;
  return isCutShort ? 'It is not known whom it reaches.' : 'It reaches no subscriber.';
}
