import { RE2JS } from 're2js';
import { perObject, uniqueBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { authorityOf, type Scheme } from '../request.ts';
import { holdsFor, passes } from '../table/conditions.ts';
import type { Condition, ValueTest } from '../table/types.ts';
import {
  type Grammar,
  type LaterTest,
  plainestValue,
  type Sought,
  type TellingValues,
  tellingValues,
} from './values.ts';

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
  readonly complete: boolean;
}

/** A condition, and whether it must hold or fail. */
export interface Demand {
  readonly condition: Condition;
  readonly toHold: boolean;
}

/** The values of one part, the plainest first: some that are listed, those of a grammar, and perhaps the empty one. */
interface Domain {
  readonly first: readonly (string | undefined)[];
  readonly grammar?: Grammar;
  /** What a value of the grammar must also pass. */
  readonly shape?: ValueTest;
  readonly last?: readonly string[];
}

const PATH: Grammar = { start: '/', characters: /^[^\s\p{C}?#]*$/u };
const AUTHORITY: Grammar = { start: '', characters: /^[a-z\d.:-]*$/ };

const DOMAINS = {
  path: { first: ['/'], grammar: PATH },
  header: { first: [undefined], grammar: { start: '', characters: /^(?:[^\p{C}\s]| )*$/u }, last: [''] },
  query: { first: [undefined], grammar: { start: '', characters: /^[^\s\p{C}&#]*$/u }, last: [''] },
  method: {
    first: ['GET', 'POST', 'PUT', 'DELETE', 'PATCH', 'HEAD', 'OPTIONS'],
    grammar: { start: '', characters: /^[A-Z-]*$/ },
  },
  unknown: { first: [undefined, 'true'] },
} as const satisfies Record<string, Domain>;

/** The value that a part has in the plainest request. */
export function usualValue(part: Condition['part'], place: Place): string | undefined {
  return domainOf(part, place).first[0];
}

/** The plainest value that meets some demands, which are all on one part and name. */
export function valueMeeting(demands: readonly Demand[], place: Place, budget: Budget): Sought<string | undefined> {
  const { first, grammar, shape, last = [] } = domainOf((demands[0] as Demand).condition.part, place);
  const among = (values: Domain['first']): Sought<string | undefined> | undefined => {
    const index = values.findIndex((value) => demands.every((it) => holdsFor(it.condition, value) === it.toHold));
    return index < 0 ? undefined : { state: 'found', value: values[index] };
  };
  budget.spend(demands.length);
  const listed = among(first);
  if (listed || !grammar) return listed ?? { state: 'none' };
  const expected = demands.map(({ condition: { test, negated = false }, toHold }) => ({
    test,
    toPass: toHold !== negated,
  }));
  const sought = plainestValue(shape ? [...expected, { test: shape, toPass: true }] : expected, grammar, budget);
  return sought.state === 'found' ? sought : (among(last) ?? sought);
}

/** `conditions` are all of one part and name. */
export function dimensionOf(conditions: readonly Condition[], place: Place, budget: Budget): Dimension {
  const { part, name } = conditions[0] as Condition;
  const { first, grammar, shape, last = [] } = domainOf(part, place);
  const tests = uniqueBy([...conditions.map(({ test }) => test), ...(shape ? [shape] : [])], (it) =>
    JSON.stringify(it),
  );
  const { values, complete } = grammar ? tellingValues(tests, grammar, budget) : { values: [], complete: true };
  const all = [...first, ...values.filter((value) => !shape || passes(shape, value)), ...last];
  budget.spend((all.length * conditions.length) >> 3);
  const cells = uniqueBy(all, (value) => conditions.map((it) => Number(holdsFor(it, value))).join(''));
  return { part, name, cells, complete };
}

export function tellingPaths(start: string, tests: readonly LaterTest[], budget: Budget): TellingValues {
  return tellingValues(tests, { ...PATH, start }, budget);
}

export const keyOfCondition = perObject(({ part, name, test, negated = false }: Condition): string =>
  JSON.stringify([part, name, test, negated]),
);

export const keyOfPart = perObject(({ part, name }: Pick<Condition, 'part' | 'name'>): string => `${part} ${name}`);

function domainOf(part: Condition['part'], place: Place): Domain {
  if (part === 'scheme') return { first: [place.scheme] };
  return part === 'authority' ? authoritiesAt(place) : DOMAINS[part];
}

const authoritiesAt = perObject(({ scheme, host, port, wildcard }: Place): Domain => {
  const first = [authorityOf(scheme, host, port), host, `${host}:${port}`];
  if (!wildcard) return { first };
  const name = String.raw`[a-z\d-]+(\.[a-z\d-]+)*${RE2JS.quote(wildcard.slice(1))}(:${port})?`;
  return { first, grammar: AUTHORITY, shape: { type: 'regex', value: name } };
});
