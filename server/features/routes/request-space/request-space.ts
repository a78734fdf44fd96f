import { groupBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { authorityOf, hostIn, type TraceRequest } from '../request.ts';
import { holdsFor, isTrivial } from '../table/conditions.ts';
import type { Condition, Match } from '../table/types.ts';
import { type Demand, keyOfCondition, keyOfPart, type Place, usualValue, valueMeeting } from './dimensions.ts';
import type { Sought } from './values.ts';

export type { Place } from './dimensions.ts';

/** The requests that meet all of some conditions. */
export type RequestSet = Pick<Match, 'conditions'>;

export type Search =
  | { readonly state: 'found'; readonly request: TraceRequest }
  /** Proven: there is no such request. */
  | { readonly state: 'none' }
  | { readonly state: 'undecided' };

/** All that is demanded of one part of a request so far, and the plainest value that meets it. */
interface Choice {
  readonly demands: readonly Demand[];
  readonly value: string | undefined;
}

/** A request in the making, by `keyOfPart`. A part that is not listed has its usual value. */
type Candidate = ReadonlyMap<string, Choice>;

/** A way for a candidate to leave a set: by failing this condition. */
interface Exit {
  readonly condition: Condition;
  readonly choice: Sought<Choice>;
}

/**
 * All requests to one place. Shadowing, ambiguity and the comparison of two tables all come down to its one question:
 * is there a request in these sets, and in none of those?
 *
 * It takes the plainest request of the first sets, and changes it only for a set that it turns out to be in. So a
 * pattern that the request never meets costs one match, where cutting a header into the classes that all its patterns
 * tell apart would double the work with each.
 */
export class RequestSpace {
  readonly #place: Place;
  readonly #budget: Budget;

  constructor(place: Place, budget: Budget) {
    this.#place = place;
    this.#budget = budget;
  }

  /** False only if they are proven to share no request. */
  mayOverlap(a: RequestSet, b: RequestSet): boolean {
    return this.#plainestIn([a, b]).state !== 'none';
  }

  /** The plainest request that is in all of `within` and in none of `outside`. */
  find(within: readonly RequestSet[], outside: readonly RequestSet[] = []): Search {
    const start = this.#plainestIn(within);
    const sought = start.state === 'found' ? this.#escapeClearly(start.value, outside) : start;
    if (sought.state === 'found') return { state: 'found', request: this.#requestOf(sought.value) };
    return { state: sought.state === 'none' || outside.some((set) => isImplied(set, within)) ? 'none' : 'undecided' };
  }

  #plainestIn(sets: readonly RequestSet[]): Sought<Candidate> {
    if (!this.#budget.spend()) return { state: 'undecided' };
    const conditions = sets.flatMap((set) => set.conditions);
    const candidate = new Map<string, Choice>();
    let isDecided = true;
    for (const [key, ofPart] of groupBy(conditions, keyOfPart)) {
      const choice = this.#choose(ofPart.map((condition) => ({ condition, toHold: true })));
      if (choice.state === 'none') return choice;
      if (choice.state === 'found') candidate.set(key, choice.value);
      else isDecided = false;
    }
    return isDecided ? { state: 'found', value: candidate } : { state: 'undecided' };
  }

  /** An example that no rule "may" take is one that the tracer can confirm. */
  #escapeClearly(start: Candidate, outside: readonly RequestSet[]): Sought<Candidate> {
    const isOpen = outside.some(({ conditions }) => conditions.some(({ part }) => part === 'unknown'));
    const clear = isOpen ? this.#escape(start, outside.map(withoutUnknown)) : undefined;
    return clear?.state === 'found' ? clear : this.#escape(start, outside);
  }

  /** A request that meets the demands of `start`, and is in none of the sets. As in a SAT solver, forced choices come first. */
  #escape(start: Candidate, sets: readonly RequestSet[]): Sought<Candidate> {
    if (!this.#budget.spend(sets.length)) return { state: 'undecided' };
    let fewest: Exit[] | undefined;
    for (const set of sets) {
      if (!set.conditions.every((it) => holdsFor(it, this.#valueIn(start, it)))) continue;
      const exits = this.#exitsFrom(start, set);
      if (exits.length === 0) return { state: 'none' };
      if (!fewest || exits.length < fewest.length) fewest = exits;
    }
    if (!fewest) return { state: 'found', value: start };

    const candidate = new Map(start);
    let state: 'none' | 'undecided' = 'none';
    // Changing a header makes a plainer example than changing the path.
    for (const { condition, choice } of fewest.reverse()) {
      const key = keyOfPart(condition);
      const sought = choice.state === 'found' ? this.#escape(new Map(candidate).set(key, choice.value), sets) : choice;
      if (sought.state === 'found') return sought;
      if (sought.state === 'undecided') state = 'undecided';
      // The requests that fail it have been tried.
      const demands = [...(candidate.get(key)?.demands ?? []), { condition, toHold: true }];
      candidate.set(key, { demands, value: this.#valueIn(start, condition) });
    }
    return { state };
  }

  #exitsFrom(candidate: Candidate, { conditions }: RequestSet): Exit[] {
    return conditions.flatMap((condition) => {
      const demands = candidate.get(keyOfPart(condition))?.demands ?? [];
      const isDemanded = demands.some((it) => keyOfCondition(it.condition) === keyOfCondition(condition));
      if (isDemanded || isTrivial(condition)) return [];
      const choice = this.#choose([...demands, { condition, toHold: false }]);
      return choice.state === 'none' ? [] : { condition, choice };
    });
  }

  #choose(demands: readonly Demand[]): Sought<Choice> {
    const sought = valueMeeting(demands, this.#place, this.#budget);
    return sought.state === 'found' ? { state: 'found', value: { demands, value: sought.value } } : sought;
  }

  #valueIn(candidate: Candidate, condition: Condition): string | undefined {
    const choice = candidate.get(keyOfPart(condition));
    return choice ? choice.value : usualValue(condition.part, this.#place);
  }

  #requestOf(candidate: Candidate): TraceRequest {
    const sent = [...candidate.values()].flatMap(({ demands, value }) => {
      const { part, name } = (demands[0] as Demand).condition;
      return value === undefined ? [] : { part, name, value };
    });
    return requestWith(this.#place, sent);
  }
}

type SentPart = Pick<Condition, 'part' | 'name'> & { readonly value: string };

/** The plainest request to a place that has these parts. */
export function requestWith({ scheme, host, port }: Place, sent: readonly SentPart[]): TraceRequest {
  const of = (part: Condition['part']): SentPart[] => sent.filter((it) => it.part === part);
  const authority = of('authority')[0]?.value ?? authorityOf(scheme, host, port);
  const address = authority.includes(':') ? authority : authorityOf(scheme, hostIn(authority), port);
  const query = of('query').map(({ name, value }) => `${name}=${value}`);
  const headers = [
    ...(address === authority ? [] : [['host', authority]]),
    ...of('header').map(({ name, value }) => [name, value]),
  ];
  const method = of('method')[0]?.value ?? 'GET';
  return {
    url: `${scheme}://${address}${of('path')[0]?.value ?? '/'}${query.length > 0 ? `?${query.join('&')}` : ''}`,
    ...(method !== 'GET' && { method }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
  };
}

/** A quick test that one set holds the others' requests: each of its conditions is among theirs. */
function isImplied({ conditions }: RequestSet, others: readonly RequestSet[]): boolean {
  const given = new Set(others.flatMap((set) => set.conditions.map(keyOfCondition)));
  return conditions.every((condition) => isTrivial(condition) || given.has(keyOfCondition(condition)));
}

function withoutUnknown({ conditions }: RequestSet): RequestSet {
  return { conditions: conditions.filter(({ part }) => part !== 'unknown') };
}
