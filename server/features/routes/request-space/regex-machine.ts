import type { RE2JS } from 're2js';
import { perObject } from '../../../../common/collections.ts';
import { ACCEPTED, ALPHABET, EVERY_CHARACTER, type Machine } from './machine.ts';

interface Instruction {
  readonly op: number;
  readonly out: number;
  readonly arg: number;
  readonly runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

interface State {
  /** Instructions waiting for the next character. */
  readonly waiting: readonly number[];
  readonly after: 'start' | 'word' | 'other';
  readonly next: Map<string, number | undefined>;
  accepts?: boolean;
  groups?: readonly string[];
}

// The operations and assertion flags of RE2's compiled programs.
const Op = { alt: 1, altMatch: 2, capture: 3, assert: 4, match: 6, nop: 7, firstRune: 8, firstAnyRune: 10 } as const;
const At = { start: 1 | 4, end: 2 | 8, boundary: 16, noBoundary: 32 } as const;

const WORD_CHARACTERS = ALPHABET.filter(isWord).join('');

/** A machine makes its states as they are reached, and is kept for the next search while it has few. */
const MAX_STATES_KEPT = 500;
const machines = new WeakMap<RE2JS, Machine>();

/**
 * Runs the program that re2js compiled, so that a pattern means here just what it means to the matcher. Automata
 * libraries read JavaScript's syntax, and misread or refuse anchors, flags and POSIX classes.
 */
export function regexMachine(regex: RE2JS): Machine {
  const machine = machines.get(regex) ?? newMachine(regex);
  machines.set(regex, machine);
  return machine;
}

function newMachine(regex: RE2JS): Machine {
  const { inst: program, start } = regex.re2().prog as { inst: readonly Instruction[]; start: number };
  const states: State[] = [{ waiting: [start], after: 'start', next: new Map() }];
  const ids = new Map<string, number>();
  const seesWords = program.some(({ op, arg }) => op === Op.assert && arg & (At.boundary | At.noBoundary));

  /** The instructions reached without reading, where these assertions hold. */
  function reachable(waiting: readonly number[], holding: number): Instruction[] {
    const seen = new Set(waiting);
    for (const index of seen) {
      const { op, out, arg } = program[index] as Instruction;
      if (op === Op.alt || op === Op.altMatch) seen.add(out).add(arg);
      else if (op === Op.capture || op === Op.nop || (op === Op.assert && (arg & ~holding) === 0)) seen.add(out);
    }
    return [...seen].map((index) => program[index] as Instruction);
  }

  /** As the `.*` that ends a pattern. No value has a line break. */
  const takesTheRest = (it: Instruction): boolean =>
    it.op >= Op.firstAnyRune && reachable([it.out], 0).includes(it) && reachable([it.out], At.end).some(isMatch);

  function successor(state: State, character: string): number | undefined {
    const taken = reachable(state.waiting, holdingAt(state, character)).filter((it) => reads(it, character));
    if (taken.length === 0) return undefined;
    if (taken.some(takesTheRest)) return ACCEPTED;
    const waiting = [...new Set(taken.map(({ out }) => out))].sort((a, b) => a - b);
    const after = seesWords && isWord(character) ? 'word' : 'other';
    const key = `${after} ${waiting}`;
    if (!ids.has(key)) ids.set(key, states.push({ waiting, after, next: new Map() }) - 1);
    if (states.length > MAX_STATES_KEPT) machines.delete(regex);
    return ids.get(key);
  }

  function groupsOf(state: State): string[] {
    const holding = holdingAt(state, 'x') | At.boundary | At.noBoundary;
    const reading = reachable(state.waiting, holding).filter(({ op }) => op >= Op.firstRune);
    return [...new Set([...reading.map(charactersOf), ...(seesWords ? [WORD_CHARACTERS] : [])])];
  }

  const edges = program.flatMap(({ runes }) => Array.from(runes).flatMap((rune) => [rune, rune + 1]));
  return {
    step(id, character): number | undefined {
      const state = states[id];
      if (!state) return ACCEPTED;
      if (!state.next.has(character)) state.next.set(character, successor(state, character));
      return state.next.get(character);
    },
    accepts(id): boolean {
      const state = states[id];
      if (!state) return true;
      state.accepts ??= reachable(state.waiting, holdingAt(state, undefined)).some(isMatch);
      return state.accepts;
    },
    groupsAt(id): readonly string[] {
      const state = states[id];
      if (!state) return [EVERY_CHARACTER];
      state.groups ??= groupsOf(state);
      return state.groups;
    },
    foreign: [...new Set(edges)].filter((rune) => rune > 0xa0 && rune < 0x10ffff).map((it) => String.fromCodePoint(it)),
  };
}

/** The assertions that hold, given what comes next: undefined for the end. */
function holdingAt({ after }: State, character: string | undefined): number {
  const boundary = (after === 'word') === isWord(character) ? At.noBoundary : At.boundary;
  return boundary | (after === 'start' ? At.start : 0) | (character === undefined ? At.end : 0);
}

const charactersOf = perObject((it: Instruction) => ALPHABET.filter((character) => reads(it, character)).join(''));

function reads(instruction: Instruction, character: string): boolean {
  return instruction.op >= Op.firstRune && instruction.matchRune(character.codePointAt(0) ?? 0);
}

function isMatch({ op }: Instruction): boolean {
  return op === Op.match;
}

function isWord(character: string | undefined): boolean {
  return character !== undefined && /\w/.test(character);
}
