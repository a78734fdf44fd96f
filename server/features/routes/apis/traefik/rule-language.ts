// The syntax of a route's `match`. It is a small part of Go's expressions, which no library for JavaScript reads.

export interface Matcher {
  readonly type: 'matcher';
  readonly name: string;
  readonly values: readonly string[];
  /** In the text, from 0. */
  readonly at: number;
}

export type Expression =
  | Matcher
  | { readonly type: 'not'; readonly operand: Expression }
  | { readonly type: '&&' | '||'; readonly operands: readonly Expression[] };

/** Why Traefik refuses a rule. */
export class RuleFault extends Error {
  readonly at: number;

  /** `cause` is a clause. */
  constructor(at: number, cause: string) {
    super(cause);
    this.at = at;
  }
}

interface Token {
  readonly text: string;
  readonly at: number;
}

const MAX_DEPTH = 64;
const TOKENS = /&&|\|\||\w+|`[^`]*`|"(?:\\.|[^"\\])*"|\S/g;

/** Throws a `RuleFault`. */
export function parseRule(text: string): Expression {
  const tokens = [...text.matchAll(TOKENS)].map((it): Token => ({ text: it[0], at: it.index }));
  const broken = tokens.find((it, index) => endsStatement(text, tokens[index - 1], it));
  if (broken)
    throw new RuleFault(
      broken.at,
      `a line starts with ${broken.text.slice(0, 40)}; end the line before with the operator or the comma`,
    );
  let next = 0;
  const peek = (): Token => tokens[next] ?? { text: '', at: text.trimEnd().length };

  function takes(wanted: string): boolean {
    const isThere = peek().text === wanted;
    next += Number(isThere);
    return isThere;
  }

  function series(type: '&&' | '||', operand: () => Expression): Expression {
    const operands = [operand()];
    while (takes(type)) operands.push(operand());
    return operands.length > 1 ? { type, operands } : (operands[0] as Expression);
  }

  function expression(depth: number): Expression {
    return series('||', () => series('&&', () => term(depth)));
  }

  function term(depth: number): Expression {
    const { text: name, at } = peek();
    if (depth > MAX_DEPTH) throw new RangeError(`it is nested more than ${MAX_DEPTH} deep`);
    if (takes('!')) return { type: 'not', operand: term(depth + 1) };
    if (takes('(')) {
      const inner = expression(depth + 1);
      if (!takes(')')) throw unexpected(peek(), '&&, || or )');
      return inner;
    }
    if (!/^[a-z]/i.test(name)) throw unexpected(peek(), 'a matcher such as Host');
    next += 1;
    if (!takes('(')) throw unexpected(peek(), `( after ${name}`);
    return { type: 'matcher', name, values: values(), at };
  }

  function values(): string[] {
    const found: string[] = [];
    while (!takes(')')) {
      found.push(unquoted(peek()));
      next += 1;
      if (!takes(',') && peek().text !== ')') throw unexpected(peek(), 'a comma or )');
    }
    return found;
  }

  const whole = expression(0);
  if (next < tokens.length) throw unexpected(peek(), '&& or ||');
  return whole;
}

/** Go ends an expression at a line break, unless the line ends with an operator, a comma or an opening bracket. */
function endsStatement(text: string, last: Token | undefined, next: Token): boolean {
  return !!last && /[\w)`"]$/.test(last.text) && text.slice(last.at + last.text.length, next.at).includes('\n');
}

function unquoted(token: Token): string {
  const { text, at } = token;
  if (!/^[`"]/.test(text)) throw unexpected(token, 'a value in backticks or double quotes');
  if (text.length === 1) throw new RuleFault(at, `the ${text} is never closed`);
  if (text.startsWith('`')) return text.slice(1, -1);
  try {
    return JSON.parse(text);
  } catch {
    throw new RuleFault(at, 'the value has an unknown escape; in backticks, a backslash stands for itself');
  }
}

function unexpected({ text, at }: Token, expected: string): RuleFault {
  return new RuleFault(at, `${expected} is expected, but ${text ? `there is ${text.slice(0, 40)}` : 'the rule ends'}`);
}
