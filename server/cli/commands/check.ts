import type { Command } from 'commander';
import { presentCheck } from '../../api/core/rest.ts';
import { findingsOf } from '../../changes/findings.ts';
import { describeProblem } from '../../model/errors.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { EXIT, exitCodeFor } from '../exit-codes.ts';
import { findingLines, summarizeFindings } from '../finding-lines.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printAnswer, printNote } from '../output.ts';
import { printSarif } from '../report.ts';
import { stateOfPaths, withState } from '../view.ts';

type CheckOptions = Omit<ViewOptions, 'output'> & { readonly output: ViewOptions['output'] | 'sarif' };

export function addCheck(program: Command): void {
  const command = viewCommand(program, 'check', ['text', 'json', 'yaml', 'sarif'])
    .description('List the findings of files, a folder or a cluster.')
    .argument('[paths...]', 'files or folders to check by themselves, or - for stdin')
    .action(async (paths: string[], options: CheckOptions) => {
      if (paths.length > 0) report((await stateOfPaths(paths, options)).snapshot, options);
      else await withState(options, ({ snapshot }) => report(snapshot, options));
    });
  withExamples(command, [
    ['signalbox check manifests/', 'Check a folder'],
    ['helm template ./chart | signalbox check - --partial', 'Check a chart that relies on objects kept elsewhere'],
    ['signalbox check --context prod -f route.yaml -o json', 'Check a cluster with a draft laid over it'],
  ]);
}

function report(snapshot: Snapshot, { output }: CheckOptions): void {
  const findings = findingsOf(snapshot);
  if (output === 'sarif') printSarif(findings, snapshot.problems());
  else
    printAnswer(
      { output },
      () => presentCheck(snapshot),
      () => [...findingLines(findings), summarizeFindings(findings)],
    );
  for (const problem of snapshot.problems()) printNote(`error: ${describeProblem(problem)}`);
  process.exitCode = snapshot.problems().length > 0 ? EXIT.unusable : exitCodeFor(findings);
}
