import { RE2JS } from 're2js';
import { uniqueBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { authorityOf, type Scheme } from '../request.ts';
import { holdsFor, passes } from '../table/conditions.ts';
import type { Condition, ValueTest } from '../table/types.ts';
import { type Grammar, type LaterTest, type TellingValues, tellingValues } from './values.ts';

/** Where the requests of a space are sent. */
export interface Place {
  readonly scheme: Scheme;
  readonly port: number;
  readonly host: string;
  /** Set where `host` only stands for all the names under this wildcard. */
  readonly wildcard?: string | undefined;
}

/** One part of a request, such as one header, cut into cells whose values no condition can tell apart. */
export interface Dimension {
  readonly part: Condition['part'];
  readonly name: string;
  /** A value of each cell, the plainest first; undefined for "not sent". */
  readonly cells: readonly (string | undefined)[];
  /** The cells in which each condition holds, as bits, by `keyOfCondition`. */
  readonly cellsMeeting: ReadonlyMap<string, bigint>;
  readonly complete: boolean;
}

interface Candidates {
  readonly values: readonly (string | undefined)[];
  readonly complete: boolean;
}

const allowing = (pattern: RegExp, start = ''): Grammar => ({ start, allows: (character) => pattern.test(character) });

const PATH = allowing(/[^\s\p{C}?#]/u, '/');
const HEADER = allowing(/[^\p{C}\s]| /u);
const QUERY = allowing(/[^\s\p{C}&#]/u);
const METHOD = allowing(/[A-Z-]/);
const AUTHORITY = allowing(/[a-z\d.:-]/);
const USUAL_METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'HEAD', 'OPTIONS'];

/** `conditions` are all of one part and name. */
export function dimensionOf(conditions: readonly Condition[], place: Place, budget: Budget): Dimension {
  const { part, name } = conditions[0] as Condition;
  const tests = uniqueBy(
    conditions.map(({ test }) => test),
    (test) => JSON.stringify(test),
  );
  const { values, complete } = candidates(part, tests, place, budget);
  budget.spend((values.length * conditions.length) >> 3);
  const keyed = conditions.map((condition, index) => ({ condition, index, key: keyOfCondition(condition) }));
  const cells = uniqueBy(
    values.map((value) => ({ value, met: keyed.filter(({ condition }) => holdsFor(condition, value)) })),
    ({ met }) => met.map(({ index }) => index).join(),
  );
  const cellsMeeting = new Map(keyed.map(({ key }) => [key, 0n]));
  for (const [cell, { met }] of cells.entries()) {
    for (const { key } of met) cellsMeeting.set(key, (cellsMeeting.get(key) ?? 0n) | (1n << BigInt(cell)));
  }
  return { part, name, cells: cells.map(({ value }) => value), cellsMeeting, complete };
}

export function tellingPaths(start: string, tests: readonly LaterTest[], budget: Budget): TellingValues {
  return tellingValues(tests, { ...PATH, start }, budget);
}

export function keyOfCondition({ part, name, test, negated = false }: Condition): string {
  return JSON.stringify([part, name, test, negated]);
}

function candidates(part: Condition['part'], tests: readonly ValueTest[], place: Place, budget: Budget): Candidates {
  const around = (
    first: readonly (string | undefined)[],
    grammar: Grammar,
    last: readonly string[] = [],
  ): Candidates => {
    const { values, complete } = tellingValues(tests, grammar, budget);
    return { values: [...first, ...values, ...last], complete };
  };
  switch (part) {
    case 'path':
      return around([], PATH);
    case 'header':
    case 'query':
      return around([undefined], part === 'header' ? HEADER : QUERY, ['']);
    case 'method':
      return around(USUAL_METHODS, METHOD);
    case 'authority':
      return authorities(tests, place, budget);
    case 'scheme':
      return { values: [place.scheme], complete: true };
    case 'unknown':
      return { values: [undefined, 'true'], complete: true };
  }
}

function authorities(tests: readonly ValueTest[], { scheme, host, port, wildcard }: Place, budget: Budget): Candidates {
  const plain = [authorityOf(scheme, host, port), host, `${host}:${port}`];
  if (!wildcard) return { values: plain, complete: true };
  const name = String.raw`[a-z\d-]+(\.[a-z\d-]+)*${RE2JS.quote(wildcard.slice(1))}(:${port})?`;
  const underWildcard = { type: 'regex', value: name } as const;
  const { values, complete } = tellingValues([...tests, underWildcard], AUTHORITY, budget);
  return { values: [...plain, ...values.filter((value) => passes(underWildcard, value))], complete };
}
