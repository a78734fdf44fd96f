// Calico's selectors are expressions in one string, for which there is no library:
// https://docs.tigera.io/calico/latest/reference/resources/networkpolicy#selectors
import { labelValue } from '../../model/kube/selector.ts';
import type { KnownLabels } from './parties.ts';
import { allOf, anyOf, isMaybe, type Truth } from './truth.ts';

const TOKEN = /"[^"]*"|'[^']*'|&&|\|\||[=!]=|[\w./-]+|\S/g;
const MAX_TOKENS = 1_000;

const COMPARISONS: Readonly<Record<string, (value: string, operand: string) => boolean>> = {
  '==': (value, operand) => value === operand,
  contains: (value, operand) => value.includes(operand),
  'starts with': (value, operand) => value.startsWith(operand),
  'ends with': (value, operand) => value.endsWith(operand),
};

const not = (truth: Truth): Truth => (isMaybe(truth) ? truth : !truth);

/** What cannot be parsed is a maybe. */
export function calicoSelects(text: string | undefined, labels: KnownLabels): Truth {
  const tokens = [...(text?.match(TOKEN) ?? [])];
  const unreadable = `The selector "${text}" cannot be read.`;
  let isReadable = true;

  function take(...expected: string[]): boolean {
    const fits = expected.every((token, index) => tokens[index] === token);
    if (fits) tokens.splice(0, expected.length);
    return fits;
  }

  function closing(token: string, truth: Truth): Truth {
    isReadable &&= take(token);
    return truth;
  }

  function quoted(): string {
    const token = tokens.shift() ?? '';
    isReadable &&= /^["']./.test(token);
    return token.slice(1, -1);
  }

  function separated<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()];
    while (take(separator)) items.push(item());
    return items;
  }

  function test(key: string, holds: (value: string) => boolean): Truth {
    const value = labelValue(labels.known, key);
    if (value !== undefined) return holds(value);
    return labels.generated?.includes(key) ? `The label ${key} is generated.` : (labels.whyMore ?? false);
  }

  function member(key: string): Truth {
    const values = tokens[0] === '}' ? [] : separated(',', quoted);
    return closing(
      '}',
      test(key, (value) => values.includes(value)),
    );
  }

  function compared(key: string, operator: string): Truth {
    const operand = quoted();
    return test(key, (value) => COMPARISONS[operator]?.(value, operand) ?? false);
  }

  function term(): Truth {
    if (take('!')) return not(term());
    if (take('(')) return closing(')', expression());
    if (take('all', '(', ')')) return true;
    if (take('has', '('))
      return closing(
        ')',
        test(tokens.shift() ?? '', () => true),
      );
    const key = tokens.shift() ?? '';
    if (take('in', '{')) return member(key);
    if (take('not', 'in', '{')) return not(member(key));
    if (take('!=')) return not(compared(key, '=='));
    const operator = Object.keys(COMPARISONS).find((it) => take(...it.split(' ')));
    isReadable &&= operator !== undefined;
    return compared(key, operator ?? '');
  }

  function expression(): Truth {
    return anyOf(separated('||', () => allOf(separated('&&', term))));
  }

  if (tokens.length > MAX_TOKENS) return unreadable;
  const truth = tokens.length === 0 || expression();
  return isReadable && tokens.length === 0 ? truth : unreadable;
}
