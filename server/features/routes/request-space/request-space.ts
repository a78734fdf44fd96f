import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { authorityOf, hostIn, type TraceRequest } from '../request.ts';
import { isTrivial } from '../table/conditions.ts';
import type { Condition, Match } from '../table/types.ts';
import { type Dimension, dimensionOf, keyOfCondition, type Place } from './dimensions.ts';

export type { Place } from './dimensions.ts';

/** The requests that meet all of some conditions. */
export type RequestSet = Pick<Match, 'conditions'>;

export type Search =
  | { readonly state: 'found'; readonly request: TraceRequest }
  /** Proven: there is no such request. */
  | { readonly state: 'none' }
  | { readonly state: 'undecided' };

/** For each dimension that it constrains, the cells that it allows, as bits. */
type Box = ReadonlyMap<Dimension, bigint>;

const ANY = -1n;

/**
 * All requests to one place, cut as finely as some matches can tell them apart. Shadowing, ambiguity and the
 * comparison of two tables all come down to its one question: is there a request in these sets, and in none of those?
 */
export class RequestSpace {
  readonly #place: Place;
  readonly #budget: Budget;
  readonly #dimensions: ReadonlyMap<string, Dimension>;
  readonly #complete: boolean;
  readonly #boxes = new Map<RequestSet, Box>();

  /** Later questions may use any combination of the conditions of `sets`, and no others. */
  constructor(sets: readonly RequestSet[], place: Place, budget: Budget) {
    const conditions = uniqueBy(
      sets.flatMap((set) => set.conditions),
      keyOfCondition,
    );
    this.#place = place;
    this.#budget = budget;
    this.#dimensions = new Map(
      [...groupBy(conditions, subjectOf)].map(([subject, group]) => [subject, dimensionOf(group, place, budget)]),
    );
    this.#complete = [...this.#dimensions.values()].every(({ complete }) => complete);
  }

  /** False only if they are proven to share no request. */
  mayOverlap(a: RequestSet, b: RequestSet): boolean {
    this.#budget.spend();
    return !this.#complete || overlap(this.#boxOf(a), this.#boxOf(b));
  }

  /** The plainest request that is in all of `within` and in none of `outside`. */
  find(within: readonly RequestSet[], outside: readonly RequestSet[] = []): Search {
    const box = within.map((set) => this.#boxOf(set)).reduce(intersect, new Map());
    const excluded = outside.map((set) => this.#boxOf(set));
    // An example that no rule "may" take is one that the tracer can confirm.
    const isOpen = excluded.some(hasUnknown);
    const clear = isOpen && !isEmpty(box) ? this.#escape(box, excluded.map(withoutUnknown)) : undefined;
    const found = clear ?? (isEmpty(box) ? undefined : this.#escape(box, excluded));
    if (found) return this.#exampleOf(found);
    const isProven = (this.#complete && !this.#budget.exhausted) || outside.some((set) => isImplied(set, within));
    return { state: isProven ? 'none' : 'undecided' };
  }

  /** A part of `box` that meets none of `excluded`. As in a SAT solver: make the forced choices, then try the rest. */
  #escape(start: Box, all: readonly Box[]): Box | undefined {
    const box = new Map(start);
    let excluded = all;
    for (let isSettled = false; !isSettled; ) {
      if (!this.#budget.spend(excluded.length + 1)) return undefined;
      isSettled = true;
      const open: Box[] = [];
      for (const other of excluded) {
        if (!overlap(box, other)) continue;
        const [exit, another] = exitsFrom(box, other);
        if (!exit) return undefined;
        if (another) open.push(other);
        else {
          box.set(exit, cellsOf(box, exit) & ~cellsOf(other, exit));
          isSettled = false;
        }
      }
      excluded = open;
    }
    const [first, ...rest] = excluded;
    if (!first) return box;
    // Leaving a header out makes a plainer example than changing the path.
    for (const exit of exitsFrom(box, first).reverse()) {
      const found = this.#escape(new Map(box).set(exit, cellsOf(box, exit) & ~cellsOf(first, exit)), rest);
      if (found) return found;
      box.set(exit, cellsOf(box, exit) & cellsOf(first, exit));
    }
    return undefined;
  }

  #boxOf(set: RequestSet): Box {
    const known = this.#boxes.get(set);
    if (known) return known;
    const box = set.conditions.map((it) => this.#boxOfCondition(it)).reduce(intersect, new Map());
    this.#boxes.set(set, box);
    return box;
  }

  #boxOfCondition(condition: Condition): Box {
    const dimension = this.#dimensions.get(subjectOf(condition));
    const cells = dimension?.cellsMeeting.get(keyOfCondition(condition));
    if (!dimension || cells === undefined)
      throw new Error(`The request space was made without ${keyOfCondition(condition)}.`);
    return new Map([[dimension, cells]]);
  }

  #exampleOf(box: Box): Search {
    const sent = [...box.keys()].flatMap((dimension) => {
      const cells = cellsOf(box, dimension);
      const value = dimension.cells[(cells & -cells).toString(2).length - 1];
      return value === undefined ? [] : [{ ...dimension, value }];
    });
    return { state: 'found', request: requestWith(this.#place, sent) };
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

function subjectOf({ part, name }: Condition): string {
  return `${part} ${name}`;
}

/** A quick test that one set holds the others' requests: each of its conditions is among theirs. */
function isImplied({ conditions }: RequestSet, others: readonly RequestSet[]): boolean {
  const given = new Set(others.flatMap((set) => set.conditions.map(keyOfCondition)));
  return conditions.every((condition) => isTrivial(condition) || given.has(keyOfCondition(condition)));
}

function cellsOf(box: Box, dimension: Dimension): bigint {
  return box.get(dimension) ?? (1n << BigInt(dimension.cells.length)) - 1n;
}

function intersect(a: Box, b: Box): Box {
  const both = new Map(a);
  for (const [dimension, cells] of b) both.set(dimension, cells & (a.get(dimension) ?? ANY));
  return both;
}

function hasUnknown(box: Box): boolean {
  for (const { part } of box.keys()) if (part === 'unknown') return true;
  return false;
}

function withoutUnknown(box: Box): Box {
  return new Map([...box].filter(([{ part }]) => part !== 'unknown'));
}

function isEmpty(box: Box): boolean {
  return [...box.values()].includes(0n);
}

function overlap(a: Box, b: Box): boolean {
  for (const [dimension, cells] of b) if ((cells & (a.get(dimension) ?? ANY)) === 0n) return false;
  return true;
}

/** The dimensions in which `box` reaches beyond `other`. */
function exitsFrom(box: Box, other: Box): Dimension[] {
  return [...other.keys()].filter((dimension) => (cellsOf(box, dimension) & ~cellsOf(other, dimension)) !== 0n);
}
