import { quoted } from './wording.ts';

/** In canonical spelling, or undefined for text that is no community. */
export function parseCommunity(text: string): string | undefined {
  const isLarge = /^large(:\d+){3}$/.test(text);
  const numbers = text
    .replace(/^large:/, '')
    .split(':')
    .map(Number);
  const isValid = (isLarge || /^\d+:\d+$/.test(text)) && numbers.every((number) => number < 2 ** (isLarge ? 32 : 16));
  return isValid ? `${isLarge ? 'large:' : ''}${numbers.join(':')}` : undefined;
}

export function notACommunity(text: string): string {
  return `${quoted(text)} is not a community. Write A:B with numbers up to 65535, or large:A:B:C with numbers up to 4294967295.`;
}
