import type { Budget } from '../../../model/budget.ts';
import { compileRegex } from '../regex.ts';
import type { ValueTest } from '../table/types.ts';
import { type Machine, regexMachine } from './regex-machine.ts';

/** The values that one part of a request can have. */
export interface Grammar {
  readonly start: string;
  readonly allows: (character: string) => boolean;
}

export interface TellingValues {
  /** Shortest first, and never empty. */
  readonly values: readonly string[];
  /** False if the search was cut short, so that some combination of results may have no value here. */
  readonly complete: boolean;
}

/** A test that sees the value after a rewrite has put `start` in the place of the grammar's. */
export type LaterTest = ValueTest & { readonly start?: string | undefined };

type Live = readonly (readonly [machine: number, state: number])[];

const MAX_STATES = 20_000;
const ACCEPTED = -1;
/** In the order in which examples should use them. */
const ALPHABET = [
  ...`xabcdefghijklmnopqrstuvwyz0123456789/-._~XABCDEFGHIJKLMNOPQRSTUVWYZ!"#$%&'()*+,:;<=>?@[\\]^\`{|} é`,
];

/** One value for every way in which the tests can pass and fail together, found by running them all side by side. */
export function tellingValues(tests: readonly LaterTest[], grammar: Grammar, budget: Budget): TellingValues {
  const started = tests.flatMap((test) => {
    const machine = machineFor(test);
    return machine ? { machine, start: test.start ?? grammar.start } : [];
  });
  const machines = started.map(({ machine }) => machine);
  const alphabet = [...new Set([...ALPHABET, ...machines.flatMap(({ foreign }) => foreign)])].filter(grammar.allows);
  const machineAt = (index: number): Machine => machines[index] as Machine;

  function advance(live: Live, character: string): Live {
    budget.spend(live.length + 1);
    const next: [number, number][] = [];
    for (const [index, state] of live) {
      const after = machineAt(index).step(state, character);
      if (after !== undefined) next.push([index, after]);
    }
    return next;
  }

  function worthTrying(live: Live): readonly string[] {
    const singled = live.map(([index, state]) => machineAt(index).singlesOut(state));
    if (singled.includes(undefined)) return alphabet;
    const wanted = new Set(singled.flatMap((characters) => characters ?? []));
    const other = alphabet.find((character) => !wanted.has(character));
    return [...(other ? [other] : []), ...[...wanted].filter(grammar.allows)];
  }

  const start = started.flatMap((it, index) => [...it.start].reduce<Live>(advance, [[index, 0]]));
  const queue: { value: string; live: Live }[] = [{ value: grammar.start, live: start }];
  const seen = new Set<string>();
  const byResult = new Map<string, string>();
  for (const { value, live } of queue) {
    const result = live.flatMap(([index, state]) => (machineAt(index).accepts(state) ? [index] : [])).join();
    // A proxy trims the spaces around a value.
    if (value !== '' && !value.endsWith(' ') && !byResult.has(result)) byResult.set(result, value);
    if (queue.length > MAX_STATES || budget.exhausted) return { values: [...byResult.values()], complete: false };
    for (const character of worthTrying(live)) {
      if (value === '' && character === ' ') continue;
      const next = advance(live, character);
      const key = `${character === ' '} ${next}`;
      if (!seen.has(key)) queue.push({ value: value + character, live: next });
      seen.add(key);
    }
  }
  return { values: [...byResult.values()], complete: true };
}

function machineFor(test: ValueTest): Machine | undefined {
  if (test.type === 'present') return undefined;
  if (test.type !== 'regex') return literalMachine(test);
  const compiled = compileRegex(test.value);
  return 'regex' in compiled ? regexMachine(compiled.regex) : undefined;
}

/** The state is how much of the literal has been read. */
function literalMachine(test: Exclude<ValueTest, { type: 'regex' | 'present' }>): Machine {
  const anyCase = test.type !== 'segments' && test.ignoreCase;
  const expected = [...test.value].map((it) => (anyCase ? [it.toLowerCase(), it.toUpperCase()] : [it]));
  return {
    step(state, character): number | undefined {
      if (state === ACCEPTED) return state;
      if (state < expected.length) return expected[state]?.includes(character) ? state + 1 : undefined;
      return test.type === 'prefix' || (test.type === 'segments' && character === '/') ? ACCEPTED : undefined;
    },
    accepts: (state) => state === ACCEPTED || state === expected.length,
    singlesOut: (state) => expected[state] ?? (test.type === 'segments' && state !== ACCEPTED ? ['/'] : []),
    foreign: expected.flat(),
  };
}
