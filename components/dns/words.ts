/** The items of a typed or pasted list, whatever separates them. */
export function wordsOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
