import { posix, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { PLAN_EFFECTS } from '../../api/modules.ts';
import { presentReport } from '../../api/plan/json.ts';
import { readPaths } from '../../backends/folder/read-paths.ts';
import type { Side } from '../../changes/changed-files.ts';
import { compareSides, newProblems } from '../../changes/gate.ts';
import { describeProblem, UserError } from '../../model/errors.ts';
import type { Severity } from '../../model/findings.ts';
import { EXIT } from '../exit-codes.ts';
import { addSettingsOptions, outputOption, type SettingsOptions, settingsFrom, withExamples } from '../options.ts';
import { printNote } from '../output.ts';
import { showFilesRead } from '../progress.ts';
import { printReport, REPORT_FORMATS, type ReportFormat } from '../report.ts';

const FAILING: Readonly<Record<string, readonly Severity[]>> = {
  error: ['ERROR'],
  warning: ['ERROR', 'WARNING'],
  never: [],
};

interface DiffOptions extends SettingsOptions {
  readonly output: ReportFormat;
  readonly failOn: string;
  readonly kustomize?: boolean;
  readonly partial?: boolean;
  readonly namespace?: string;
}

export function addDiff(program: Command): void {
  const failOn = new Option('--fail-on <severity>', 'the least severe introduced finding that fails');
  const command = program
    .command('diff')
    .description(
      'Show what going from one set of files to another does, with no cluster. Only introduced findings fail it.',
    )
    .argument('<old>', 'a folder, a file, or - for stdin')
    .argument('<new>', 'the same, as proposed')
    .addOption(outputOption(REPORT_FORMATS))
    .addOption(failOn.choices(Object.keys(FAILING)).default('error'))
    .option('-k, --kustomize', 'render both folders through kubectl')
    .option('--partial', 'the files are only part of a cluster: what they lack is unknown, not missing')
    .option('-n, --namespace <name>', 'the namespace of objects that name none');
  withExamples(addSettingsOptions(command).action(diff), [
    ['signalbox diff ../main/manifests manifests', 'Compare a branch with a checkout of main'],
    ['signalbox diff -k old/prod new/prod -o markdown', "Write a pull request's comment for a kustomize overlay"],
    ["signalbox diff old new -o sarif --ignore 'dns/*'", 'Feed code scanning, without the findings about DNS'],
  ]);
}

async function diff(oldPath: string, newPath: string, options: DiffOptions): Promise<void> {
  if (oldPath === '-' && newPath === '-') throw new UserError('BAD_INPUT', 'Only one side can come from stdin.');
  const [old, proposed] = await Promise.all([readSide(oldPath, options), readSide(newPath, options)]);
  const report = compareSides(old, proposed);
  const problems = newProblems(old, proposed);
  printReport(options.output, report, { json: () => ({ ...presentReport(report, PLAN_EFFECTS), problems }), problems });
  for (const problem of old.snapshot.problems()) printNote(`warning: ${describeProblem(problem)}`);
  for (const problem of problems) printNote(`error: ${describeProblem(problem)}`);
  const fails = report.findings.introduced.some(({ severity }) => FAILING[options.failOn]?.includes(severity));
  if (problems.length > 0) process.exitCode = EXIT.unusable;
  else if (fails) process.exitCode = EXIT.faults;
}

async function readSide(path: string, options: DiffOptions): Promise<Side> {
  const { partial, namespace, kustomize } = options;
  const { snapshot, ...read } = await readPaths(kustomize ? [] : [path], {
    onFileRead: showFilesRead,
    partial,
    namespace,
    kustomize: kustomize ? [path] : [],
  });
  return { ...read, snapshot: snapshot.withSettings(settingsFrom(options)), prefix: prefixOf(path) };
}

function prefixOf(path: string): string {
  return posix.normalize(path.replaceAll(sep, '/')).replace(/\/$/, '').replace(/^\.$/, '');
}
