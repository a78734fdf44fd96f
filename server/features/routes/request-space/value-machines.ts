import { compileRegex } from '../regex.ts';
import type { ValueTest } from '../table/types.ts';
import { ACCEPTED, ALPHABET, EVERY_CHARACTER, type Machine } from './machine.ts';
import { regexMachine } from './regex-machine.ts';

const MAX_START_LENGTH = 200;
const IN_ALPHABET = new Set(ALPHABET);

/** Undefined for a test that does not look at the value: `present`, and a pattern that is not valid. */
export function machineFor(test: ValueTest): Machine | undefined {
  if (test.type === 'present') return undefined;
  if (test.type !== 'regex') return literalMachine(test);
  const compiled = compileRegex(test.value);
  return 'regex' in compiled ? regexMachine(compiled.regex) : undefined;
}

/** What every value that passes starts with, in lower case. It ends before any character beyond ASCII. */
export function startOf(test: ValueTest): string {
  if (test.type === 'present') return '';
  const start = test.type === 'regex' ? onlyWayThrough(machineFor(test)) : test.value;
  return start.replace(/[^ -~].*/s, '').toLowerCase();
}

function onlyWayThrough(machine: Machine | undefined): string {
  let start = '';
  if (!machine || machine.foreign.length > 0) return start;
  for (let state: number | undefined = 0; state !== undefined && start.length < MAX_START_LENGTH; ) {
    const [group = '', another]: readonly string[] = machine.accepts(state) ? [] : machine.groupsAt(state);
    const [character]: string = group;
    if (!character || another !== undefined || new Set(group.toLowerCase()).size > 1) break;
    start += character;
    state = machine.step(state, character);
  }
  return start;
}

/** The state is how much of the literal has been read. */
function literalMachine(test: Exclude<ValueTest, { type: 'regex' | 'present' }>): Machine {
  const anyCase = test.type !== 'segments' && test.ignoreCase;
  const expected = [...test.value].map((it) => (anyCase ? [it.toLowerCase(), it.toUpperCase()] : [it]));
  const afterwards = { exact: [], segments: ['/'], prefix: [EVERY_CHARACTER] }[test.type];
  return {
    step(state, character): number | undefined {
      if (state === ACCEPTED) return state;
      if (state < expected.length) return expected[state]?.includes(character) ? state + 1 : undefined;
      return test.type === 'prefix' || (test.type === 'segments' && character === '/') ? ACCEPTED : undefined;
    },
    accepts: (state) => state === ACCEPTED || state === expected.length,
    groupsAt: (state) => (state === ACCEPTED ? [EVERY_CHARACTER] : (expected[state] ?? afterwards)),
    foreign: expected.flat().filter((character) => !IN_ALPHABET.has(character)),
  };
}
