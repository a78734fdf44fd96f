import { RE2JS } from 're2js';
import type { Expression } from './cesql-parser.ts';
import {
  asBoolean,
  asInteger,
  callFunction,
  castLike,
  checkedInteger,
  EvaluationError,
  Undecided,
} from './cesql-values.ts';
import { type AttributeValue, attributeOf, type CloudEvent, REQUIRED_ATTRIBUTES, UNKNOWN } from './event.ts';

export type CesqlResult =
  | { readonly type: 'value'; readonly value: AttributeValue }
  | { readonly type: 'error' | 'undecided'; readonly reason: string };

/** Stops at the first error, as an error anywhere keeps the event from passing. */
export function evaluateCesql(expression: Expression, event: CloudEvent): CesqlResult {
  try {
    return { type: 'value', value: evaluate(expression, event) };
  } catch (error) {
    if (error instanceof EvaluationError) return { type: 'error', reason: error.message };
    if (error instanceof Undecided) return { type: 'undecided', reason: error.message };
    throw error;
  }
}

function evaluate(expression: Expression, event: CloudEvent): AttributeValue {
  const valueFor = (operand: Expression): AttributeValue => evaluate(operand, event);
  switch (expression.type) {
    case 'literal':
      return typeof expression.value === 'number' ? checkedInteger(expression.value) : expression.value;
    case 'attribute': {
      const value = knownAttribute(event, expression.name);
      if (value === undefined) throw new EvaluationError(`the event has no ${expression.name}`);
      return value;
    }
    case 'exists':
      return REQUIRED_ATTRIBUTES.includes(expression.name) || knownAttribute(event, expression.name) !== undefined;
    case 'not':
      return !asBoolean(valueFor(expression.operand));
    case 'negate':
      return checkedInteger(0 - asInteger(valueFor(expression.operand)));
    case 'like':
      return isLike(String(valueFor(expression.operand)), expression.pattern);
    case 'in': {
      const value = valueFor(expression.operand);
      return expression.set.some((member) => castLike(value, valueFor(member)) === value);
    }
    case 'call':
      return callFunction(expression.name, expression.operands.map(valueFor));
    case 'binary':
      return applyBinary(expression.operator, valueFor(expression.left), () => valueFor(expression.right));
  }
}

const INTEGER_OPERATORS: Readonly<Record<string, (left: number, right: number) => number | boolean>> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '+': (left, right) => checkedInteger(left + right),
  '-': (left, right) => checkedInteger(left - right),
  '*': (left, right) => checkedInteger(left * right),
  '/': (left, right) => checkedInteger(Math.trunc(left / divisor(right))),
  '%': (left, right) => left % divisor(right),
};

function applyBinary(operator: string, left: AttributeValue, lazyRight: () => AttributeValue): AttributeValue {
  if (operator === 'AND') return asBoolean(left) && asBoolean(lazyRight());
  if (operator === 'OR') return asBoolean(left) || asBoolean(lazyRight());
  const right = lazyRight();
  if (operator === 'XOR') return asBoolean(left) !== asBoolean(right);
  const onIntegers = INTEGER_OPERATORS[operator];
  if (onIntegers) return onIntegers(asInteger(left), asInteger(right));
  return (castLike(right, left) === right) === (operator === '=');
}

function divisor(value: number): number {
  if (value === 0) throw new EvaluationError('it divides by zero');
  return value;
}

function knownAttribute(event: CloudEvent, name: string): AttributeValue | undefined {
  const value = attributeOf(event, name);
  if (value === UNKNOWN) throw new Undecided(`the event’s ${name} is not known`);
  return value;
}

/** By RE2, as a pattern of many `%` would make a backtracking engine run for ever. */
function isLike(text: string, pattern: string): boolean {
  const source = pattern.replace(/\\[%_]|./gsu, (piece) => {
    if (piece === '%' || piece === '_') return piece === '%' ? '.*' : '.';
    return RE2JS.quote(/^\\[%_]$/.test(piece) ? piece.slice(1) : piece);
  });
  return RE2JS.compile(source, RE2JS.DOTALL).matches(text);
}
