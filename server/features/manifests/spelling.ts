import { distance } from 'fastest-levenshtein';
import { nearMatch } from '../../../common/text.ts';

/** Stricter than `nearMatch`, since an unknown name may simply be newer than our lists. */
export function slipFor(written: string, known: Iterable<string>): string | undefined {
  const match = nearMatch(written, known);
  return match && distance(written.toLowerCase(), match.toLowerCase()) <= 2 ? match : undefined;
}
