// The types of CloudEvents SQL, the casts between them, and its built-in functions.
import type { AttributeValue } from './event.ts';

/** An error as the language defines it. The event does not pass. */
export class EvaluationError extends Error {}

/** The answer is beyond what we know or evaluate. */
export class Undecided extends Error {}

export function asInteger(value: AttributeValue): number {
  if (typeof value === 'boolean') throw versionsDiffer();
  if (typeof value === 'number') return checkedInteger(value);
  if (/^[+-]?\d+$/.test(value) && isInt32(Number(value))) return Number(value);
  throw new EvaluationError(`${JSON.stringify(value)} is not an integer`);
}

export function asBoolean(value: AttributeValue): boolean {
  if (typeof value === 'boolean') return value;
  if (typeof value === 'number') throw versionsDiffer();
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new EvaluationError(`${JSON.stringify(value)} is neither true nor false`);
}

export function castLike(model: AttributeValue, value: AttributeValue): AttributeValue {
  if (typeof model === 'string') return String(value);
  return typeof model === 'number' ? asInteger(value) : asBoolean(value);
}

export function checkedInteger(value: number): number {
  if (!isInt32(value)) throw new Undecided('a number in it overflows 32 bits');
  return value;
}

export function callFunction(name: string, operands: readonly AttributeValue[]): AttributeValue {
  const builtIn = FUNCTIONS.get(`${name}/${operands.length}`) ?? FUNCTIONS.get(name);
  if (!builtIn) throw new Undecided(`Signalbox knows no function ${name} with these arguments`);
  return builtIn(...operands);
}

type BuiltIn = (...operands: AttributeValue[]) => AttributeValue;

/** By name and number of arguments, or by name alone where any number will do. */
const FUNCTIONS: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>([
  ['ABS/1', (value) => checkedInteger(Math.abs(asInteger(value)))],
  ['BOOL/1', asBoolean],
  ['INT/1', asInteger],
  ['STRING/1', String],
  ['LOWER/1', (value) => String(value).toLowerCase()],
  ['UPPER/1', (value) => String(value).toUpperCase()],
  ['TRIM/1', (value) => String(value).trim()],
  ['CONCAT', (...values) => values.join('')],
  ['CONCAT_WS', (separator, ...values) => values.join(String(separator))],
  ['LENGTH/1', (value) => asciiText(value).length],
  ['LEFT/2', (value, count) => asciiText(value).slice(0, asCount(count))],
  ['RIGHT/2', (value, count) => asciiText(value).slice(Math.max(0, String(value).length - asCount(count)))],
  ['SUBSTRING/2', (value, start) => tailFrom(asciiText(value), asInteger(start))],
  ['SUBSTRING/3', (value, start, count) => tailFrom(asciiText(value), asInteger(start)).slice(0, asCount(count))],
]);

/** Positions count from 1, or back from the end. */
function tailFrom(text: string, start: number): string {
  if (Math.abs(start) > text.length) throw new EvaluationError(`${JSON.stringify(text)} has no position ${start}`);
  return start === 0 ? '' : text.slice(start > 0 ? start - 1 : start);
}

function asCount(value: AttributeValue): number {
  const count = asInteger(value);
  if (count < 0) throw new EvaluationError(`${count} is not a length`);
  return count;
}

/** The specification counts characters, and an engine in Go may count bytes. */
function asciiText(value: AttributeValue): string {
  const text = String(value);
  if (/\P{ASCII}/u.test(text)) throw new Undecided('it counts the characters of text that is not ASCII');
  return text;
}

function isInt32(value: number): boolean {
  return (value | 0) === value;
}

function versionsDiffer(): Undecided {
  return new Undecided('it casts between an integer and a boolean, on which versions of the language differ');
}
