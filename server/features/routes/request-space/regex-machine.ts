import type { RE2JS } from 're2js';

/** Reads a value one character at a time. States are numbers, so that several machines can run side by side. */
export interface Machine {
  /** From the start, 0. Undefined once no longer value can be accepted. */
  step(state: number, character: string): number | undefined;
  accepts(state: number): boolean;
  /** The characters that this state treats unlike the rest; undefined if that may be any. */
  singlesOut(state: number): readonly string[] | undefined;
  /** One character of each kind that it tells apart, beyond ASCII. */
  readonly foreign: readonly string[];
}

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
}

// The operations and assertion flags of RE2's compiled programs.
const Op = { alt: 1, altMatch: 2, capture: 3, assert: 4, match: 6, nop: 7, firstRune: 8 } as const;
const At = { start: 1 | 4, end: 2 | 8, boundary: 16, noBoundary: 32 } as const;

/**
 * Runs the program that re2js compiled, so that a pattern means here just what it means to the matcher. Automata
 * libraries read JavaScript's syntax, and misread or refuse anchors, flags and POSIX classes.
 */
export function regexMachine(regex: RE2JS): Machine {
  const { inst: program, start } = regex.re2().prog as { inst: readonly Instruction[]; start: number };
  const states: State[] = [{ waiting: [start], after: 'start', next: new Map() }];
  const ids = new Map<string, number>();

  /** The instructions reached without reading, given what comes next: undefined for the end. */
  function reachable({ waiting, after }: State, character: string | undefined): Instruction[] {
    const boundary = (after === 'word') === isWord(character) ? At.noBoundary : At.boundary;
    const holding = boundary | (after === 'start' ? At.start : 0) | (character === undefined ? At.end : 0);
    const seen = new Set(waiting);
    for (const index of seen) {
      const { op, out, arg } = program[index] as Instruction;
      if (op === Op.alt || op === Op.altMatch) seen.add(out).add(arg);
      else if (op === Op.capture || op === Op.nop || (op === Op.assert && (arg & ~holding) === 0)) seen.add(out);
    }
    return [...seen].map((index) => program[index] as Instruction);
  }

  function successor(state: State, character: string): number | undefined {
    const rune = character.codePointAt(0) ?? 0;
    const taken = reachable(state, character).filter((it) => it.op >= Op.firstRune && it.matchRune(rune));
    if (taken.length === 0) return undefined;
    const waiting = [...new Set(taken.map(({ out }) => out))].sort((a, b) => a - b);
    const after = hasAssertions && isWord(character) ? 'word' : 'other';
    const key = `${after} ${waiting}`;
    if (!ids.has(key)) ids.set(key, states.push({ waiting, after, next: new Map() }) - 1);
    return ids.get(key);
  }

  const hasAssertions = program.some(({ op }) => op === Op.assert);
  const edges = program.flatMap(({ runes }) => Array.from(runes).flatMap((rune) => [rune, rune + 1]));
  return {
    step(id, character): number | undefined {
      const state = states[id] as State;
      if (!state.next.has(character)) state.next.set(character, successor(state, character));
      return state.next.get(character);
    },
    accepts: (id) => reachable(states[id] as State, undefined).some(({ op }) => op === Op.match),
    singlesOut: () => undefined,
    foreign: [...new Set(edges)].filter((rune) => rune > 0xa0 && rune < 0x10ffff).map((it) => String.fromCodePoint(it)),
  };
}

function isWord(character: string | undefined): boolean {
  return character !== undefined && /\w/.test(character);
}
