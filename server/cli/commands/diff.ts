import { lstatSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { UserError } from '../../../common/errors.ts';
import { compareFiles, presentFileComparison } from '../../answers/plan/comparison.ts';
import { describeAmount } from '../../changes/amount-read.ts';
import type { Side } from '../../changes/diff/changed-files.ts';
import { repositorySides } from '../../changes/diff/repository-sides.ts';
import { type Parser, sharedParser } from '../../model/manifests/within-heap.ts';
import { readPaths } from '../../stores/folder/read-paths.ts';
import {
  isFolder,
  type Repository,
  type Revisions,
  repositoryWith,
  sinceMergeBase,
} from '../../stores/repository/repository.ts';
import { EXIT } from '../exit-codes.ts';
import { addGateOptions, type GateOptions, gateFrom } from '../gate-options.ts';
import { problemErrors, problemWarnings } from '../notes.ts';
import {
  addSettingsOptions,
  excludeOption,
  outputOption,
  type SettingsOptions,
  settingsFrom,
  withExamples,
} from '../options.ts';
import { printNote } from '../output.ts';
import { showFilesRead, showProgress } from '../progress.ts';
import { printReport, REPORT_FORMATS, type ReportFormat } from '../report.ts';
import {
  addRepositoryOptions,
  prefixOf,
  type RepositoryFlags,
  refuseRepositoryFlags,
  repositoryAt,
  requireRepository,
} from '../repository-options.ts';
import { printRepositoryReport } from '../repository-report.ts';

interface DiffOptions extends SettingsOptions, GateOptions, RepositoryFlags {
  readonly base?: string;
  readonly output: ReportFormat;
  readonly kustomize?: boolean;
  readonly partial?: boolean;
  readonly exclude?: readonly string[];
  readonly namespace?: string;
}

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('Show what going from one set of files to another does, and whether it is safe, with no cluster.')
    .argument(
      '[old]',
      'a folder, a file, or - for stdin; one that does not exist counts as empty. With --base, the folder to compare',
    )
    .argument('[new]', 'the same, as proposed')
    .addOption(
      new Option('--base <revision>', 'compare the work tree with its merge base with this Git revision').conflicts(
        'kustomize',
      ),
    )
    .addOption(outputOption(REPORT_FORMATS))
    .option('-k, --kustomize', 'render both folders through kubectl')
    .option('--partial', 'the files are only part of a cluster: what they lack is unknown, not missing')
    .addOption(excludeOption())
    .option('-n, --namespace <name>', 'the namespace of objects that name none');
  withExamples(addSettingsOptions(addRepositoryOptions(addGateOptions(command))).action(diff), [
    ['signalbox diff --base main', 'See what a branch does, in every environment that it reaches'],
    ['signalbox diff ../main/manifests manifests', 'Compare a branch with a checkout of main'],
    ['signalbox diff old new --fail-on error,outage,exposure', 'Fail a pull request that stops or exposes a host'],
    ['signalbox diff -k old/prod new/prod -o markdown', "Write a pull request's comment for a kustomize overlay"],
    ["signalbox diff old new -o sarif --ignore 'dns/*'", 'Feed code scanning, without the findings about DNS'],
  ]);
}

async function diff(oldPath: string | undefined, newPath: string | undefined, options: DiffOptions): Promise<void> {
  if (options.base !== undefined) {
    if (newPath !== undefined) throw new UserError('BAD_INPUT', 'With --base, name one folder at most.');
    return diffRevisions(sinceMergeBase(requireRepository(oldPath ?? '.', options), options.base), options);
  }
  if (oldPath === undefined || newPath === undefined)
    throw new UserError('BAD_INPUT', 'Name the old and the new files, or a revision with --base.');
  const revisions = options.kustomize ? undefined : await revisionsAt(oldPath, newPath, options);
  return revisions ? diffRevisions(revisions, options) : diffFiles(oldPath, newPath, options);
}

/** Undefined unless both sides are folders or absent, and one has something to render. */
async function revisionsAt(oldPath: string, newPath: string, options: DiffOptions): Promise<Revisions | undefined> {
  if (![oldPath, newPath].every((path) => isFolder(path) || isAbsent(path))) return undefined;
  const [old, proposed] = await Promise.all([repositoryAt(oldPath, options), repositoryAt(newPath, options)]);
  const either = old ?? proposed;
  if (!either) return undefined;
  const other = (path: string): Repository => {
    if (isFolder(path)) return requireRepository(path, options);
    printNote(`note: ${path} does not exist, so it counts as empty.`);
    return repositoryWith(either, new Map());
  };
  return { old: old ?? other(oldPath), proposed: proposed ?? other(newPath) };
}

async function diffRevisions(revisions: Revisions, options: DiffOptions): Promise<void> {
  showProgress('Rendering…');
  const sides = await repositorySides(revisions, settingsFrom(options), options.env);
  printRepositoryReport(options.output, sides, gateFrom(options), revisions.proposed.settings.acceptOutages);
}

async function diffFiles(oldPath: string, newPath: string, options: DiffOptions): Promise<void> {
  refuseRepositoryFlags(options);
  if (oldPath === '-' && newPath === '-') throw new UserError('BAD_INPUT', 'Only one side can come from stdin.');
  if (isAbsent(oldPath) && isAbsent(newPath))
    throw new UserError('BAD_INPUT', `Neither ${oldPath} nor ${newPath} exists.`);
  const parse = sharedParser();
  const [old, proposed] = await Promise.all([readSide(oldPath, options, parse), readSide(newPath, options, parse)]);
  const comparison = compareFiles(old, proposed);
  const { problems, read } = comparison;
  const passes = printReport(options.output, comparison, {
    gate: gateFrom(options),
    json: (verdict) => presentFileComparison(comparison, verdict),
    problems,
    lastLines: [`Read ${describeAmount(read.new)}.`],
  });
  for (const line of [...problemWarnings(old.snapshot.problems()), ...problemErrors(problems)]) printNote(line);
  if (problems.length > 0) process.exitCode = EXIT.unusable;
  else if (!passes) process.exitCode = EXIT.faults;
}

async function readSide(path: string, options: DiffOptions, parse: Parser): Promise<Side> {
  const { partial, namespace, exclude, kustomize } = options;
  const paths = isAbsent(path) ? [] : [path];
  if (paths.length === 0) printNote(`note: ${path} does not exist, so it counts as empty.`);
  const { snapshot, ...read } = await readPaths(kustomize ? [] : paths, {
    onFileRead: showFilesRead,
    parse,
    partial,
    namespace,
    exclude,
    kustomize: kustomize ? paths : [],
  });
  return { ...read, snapshot: snapshot.withSettings(settingsFrom(options)), prefix: prefixOf(path) };
}

/** A path that we may not look at counts as present, so that reading it reports the error. */
function isAbsent(path: string): boolean {
  try {
    return path !== '-' && lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
