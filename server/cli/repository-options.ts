import { posix, sep } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { findRepository } from '../stores/repository/discovery.ts';
import {
  isFolder,
  openRepository,
  type Repository,
  type RepositoryOptions,
  siteOf,
} from '../stores/repository/repository.ts';
import { KUBE_VERSION } from '../stores/repository/settings-file.ts';

export interface RepositoryFlags extends Omit<RepositoryOptions, 'variables'> {
  readonly env?: readonly string[];
  readonly var?: readonly Assignment[];
}

export interface Assignment {
  readonly from: string;
  readonly to: string;
}

export function addRepositoryOptions(command: Command): Command {
  const more = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
  return command
    .optionsGroup('GitOps repository:')
    .option('--env <name>', 'an environment, by its name, the end of its name or a glob; repeatable', more)
    .option('--var <name=value>', "the value of one of Flux's variables; repeatable", moreAssignments)
    .option('--charts <folder>', 'a folder of charts, unpacked or as archives; repeatable', more)
    .option('--pull', 'fetch the charts that are not at hand, with helm pull')
    .option('--kube-version <version>', 'the version of Kubernetes that charts are rendered for', kubeVersion)
    .addOption(
      new Option('--raw', 'read the files flat, and render nothing').conflicts(['env', 'var', 'charts', 'pull']),
    )
    .optionsGroup('Options:');
}

export function moreAssignments(text: string, earlier: readonly Assignment[] = []): Assignment[] {
  const [, from, to] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (from === undefined || to === undefined)
    throw new InvalidArgumentError('Write it with an equals sign, as NAME=VALUE.');
  return [...earlier, { from, to }];
}

function kubeVersion(text: string): string {
  if (!KUBE_VERSION.test(text)) throw new InvalidArgumentError('A version is written as 1.34 or 1.34.0.');
  return text;
}

export function prefixOf(path: string): string {
  return posix.normalize(path.replaceAll(sep, '/')).replace(/\/$/, '').replace(/^\.$/, '');
}

function optionsFrom(flags: RepositoryFlags): RepositoryOptions {
  const { raw, charts, pull, kubeVersion, exclude, partial, namespace } = flags;
  const variables = flags.var && Object.fromEntries(flags.var.map(({ from, to }) => [from, to]));
  return { raw, charts, pull, kubeVersion, exclude, partial, namespace, variables };
}

/** Undefined for what is read as it is: a file, a plain folder, or anything with `--raw`. */
export async function repositoryAt(
  path: string,
  flags: RepositoryFlags,
  prefix = prefixOf(path),
): Promise<Repository | undefined> {
  if (path === '-' || !isFolder(path)) return undefined;
  return flags.env ? requireRepository(path, flags, prefix) : findRepository(siteOf(path, prefix), optionsFrom(flags));
}

/** A plain folder is one too, with one environment. */
export function requireRepository(path: string, flags: RepositoryFlags, prefix = prefixOf(path)): Repository {
  if (!isFolder(path)) throw new UserError('BAD_INPUT', `${path} is not a folder.`);
  return openRepository(siteOf(path, prefix), optionsFrom(flags));
}

/** For where no repository is read, so that a flag is not passed over in silence. */
export function refuseRepositoryFlags({ env, var: variables, charts, pull }: RepositoryFlags): undefined {
  if (env ?? variables ?? charts ?? pull)
    throw new UserError('BAD_INPUT', '--env, --var, --charts and --pull need one folder, which holds the repository.');
}
