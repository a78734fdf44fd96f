import { compareRepository, presentRepositoryComparison } from '../answers/repository/comparison.ts';
import { repositoryLines, repositoryMarkdown } from '../answers/repository/text.ts';
import type { RepositorySides } from '../changes/diff/repository-sides.ts';
import type { Gate } from '../changes/verdict.ts';
import { EXIT } from './exit-codes.ts';
import { problemErrors } from './notes.ts';
import { printAnswer, printNote, printText } from './output.ts';
import { passesGate, printSarif, type ReportFormat } from './report.ts';

/** Sets the exit code too. */
export function printRepositoryReport(
  output: ReportFormat,
  sides: RepositorySides,
  gate: Gate,
  settled: readonly string[] = [],
): void {
  const comparison = compareRepository(sides, { ...gate, acceptOutages: [...(gate.acceptOutages ?? []), ...settled] });
  const reports = comparison.outcomes.map((outcome) => outcome.comparison);
  const problems = reports.flatMap((report) => report.problems);
  if (output === 'markdown') printText(repositoryMarkdown(comparison));
  else if (output === 'sarif')
    printSarif(
      reports.flatMap(({ findings }) => findings.introduced),
      problems,
    );
  else
    printAnswer(
      { output },
      () => presentRepositoryComparison(comparison),
      () => repositoryLines(comparison),
    );
  const passes = passesGate(comparison.verdict, gate);
  for (const line of problemErrors(problems)) printNote(line);
  if (problems.length > 0) process.exitCode = EXIT.unusable;
  else if (!passes) process.exitCode = EXIT.faults;
}
