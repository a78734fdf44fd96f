import { distance } from 'fastest-levenshtein';

/** Orders as Go does, by UTF-8 bytes. JavaScript's own order differs beyond U+FFFF, and `localeCompare` everywhere. */
export function byBytes(a: string, b: string): number {
  if (a === b) return 0;
  let index = 0;
  while (a.charCodeAt(index) === b.charCodeAt(index)) index += 1;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortedUnique(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort(byBytes);
}

/** The candidate that `word` is most likely a misspelling of. */
export function nearMatch(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.floor(word.length * 0.4) + 1;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const edits = typosBetween(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** Two swapped letters are one slip of the hand, but two edits. */
function typosBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && `${[...a].sort()}` === `${[...b].sort()}` ? 1 : edits;
}

/** A sentence to append to a message, with its leading space, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearMatch(word, candidates);
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

/** `1 pod`, `3 pods`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // The first `toLocaleString` loads locale data, which takes as long as reading a small folder.
  const digits = Number.isInteger(count) && count < 1_000 ? count : count.toLocaleString('en');
  return `${digits} ${count === 1 ? noun : plural}`;
}

/** `a, b and c`; past `limit` items, `a, b and 5 more`. */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and', limit = 5): string {
  const shown = items.length > limit ? [...items.slice(0, limit - 1), `${items.length - limit + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
