import { LRUCache } from 'lru-cache';
import { perObject, uniqueBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { passes } from '../table/conditions.ts';
import type { ValueTest } from '../table/types.ts';
import { ACCEPTED, ALPHABET, type Machine } from './machine.ts';
import { machineFor } from './value-machines.ts';

/** The values that one part of a request can have. */
export interface Grammar {
  readonly start: string;
  /** Matches a text of only the characters that may be used. */
  readonly characters: RegExp;
}

export interface TellingValues {
  /** Shortest first, and never empty. */
  readonly values: readonly string[];
  /** False if the search was cut short, so that some combination of results may have no value here. */
  readonly complete: boolean;
}

/** A test that sees the value after a rewrite has put `start` in the place of the grammar's. */
export type LaterTest = ValueTest & { readonly start?: string | undefined };

export interface Expectation {
  readonly test: ValueTest;
  readonly toPass: boolean;
}

export type Sought<Value> =
  { readonly state: 'found'; readonly value: Value } | { readonly state: 'none' } | { readonly state: 'undecided' };

/** A machine in a search. With `toPass`, values that cannot get that result from it are not followed. */
interface Runner {
  readonly machine: Machine;
  readonly start: string;
  readonly toPass?: boolean;
}

/** The runners that may still accept, by their index. */
type Live = readonly (readonly [runner: number, state: number])[];

const MAX_STATES = 20_000;
const NONE = { state: 'none' } as const;

/** The shortest value that meets all expectations. It is never empty. */
export function plainestValue(expected: readonly Expectation[], grammar: Grammar, budget: Budget): Sought<string> {
  const meetsAll = (value: string): boolean => expected.every(({ test, toPass }) => passes(test, value) === toPass);
  budget.spend(expected.length);
  // Nothing that passes a literal is shorter than it, so most questions need no search.
  for (const { test, toPass } of expected) {
    if (!toPass || test.type === 'regex' || test.type === 'present') continue;
    const anyCase = test.type !== 'segments' && test.ignoreCase;
    const value = anyCase ? test.value.toLowerCase() : test.value;
    if (isWellFormed(value, grammar) && meetsAll(value)) return { state: 'found', value };
    if (test.type === 'exact' && !anyCase) return NONE;
  }
  const runners: Runner[] = [];
  for (const { test, toPass } of expected) {
    const machine = machineFor(test);
    if (machine) runners.push({ machine, start: grammar.start, toPass });
    else if (passes(test, '') !== toPass) return NONE;
  }
  const wanted = runners.flatMap(({ toPass }, index) => (toPass ? index : [])).join();
  let found: string | undefined;
  const isComplete = explore(runners, grammar, budget, (value, accepting) => {
    if (accepting === wanted) found = value;
    return found === undefined;
  });
  return found === undefined ? { state: isComplete ? 'none' : 'undecided' } : { state: 'found', value: found };
}

/** One value for every way in which the tests can pass and fail together. There may be exponentially many. */
export function tellingValues(tests: readonly LaterTest[], grammar: Grammar, budget: Budget): TellingValues {
  const runners = tests.flatMap((test) => {
    const machine = machineFor(test);
    return machine ? { machine, start: test.start ?? grammar.start } : [];
  });
  const byResult = new Map<string, string>();
  const complete = explore(runners, grammar, budget, (value, accepting) => {
    if (!byResult.has(accepting)) byResult.set(accepting, value);
    return true;
  });
  return { values: [...byResult.values()], complete };
}

/** A proxy trims the spaces around a value. */
function isWellFormed(value: string, { start, characters }: Grammar): boolean {
  return value !== '' && value === value.trim() && value.startsWith(start) && characters.test(value);
}

/**
 * Runs the machines side by side, and visits a value for each combination of their states, shortest first, with the
 * indexes of those that accept it. It goes on while `visit` returns true, and tells whether it came to the end.
 */
function explore(
  runners: readonly Runner[],
  grammar: Grammar,
  budget: Budget,
  visit: (value: string, accepting: string) => boolean,
): boolean {
  const runnerAt = (index: number): Runner => runners[index] as Runner;
  const foreign = [...new Set(runners.flatMap(({ machine }) => machine.foreign))].filter((it) =>
    grammar.characters.test(it),
  );

  /** Undefined once a runner can no longer give the result that is wanted of it. */
  function advance(live: Live | undefined, character: string): Live | undefined {
    if (!live) return undefined;
    budget.spend(live.length + 1);
    const next: [number, number][] = [];
    for (const [index, state] of live) {
      const { machine, toPass } = runnerAt(index);
      const after = machine.step(state, character);
      if (after === undefined ? toPass === true : after === ACCEPTED && toPass === false) return undefined;
      if (after !== undefined) next.push([index, after]);
    }
    return next;
  }

  const started = runners.map(({ start }, index) => [...start].reduce<Live | undefined>(advance, [[index, 0]]));
  if (started.includes(undefined)) return true;
  const queue = [{ value: grammar.start, live: (started as Live[]).flat() as Live }];
  const seen = new Set<string>();
  for (const { value, live } of queue) {
    const accepting = live.filter(([index, state]) => runnerAt(index).machine.accepts(state)).map(([index]) => index);
    if (value !== '' && !value.endsWith(' ') && !visit(value, accepting.join())) return false;
    if (queue.length > MAX_STATES || budget.exhausted) return false;
    const groups = new Set<string>();
    for (const [index, state] of live) for (const group of runnerAt(index).machine.groupsAt(state)) groups.add(group);
    for (const character of [...oneOfEachKind(grammar.characters)([...groups]), ...foreign]) {
      const next = value === '' && character === ' ' ? undefined : advance(live, character);
      if (!next) continue;
      const key = `${character === ' '} ${next}`;
      if (!seen.has(key)) queue.push({ value: value + character, live: next });
      seen.add(key);
    }
  }
  return true;
}

/** Characters that are in the same groups lead to the same states, so only the plainest of them is tried. */
const oneOfEachKind = perObject((characters: RegExp) => {
  const allowed = ALPHABET.filter((it) => characters.test(it));
  const known = new LRUCache<string, readonly string[]>({ max: 2000 });
  return (groups: readonly string[]): readonly string[] => {
    const key = groups.join('\n');
    const kinds = known.get(key) ?? uniqueBy(allowed, (it) => groups.map((group) => group.includes(it)).join());
    known.set(key, kinds);
    return kinds;
  };
});
