import { UserError } from '../../../../common/errors.ts';
import {
  isLabelKey,
  isLabelValue,
  type Operator,
  parseInt64,
  type Requirement,
  type Selector,
} from '../../../model/kube/selector.ts';

export const MAX_SELECTOR_LENGTH = 4_096;

/** Offsets count from 0, and `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
  readonly isWord: boolean;
}

export interface SelectorFault extends Span {
  readonly message: string;
}

export type ParsedSelector = { readonly selector: Selector } | { readonly fault: SelectorFault };

export const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ['=', 'In'],
  ['==', 'In'],
  ['!=', 'NotIn'],
  ['in', 'In'],
  ['notin', 'NotIn'],
  ['>', 'Gt'],
  ['<', 'Lt'],
]);

const NAME_RULE = 'up to 63 letters, digits, "-", "_" and ".", beginning and ending with a letter or digit';

export function tokenize(text: string): Token[] {
  return [...text.matchAll(/(==|!=|[=!(),<>])|[^=!(),<> \t\r\n]+/g)].map((match) => ({
    text: match[0],
    isWord: match[1] === undefined,
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** Reads the syntax of `kubectl -l`. No library on npm has all of it, or says where the text goes wrong. */
export function parseSelector(text: string): ParsedSelector {
  if (text.length > MAX_SELECTOR_LENGTH) {
    const message = `A selector may have at most ${MAX_SELECTOR_LENGTH} characters.`;
    return { fault: { message, start: MAX_SELECTOR_LENGTH, end: text.length } };
  }
  try {
    return { selector: new SelectorReader(text).selector() };
  } catch (error) {
    if (error instanceof Malformed) return { fault: error.fault };
    throw error;
  }
}

export function requireSelector(text: string): Selector {
  const parsed = parseSelector(text);
  if ('selector' in parsed) return parsed.selector;
  const { message, start, end } = parsed.fault;
  throw new UserError('BAD_INPUT', `The selector is malformed at column ${start + 1}. ${message}`, { start, end });
}

class Malformed extends Error {
  readonly fault: SelectorFault;

  constructor({ start, end }: Span, message: string) {
    super(message);
    this.fault = { message, start, end };
  }
}

class SelectorReader {
  readonly #tokens: readonly Token[];
  readonly #end: Token;
  #position = 0;

  constructor(text: string) {
    this.#tokens = tokenize(text);
    this.#end = { text: '', isWord: false, start: text.length, end: text.length };
  }

  selector(): Selector {
    if (this.#next === this.#end) return [];
    const requirements = [this.#requirement()];
    while (this.#accept(',')) requirements.push(this.#requirement());
    if (this.#next !== this.#end) throw this.#expected('a comma before the next term');
    return requirements;
  }

  #requirement(): Requirement {
    if (this.#accept('!')) return { key: this.#key(), operator: 'DoesNotExist', values: [] };
    const key = this.#key();
    if (this.#atEndOfTerm) return { key, operator: 'Exists', values: [] };
    const operator = OPERATORS.get(this.#next.text);
    if (!operator) throw this.#expected(`=, !=, in, notin, > or < after "${key}"`);
    if (this.#take().isWord) return { key, operator, values: this.#valueSet() };
    if (operator === 'Gt' || operator === 'Lt') return { key, operator, values: [this.#wholeNumber()] };
    if (!this.#atEndOfTerm && !this.#next.isWord) throw this.#expected('a value');
    return { key, operator, values: [this.#value()] };
  }

  #key(): string {
    if (!this.#next.isWord) throw this.#expected('a label key');
    const token = this.#take();
    if (isLabelKey(token.text)) return token.text;
    const hint = token.text.includes(':')
      ? 'Write key=value, not key: value.'
      : `A key is an optional lower-case domain and "/", then ${NAME_RULE}.`;
    throw new Malformed(token, `"${token.text}" is not a label key. ${hint}`);
  }

  /** A value that is left out is the empty value. */
  #value(): string {
    if (!this.#next.isWord) return '';
    const token = this.#take();
    if (isLabelValue(token.text)) return token.text;
    const hint = /^["']/.test(token.text) ? 'Values take no quotes.' : `A value is ${NAME_RULE}.`;
    throw new Malformed(token, `"${token.text}" is not a label value. ${hint}`);
  }

  #wholeNumber(): string {
    const { text } = this.#next;
    if (!isLabelValue(text) || parseInt64(text) === undefined) throw this.#expected('a whole number from 0 to 2^63-1');
    return this.#take().text;
  }

  #valueSet(): string[] {
    if (!this.#accept('(')) throw this.#expected('"(" and a list of values');
    const values = [this.#value()];
    while (this.#accept(',')) values.push(this.#value());
    // The API server reads ",," as one empty value and then demands another, so it refuses (a,,) but not (a,,,).
    const finalCommas = values.length - 1 - Math.max(values.findLastIndex(Boolean), 0);
    if (finalCommas > 0 && finalCommas % 2 === 0) throw this.#expected('a value after ",,"');
    if (!this.#accept(')')) throw this.#expected('"," or ")"');
    return [...new Set(values)];
  }

  get #next(): Token {
    return this.#tokens[this.#position] ?? this.#end;
  }

  get #atEndOfTerm(): boolean {
    return this.#next === this.#end || this.#next.text === ',';
  }

  #take(): Token {
    const token = this.#next;
    this.#position += 1;
    return token;
  }

  #accept(symbol: string): boolean {
    const isNext = this.#next.text === symbol;
    if (isNext) this.#take();
    return isNext;
  }

  #expected(what: string): Malformed {
    const found = this.#next === this.#end ? 'the selector ends' : `found "${this.#next.text}"`;
    return new Malformed(this.#next, `Expected ${what}, but ${found}.`);
  }
}
