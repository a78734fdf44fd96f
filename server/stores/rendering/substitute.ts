// Flux's variables. They look like the shell's, but a bare `$NAME` is left alone, and an unknown value must keep its name.
import { RE2JS } from 're2js';
import { failure } from './ledger.ts';

export interface Variables {
  /** Undefined if it is not set, or not known. */
  valueOf(name: string): string | undefined;
  /** It may have a value that we cannot see, so its default does not hold. */
  isHidden(name: string): boolean;
  /** Called for each variable that is left in the text. */
  onUnknown(name: string): void;
}

const MAX_NESTING = 20;
const EXPRESSION = /^(#?)([A-Za-z_]\w*|\d+)(:[=\-?+]|=|\^\^?|,,?|:|\/[/#%]?|##?|%%?|$)(.*)$/s;

export function substitute(text: string, variables: Variables, depth = 0): string {
  if (depth > MAX_NESTING) throw failure(`variables are nested more than ${MAX_NESTING} deep`);
  const opening = /\$[${]/g;
  let result = '';
  let done = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    result += text.slice(done, match.index);
    done = match[0] === '$$' ? opening.lastIndex : closingOf(text, opening.lastIndex) + 1;
    result += match[0] === '$$' ? '$' : evaluate(text.slice(opening.lastIndex, done - 1), variables, depth);
    opening.lastIndex = done;
  }
  return result + text.slice(done);
}

function closingOf(text: string, start: number): number {
  let open = 1;
  for (let index = start; index < text.length; index += 1) {
    if (text.startsWith('${', index)) open += 1;
    else if (text[index] === '}' && --open === 0) return index;
  }
  throw failure('a variable has no closing brace');
}

function evaluate(expression: string, variables: Variables, depth: number): string {
  const [, length, name, operator = '', rest = ''] = EXPRESSION.exec(expression) ?? [];
  if (name === undefined)
    throw failure(`the variable that starts with \${${/^\w*.?/.exec(expression)?.[0]} is not valid`);
  const value = variables.valueOf(name);
  const argument = (text: string): string => substitute(text, variables, depth + 1);
  const hasDefault = /^(:[=\-?+]|=)$/.test(operator);
  if (value === undefined && (!hasDefault || variables.isHidden(name))) {
    variables.onUnknown(name);
    return `\${${hasDefault ? name : expression}}`;
  }
  if (hasDefault || value === undefined) return value || argument(rest);
  if (length) return `${value.length}`;
  if (operator.startsWith('/')) {
    const [sought = '', ...replacement] = rest.split(/(?<!\\)\//).map((part) => argument(part.replaceAll('\\/', '/')));
    return replaced(value, operator, sought, replacement.join('/'));
  }
  if (operator === ':') {
    const [offset = 0, count] = argument(rest).split(':').map(Number);
    return value.slice(offset).slice(0, count);
  }
  return /^[#%]/.test(operator) ? trimmed(value, operator, argument(rest)) : recased(value, operator);
}

function replaced(value: string, operator: string, sought: string, replacement: string): string {
  if (operator === '/#') return value.startsWith(sought) ? replacement + value.slice(sought.length) : value;
  if (operator === '/%')
    return value.endsWith(sought) ? value.slice(0, value.length - sought.length) + replacement : value;
  return operator === '//' ? value.replaceAll(sought, () => replacement) : value.replace(sought, () => replacement);
}

function trimmed(value: string, operator: string, glob: string): string {
  const pattern = RE2JS.compile([...glob].map((sign) => ({ '*': '.*', '?': '.' })[sign] ?? RE2JS.quote(sign)).join(''));
  const sizes = Array.from({ length: value.length + 1 }, (_, size) => size);
  const isPrefix = operator.startsWith('#');
  const fits = (size: number): boolean =>
    pattern.matches(isPrefix ? value.slice(0, size) : value.slice(value.length - size));
  const size = (operator.length > 1 ? sizes.findLast(fits) : sizes.find(fits)) ?? 0;
  return isPrefix ? value.slice(size) : value.slice(0, value.length - size);
}

function recased(value: string, operator: string): string {
  if (operator === '') return value;
  const end = operator.length > 1 ? value.length : 1;
  const head = value.slice(0, end);
  return (operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + value.slice(end);
}
