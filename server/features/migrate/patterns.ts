// The few shapes of regex in which nearly all paths of Ingresses are written: plain text, then "all the rest".
import { groupCountOf } from '../routes/regex.ts';
import type { PathRewrite } from '../routes/table/types.ts';

/** A pattern that starts with a fixed number of characters. */
export interface SimplePattern {
  /** Those characters, with any `.` taken as a dot. */
  readonly text: string;
  readonly tail: Tail;
}

interface Tail {
  /** The number of the group that holds the rest of the path. */
  readonly group?: number;
  /** Whether a slash between the text and that group is left out of it. */
  readonly skipsSlash?: 'always' | 'if there';
  /** Nothing may follow the text. */
  readonly isEnd?: boolean;
  /** The match runs to the end of the path. */
  readonly takesAll?: boolean;
}

const TAILS = new Map<string, Tail>([
  ['', {}],
  ['/?', {}],
  ['/*', {}],
  ['(/|$)', {}],
  ['$', { isEnd: true, takesAll: true }],
  ['.*', { takesAll: true }],
  ['(.*)', { group: 1, takesAll: true }],
  ['(.+)', { group: 1, takesAll: true }],
  ['(/.*)', { group: 1, takesAll: true }],
  ['(/.*|$)', { group: 1, takesAll: true }],
  ['/?(.*)', { group: 1, skipsSlash: 'if there', takesAll: true }],
  ['(/|$)(.*)', { group: 2, skipsSlash: 'always', takesAll: true }],
  ['($|/)(.*)', { group: 2, skipsSlash: 'always', takesAll: true }],
]);

const TEXT_AND_TAIL = /^\^?((?:(?:[\w~@:,=.-]|\/|\\[./-])(?![*?+{]))*)(.*)$/;
const RUNS_TO_THE_END = /(?<!\\)(\.[*+]|\(\/?\.[*+]\)|\$)$/;

/** `pattern` has no flags. */
export function simplePattern(pattern: string): SimplePattern | undefined {
  const [, text = '', rest = ''] = TEXT_AND_TAIL.exec(pattern) ?? [];
  const tail = TAILS.get(rest) ?? TAILS.get(rest.replace(/(?<=\*\)?)\$$/, ''));
  return tail && { text: text.replaceAll('\\', ''), tail };
}

/** A pattern for the start of a value, as one for the whole of it. */
export function toTheEnd(pattern: string): string {
  return RUNS_TO_THE_END.test(pattern) ? pattern : `${pattern}.*`;
}

/** `(?i)/a` as its flag and the rest. */
export function splitFlag(pattern: string): [flag: string, rest: string] {
  return pattern.startsWith('(?i)') ? ['(?i)', pattern.slice('(?i)'.length)] : ['', pattern];
}

/** A rewrite of the whole path by groups, as one that substitutes. A group that the pattern lacks is empty. */
export function asSubstitution(pattern: string, value: string): Extract<PathRewrite, { pattern: string }> {
  const [flag, rest] = splitFlag(pattern);
  const groups = groupCountOf(pattern) ?? 0;
  return {
    type: 'regex',
    pattern: `${flag}^${toTheEnd(rest.replace(/^\^/, ''))}`,
    value: value.replace(/\$([1-9])/g, (_, digit) => (Number(digit) <= groups ? `\\${digit}` : '')),
  };
}

/** What stands before the rest of the path, if a rewrite is just that: `/new/` in `/new/$2`. */
export function headBeforeRest({ tail }: SimplePattern, value: string): string | undefined {
  const [, head, group] = /^([^$\\]*)[$\\]([1-9])$/.exec(value) ?? [];
  return tail.group === Number(group) ? head : undefined;
}
