// Reads Git's objects. Nothing is checked out, and neither the index nor any file is written.
import { spawnSync } from 'node:child_process';
import { UserError } from '../../../common/errors.ts';
import { MAX_FILE_BYTES } from '../../../common/yaml/read.ts';
import { fileWith } from '../rendering/files.ts';
import type { Entries, Entry } from './work-tree.ts';

const ABSENT = '000000';
const LINK = '120000';
const SUBMODULE = '160000';

function git(folder: string, args: readonly string[], input = ''): Buffer | Error {
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' };
  const options = { cwd: folder, env, input, maxBuffer: 4 * MAX_FILE_BYTES, timeout: 120_000 };
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'diff.autoRefreshIndex=false', ...args], options);
  return status === 0 ? stdout : (error ?? new Error(`${stderr}`.trim().replace(/^fatal: /, '')));
}

function linesOf(folder: string, ...args: string[]): string[] {
  const output = git(folder, args);
  return output instanceof Error ? [] : `${output}`.split('\n').filter(Boolean);
}

function required(output: Buffer | Error): Buffer {
  if (output instanceof Error) throw new UserError('BAD_INPUT', `git failed: ${output.message}`);
  return output;
}

export function remoteUrls(folder: string): string[] {
  const urls = linesOf(folder, 'config', '--local', '--get-regexp', '^remote\\..*\\.url$').map((line) =>
    line.replace(/^\S+ /, ''),
  );
  return urls.filter((url) => /^(?!file:)(\w+:\/\/|[^/]+:)/.test(url));
}

export function defaultBranch(folder: string): string | undefined {
  return linesOf(folder, 'symbolic-ref', '--short', 'refs/remotes/origin/HEAD')[0]?.replace(/^origin\//, '');
}

/** The latest first. */
export function branchesOf(folder: string): string[] {
  const format = '--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)';
  return linesOf(folder, 'for-each-ref', '--count=50', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes');
}

export interface Base {
  readonly commit: string;
  /** The branch, if that is what was named. */
  readonly branch: string;
  readonly entries: Entries;
  /** The paths of submodules that are at another commit. Their earlier files are not at hand. */
  readonly submodules: readonly string[];
}

/** The work tree as it was at the merge base. Files that Git ignores, such as a chart's fetched dependencies, stay. */
export function mergeBase(folder: string, revision: string, present: Entries, nameOf: (path: string) => string): Base {
  const commit = mergeBaseCommit(folder, revision);
  const fieldsOf = (...args: string[]): string[] => `${required(git(folder, args))}`.split('\0').slice(0, -1);
  const fields = fieldsOf(
    'diff-index',
    '--raw',
    '-z',
    '--no-renames',
    '--no-abbrev',
    '--relative',
    '--ignore-submodules=dirty',
    commit,
    '--',
  );
  const changes = fields.flatMap((line, index) => {
    const [mode = '', newMode, id = ''] = line.slice(1).split(' ');
    return index % 2 === 0 ? { mode, newMode, id, path: fields[index + 1] ?? '' } : [];
  });
  const entries = new Map<string, Entry>(present);
  for (const path of [...fieldsOf('ls-files', '-z', '--others', '--exclude-standard'), ...changes.map((it) => it.path)])
    entries.delete(path);
  const stored = changes.filter(({ mode }) => mode !== ABSENT && mode !== SUBMODULE);
  const blobs = required(git(folder, ['cat-file', '--batch'], stored.map(({ id }) => `${id}\n`).join('')));
  let offset = 0;
  for (const { mode, path } of stored) {
    const start = blobs.indexOf('\n', offset) + 1;
    const size = Number(blobs.toString('latin1', offset, start).split(' ')[2]);
    if (Number.isNaN(size)) throw new UserError('BAD_INPUT', `Git does not have ${path} as it was at ${revision}.`);
    const bytes = blobs.subarray(start, start + size);
    entries.set(path, mode === LINK ? { link: `${bytes}` } : fileWith({ path, name: nameOf(path) }, bytes));
    offset = start + size + 1;
  }
  const submodules = changes
    .filter(({ mode, newMode }) => mode === SUBMODULE || newMode === SUBMODULE)
    .map(({ path }) => path);
  return { commit, branch: revision.replace(/^origin\//, ''), entries, submodules };
}

function mergeBaseCommit(folder: string, revision: string): string {
  const inside = git(folder, ['rev-parse', '--is-inside-work-tree']);
  if (inside instanceof Error)
    throw new UserError('BAD_INPUT', `A revision can only be compared in a Git work tree: ${inside.message}`);
  const resolve = (name: string): string[] =>
    linesOf(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  // A pipeline's clone has the remote's branches, and none of its own.
  const [tip] = /^[^-\0][^\0]*$/.test(revision) ? [...resolve(revision), ...resolve(`origin/${revision}`)] : [];
  if (!tip) throw new UserError('BAD_INPUT', `Git knows no revision "${revision}". In a pipeline, fetch it first.`);
  const [commit] = linesOf(folder, 'merge-base', 'HEAD', tip);
  if (commit) return commit;
  throw new UserError(
    'BAD_INPUT',
    `HEAD and ${revision} have no commit in common. If the clone is shallow, run git fetch --unshallow.`,
  );
}
