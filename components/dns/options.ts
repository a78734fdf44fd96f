import type { DnsOptionInput } from '@/client/generated/graphql';
import { wordsOf } from './words';

type Options = readonly DnsOptionInput[];

const isNdots = ({ name }: DnsOptionInput): boolean => name === 'ndots';

/** The last one counts. */
export function ndotsOf(options: Options): string {
  return options.findLast(isNdots)?.value ?? '';
}

export function otherOptionsOf(options: Options): string {
  return options
    .filter((option) => !isNdots(option))
    .map(({ name, value }) => (value ? `${name}:${value}` : name))
    .join(' ');
}

export function withNdots(options: Options, value: string): DnsOptionInput[] {
  if (!value) return options.filter((option) => !isNdots(option));
  const index = options.findLastIndex(isNdots);
  return options.toSpliced(index < 0 ? options.length : index, 1, { name: 'ndots', value });
}

/** The ndots option keeps its place, and its value unless the text has one. */
export function withOtherOptions(options: Options, text: string): DnsOptionInput[] {
  const typed = wordsOf(text).map((word): DnsOptionInput => {
    const [name = '', ...value] = word.split(':');
    return { name, value: value.join(':') };
  });
  const merged = typed.filter((option) => !isNdots(option));
  for (const [index, option] of options.entries()) if (isNdots(option)) merged.splice(index, 0, option);
  return ndotsOf(typed) ? withNdots(merged, ndotsOf(typed)) : merged;
}
