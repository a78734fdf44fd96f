// What commands say on stderr, beside their answer.

import { groupBy } from '../../common/collections.ts';
import { describeProblem, type InputProblem } from '../../common/errors.ts';
import { counted, listed, sortedUnique } from '../../common/text.ts';
import { findingLines } from '../answers/core/finding-lines.ts';
import { listChanges } from '../changes/history/history.ts';
import type { Finding } from '../model/findings.ts';
import type { Store } from '../stores/store.ts';
import { printNote } from './output.ts';

/** Up to this many problems with the same message get a line each. */
const MAX_ALIKE = 3;

/** For a command that reports problems: each with its place, and a count of those that only repeat one. */
export function problemErrors(problems: readonly InputProblem[]): string[] {
  return [...groupBy(problems, ({ message }) => message).values()].flatMap((alike) => {
    const shown = alike.length > MAX_ALIKE ? alike.slice(0, 1) : alike;
    const rest = alike.slice(shown.length);
    const more = rest.length > 0 ? ` The same holds ${counted(rest.length, 'more time')}, in ${filesOf(rest)}.` : '';
    return shown.map((problem) => `error: ${describeProblem(problem)}${more}`);
  });
}

/** For a command that works around them: one line, however many there are. */
export function problemWarnings(problems: readonly InputProblem[]): string[] {
  if (problems.length < 2) return problems.map((problem) => `warning: ${describeProblem(problem)}`);
  const count = counted(problems.length, 'problem');
  return [`warning: ${count} in ${filesOf(problems)} may leave objects out. \`signalbox check\` lists them.`];
}

function filesOf(problems: readonly InputProblem[]): string {
  return listed(sortedUnique(problems.flatMap(({ location }) => location?.file ?? [])), 'and', 3);
}

/** Prints findings to stderr, for a command whose answer is manifests. */
export function noteFindings(findings: readonly Finding[]): void {
  for (const line of findingLines(findings)) {
    const spans = [line].flat().map((span) => (typeof span === 'string' ? span : span.text));
    printNote(spans.join(''));
  }
}

/** Warns of changes that a crash left half written. */
export async function noteUnfinished(store: Store): Promise<void> {
  for (const { id, author } of (await listChanges(store)).filter(({ state }) => state === 'UNFINISHED')) {
    const cures = `"signalbox history finish ${id}" completes it, and "signalbox undo ${id}" reverts it`;
    printNote(`warning: Change ${id} by ${author} is unfinished. ${cures}.`);
  }
}
