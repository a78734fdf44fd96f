import { findingLines } from '../answers/core/finding-lines.ts';
import type { Finding } from '../model/findings.ts';
import { printNote } from './output.ts';

/** Prints findings to stderr, for a command whose answer is manifests. */
export function noteFindings(findings: readonly Finding[]): void {
  for (const line of findingLines(findings)) {
    const spans = [line].flat().map((span) => (typeof span === 'string' ? span : span.text));
    printNote(spans.join(''));
  }
}
