// CloudEvents SQL. Parsers exist for Go, Java and Rust but none on npm, so this one follows the published grammar.
import type { AttributeValue } from './event.ts';

export type Expression =
  | { readonly type: 'literal'; readonly value: AttributeValue }
  | { readonly type: 'attribute' | 'exists'; readonly name: string }
  | { readonly type: 'not' | 'negate'; readonly operand: Expression }
  | { readonly type: 'binary'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly type: 'like'; readonly operand: Expression; readonly pattern: string }
  | { readonly type: 'in'; readonly operand: Expression; readonly set: readonly Expression[] }
  | { readonly type: 'call'; readonly name: string; readonly operands: readonly Expression[] };

export type ParsedCesql =
  | { readonly type: 'parsed'; readonly expression: Expression }
  | { readonly type: 'invalid'; readonly fault: string }
  | { readonly type: 'too-long' };

/** Bounds the depth of recursion, here and in evaluation. */
export const MAX_TOKENS = 1_000;

const TOKEN = /'(?:\\.|''|[^'\\])*'|"(?:\\.|""|[^"\\])*"|\w+|<>|[!<>]=|[^ \t\r\n]/gsu;
const KEYWORDS = new Set(['AND', 'OR', 'XOR', 'NOT', 'LIKE', 'EXISTS', 'IN', 'TRUE', 'FALSE']);

/** Loosest first. Unlike in SQL, AND does not bind tighter than OR, and NOT binds tighter than any comparison. */
const LOGIC = ['AND', 'OR', 'XOR'];
const LEFT_ASSOCIATIVE = [
  ['=', '!=', '<>', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];

export function parseCesql(text: string): ParsedCesql {
  const tokens: Token[] = [];
  for (const match of text.matchAll(TOKEN)) {
    if (tokens.push({ text: match[0], column: match.index + 1 }) > MAX_TOKENS) return { type: 'too-long' };
  }
  try {
    return { type: 'parsed', expression: new Parser(tokens).whole() };
  } catch (error) {
    if (error instanceof SyntaxError) return { type: 'invalid', fault: error.message };
    throw error;
  }
}

interface Token {
  readonly text: string;
  readonly column: number;
}

class Parser {
  readonly #tokens: readonly Token[];
  #position = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  whole(): Expression {
    const expression = this.#logic();
    return this.#position < this.#tokens.length ? this.#fail('an operator') : expression;
  }

  #logic(): Expression {
    const left = this.#binary(0);
    const operator = this.#take(...LOGIC);
    return operator ? { type: 'binary', operator, left, right: this.#logic() } : left;
  }

  #binary(level: number): Expression {
    const operators = LEFT_ASSOCIATIVE[level];
    if (!operators) return this.#membership();
    let left = this.#binary(level + 1);
    for (let operator = this.#take(...operators); operator; operator = this.#take(...operators)) {
      left = { type: 'binary', operator, left, right: this.#binary(level + 1) };
    }
    return left;
  }

  #membership(): Expression {
    let operand = this.#unary();
    for (;;) {
      const negated = this.#take('NOT');
      const operator = this.#take('LIKE', 'IN');
      if (!operator) return negated ? this.#fail('LIKE or IN') : operand;
      if (operator === 'LIKE') {
        operand = { type: 'like', operand, pattern: this.#string() ?? this.#fail('a pattern in quotes') };
      } else {
        this.#expect('(');
        operand = { type: 'in', operand, set: this.#listToBracket() };
      }
      if (negated) operand = { type: 'not', operand };
    }
  }

  #unary(): Expression {
    if (this.#take('NOT')) return { type: 'not', operand: this.#unary() };
    if (this.#take('-')) return { type: 'negate', operand: this.#unary() };
    if (this.#take('EXISTS')) return { type: 'exists', name: this.#attribute() ?? this.#fail('an attribute') };
    if (!this.#take('(')) return this.#atom();
    const inner = this.#logic();
    this.#expect(')');
    return inner;
  }

  #atom(): Expression {
    const truth = this.#take('TRUE', 'FALSE');
    if (truth) return { type: 'literal', value: truth === 'TRUE' };
    const text = this.#string();
    if (text !== undefined) return { type: 'literal', value: text };
    const digits = this.#word(/^\d+$/);
    if (digits) return { type: 'literal', value: Number(digits) };
    const name = this.#tokens[this.#position + 1]?.text === '(' && this.#word(/^[a-z][a-z_]*$/i);
    if (!name) return { type: 'attribute', name: this.#attribute() ?? this.#fail('a value') };
    this.#expect('(');
    return { type: 'call', name: name.toUpperCase(), operands: this.#take(')') ? [] : this.#listToBracket() };
  }

  #listToBracket(): Expression[] {
    const items = [this.#logic()];
    while (this.#take(',')) items.push(this.#logic());
    this.#expect(')');
    return items;
  }

  #attribute(): string | undefined {
    return this.#word(/^(?!\d+$)[a-z0-9]+$/i)?.toLowerCase();
  }

  #string(): string | undefined {
    const quoted = this.#word(/^['"]./s);
    const quote = quoted?.[0] ?? '';
    return quoted?.slice(1, -1).replaceAll(`\\${quote}`, quote);
  }

  #word(shape: RegExp): string | undefined {
    const text = this.#tokens[this.#position]?.text;
    if (text === undefined || !shape.test(text) || KEYWORDS.has(text.toUpperCase())) return undefined;
    this.#position += 1;
    return text;
  }

  #take(...symbols: string[]): string | undefined {
    const symbol = this.#tokens[this.#position]?.text.toUpperCase();
    if (symbol === undefined || !symbols.includes(symbol)) return undefined;
    this.#position += 1;
    return symbol;
  }

  #expect(symbol: string): void {
    if (!this.#take(symbol)) this.#fail(`"${symbol}"`);
  }

  #fail(expected: string): never {
    const token = this.#tokens[this.#position];
    if (!token) throw new SyntaxError(`it ends where ${expected} should follow`);
    if (/^['"]$/.test(token.text)) throw new SyntaxError(`the quote at column ${token.column} is never closed`);
    throw new SyntaxError(`column ${token.column} has ${JSON.stringify(token.text)} where ${expected} should be`);
  }
}
