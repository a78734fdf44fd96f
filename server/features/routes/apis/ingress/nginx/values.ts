// What ingress-nginx takes as the value of an annotation.
import { parseAddress, parsePrefix } from '../../../../bgp/address.ts';

export interface ValueRule {
  readonly accepts: (value: string) => boolean;
  /** Completes "it must be …". */
  readonly expected: string;
  /** All that it takes, or the usual spellings. */
  readonly choices?: readonly string[];
}

const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

export function booleanOf(value: string | undefined): boolean | undefined {
  return TRUE.test(value ?? '') || (FALSE.test(value ?? '') ? false : undefined);
}

export function itemsOf(list: string | undefined): string[] {
  return (list ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

export function matching(pattern: RegExp, expected: string): ValueRule {
  return { accepts: (value) => pattern.test(value), expected };
}

export function oneOf(...choices: string[]): ValueRule {
  return { accepts: (value) => choices.includes(value), expected: `one of ${choices.join(', ')}`, choices };
}

export function listOf({ accepts, expected }: ValueRule): ValueRule {
  return { accepts: (value) => itemsOf(value).every(accepts), expected: `a list with commas, each item ${expected}` };
}

/** Letters, digits, the punctuation of a plain URL, and these. */
export function charactersAnd(more: string): ValueRule {
  const others = `-._~/:${more}`;
  return {
    accepts: (value) => [...value].every((it) => /[a-z\d]/i.test(it) || others.includes(it)),
    expected: `made of letters, digits${more.includes(' ') ? ', spaces' : ''} and \`${others.replace(' ', '')}\``,
  };
}

export const BOOLEAN: ValueRule = {
  accepts: (value) => booleanOf(value) !== undefined,
  expected: '"true" or "false"',
  choices: ['true', 'false'],
};
export const INTEGER = matching(/^[+-]?\d+$/, 'a whole number, with no unit');
export const SIZE = matching(/^\d+[bkmg]?$/i, 'a size such as 8m: digits, then at most one of b, k, m and g');
export const ON_OR_OFF = oneOf('on', 'off');
export const NAME = charactersAnd(' ');
export const TARGET = charactersAnd('$');
export const PLAIN_URL = charactersAnd(',?&=');
export const URL_WITH_VARIABLES = charactersAnd(',?&=$');
export const PATTERN = charactersAnd('^$[](){}*+?|&=\\');
/** Unlike in other lists, an empty item is a fault. */
export const RANGES: ValueRule = {
  accepts: (value) => value.split(',').every((it) => (parsePrefix(it.trim()) ?? parseAddress(it.trim())) !== undefined),
  expected: 'one or more addresses or ranges such as 10.0.0.0/8, with a comma between two and none at the end',
};
