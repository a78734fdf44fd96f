/** In the order in which examples should use them. The space is last, as no value may end with it. */
export const ALPHABET = [
  ...`xabcdefghijklmnopqrstuvwyz0123456789/-._~XABCDEFGHIJKLMNOPQRSTUVWYZ!"#$%&'()*+,:;<=>?@[\\]^\`{|}é `,
];
export const EVERY_CHARACTER = ALPHABET.join('');

/** The state of a machine that accepts whatever follows. */
export const ACCEPTED = -1;

/** Reads a value one character at a time. States are numbers, so that several machines can run side by side. */
export interface Machine {
  /** From the start, 0. Undefined once no longer value can be accepted. */
  step(state: number, character: string): number | undefined;
  accepts(state: number): boolean;
  /** Groups of the alphabet's characters. Two that are in the same groups lead to the same state; one in none leads nowhere. */
  groupsAt(state: number): readonly string[];
  /** One character of each kind that it tells apart, beyond the alphabet. */
  readonly foreign: readonly string[];
}
