import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { IGNORE_FILE } from '../../model/manifests/tool-settings.ts';
import { excluder, type IgnoreRules, isIgnored, patternsOf } from '../folder/exclusions.ts';
import { isSkippedFolder } from '../folder/walk.ts';
import { type Chart, ChartShelf } from '../rendering/chart-shelf.ts';
import { type File, type Files, isUnder, pathFrom, relativeTo, textOf } from '../rendering/files.ts';
import { plainUrl, type Setting } from '../rendering/scene.ts';
import { defaultBranch, mergeBase, remoteUrls } from './git.ts';
import { type RepositorySettings, readSettings, SETTINGS_FILE } from './settings-file.ts';
import { type Entries, filesOf, listWorkTree } from './work-tree.ts';

const KUBE_VERSION = '1.34.0';

export interface RepositoryOptions {
  /** One environment of all the manifests, with nothing rendered. */
  readonly raw?: boolean | undefined;
  readonly variables?: Readonly<Record<string, string>> | undefined;
  /** Folders that hold charts. */
  readonly charts?: readonly string[] | undefined;
  readonly pull?: boolean | undefined;
  readonly kubeVersion?: string | undefined;
  readonly exclude?: readonly string[] | undefined;
  readonly partial?: boolean | undefined;
  readonly namespace?: string | undefined;
}

/** Where a repository is, and which folder of it was named. */
export interface Site {
  /** Absolute. Nothing outside it is read. */
  readonly top: string;
  /** Environments are looked for in this folder of it. */
  readonly scope: string;
  /** What the names of the files in that folder start with. */
  readonly prefix: string;
}

/** A repository at one moment. */
export interface Repository extends Site, Setting {
  readonly entries: Entries;
  readonly options: RepositoryOptions;
  readonly settings: RepositorySettings;
  /** By the user's patterns. Such a file is still there for a build that names it, but its objects are left out. */
  isExcluded(path: string): boolean;
}

export function nameIn({ scope, prefix }: Site, path: string): string {
  return posix.join(prefix, relativeTo(scope, path));
}

/** The top is the nearest folder with a settings file or a Git work tree, else the folder itself. */
export function siteOf(folder: string, prefix: string): Site {
  const real = realpathSync(folder);
  let top = real;
  while (![SETTINGS_FILE, '.git'].some((name) => existsSync(join(top, name)))) {
    if (dirname(top) === top) return { top: real, scope: '.', prefix };
    top = dirname(top);
  }
  return { top, scope: relative(top, real).replaceAll(sep, '/') || '.', prefix };
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function openRepository(given: Site, options: RepositoryOptions): Repository {
  const site = isOwnTop(given) ? { ...given, top: join(given.top, given.scope), scope: '.' } : given;
  const isInGit = existsSync(join(site.top, '.git'));
  const surroundings = {
    urls: isInGit ? remoteUrls(site.top).map(plainUrl) : [],
    branches: ['main', 'master', ...(isInGit ? [defaultBranch(site.top) ?? []].flat() : [])],
  };
  return repositoryWith(
    { ...site, ...surroundings, options },
    listWorkTree(site.top, '.', (path) => nameIn(site, path)),
  );
}

export function filesInScope(site: Site): Files {
  return filesOf(listWorkTree(site.top, site.scope, (path) => nameIn(site, path)));
}

/** A copy of a repository that lies inside another: the paths that its deployers name start from the copy. */
function isOwnTop(site: Site): boolean {
  if (site.scope === '.') return false;
  const texts = [...filesInScope(site).byPath.values()].filter(({ path }) => /\.ya?ml$/.test(path)).map(textOf);
  const paths = texts
    .filter((text) => /fluxcd\.io|argoproj\.io/.test(text))
    .flatMap((text) =>
      [...text.matchAll(/\b(?:path|chart): *["']?(?:\.\/)?(\w[\w./-]*)/g)].map(([, path = '']) => path),
    );
  const found = (folder: string): number => paths.filter((path) => isFolder(join(site.top, folder, path))).length;
  return found(site.scope) > found('.');
}

export function refreshed(repository: Repository): Repository {
  const entries = listWorkTree(repository.top, '.', (path) => nameIn(repository, path), repository.entries);
  const isSame =
    entries.size === repository.entries.size &&
    [...entries].every(([path, entry]) => {
      const earlier = repository.entries.get(path);
      return earlier === entry || (earlier && 'link' in earlier && 'link' in entry && earlier.link === entry.link);
    });
  return isSame ? repository : repositoryWith(repository, entries);
}

export function withFiles(repository: Repository, changes: ReadonlyMap<string, File | undefined>): Repository {
  const entries = [...new Map([...repository.entries, ...changes])];
  return repositoryWith(
    repository,
    new Map(entries.flatMap(([path, entry]) => (entry ? [[path, entry] as const] : []))),
  );
}

/** The two sides of a change. */
export interface Revisions {
  readonly old: Repository;
  readonly proposed: Repository;
  /** The paths of submodules that have moved. */
  readonly submodules?: readonly string[];
}

export function sinceMergeBase(present: Repository, revision: string): Revisions & { readonly commit: string } {
  const { commit, branch, entries, submodules } = mergeBase(present.top, revision, present.entries, (path) =>
    nameIn(present, path),
  );
  const proposed = { ...present, branches: [...present.branches, branch] };
  return { commit, submodules, proposed, old: repositoryWith(proposed, entries) };
}

type Surroundings = Site & Pick<Repository, 'options' | 'urls' | 'branches'>;

export function repositoryWith(
  { top, scope, prefix, options, urls, branches }: Surroundings,
  entries: Entries,
): Repository {
  const files = filesOf(entries);
  const settings = readSettings(files.get(SETTINGS_FILE));
  const shelves = [
    ...(options.charts ?? []).map(chartFolder),
    ...settings.charts.map((path) => ({ files, path: pathFrom('.', path) ?? '' })),
  ];
  return {
    ...{ top, scope, prefix, options, urls, branches, entries, files, settings },
    variables: { ...settings.variables, ...options.variables },
    kubeVersion: options.kubeVersion ?? settings.kubeVersion ?? KUBE_VERSION,
    charts: new ChartShelf(shelves, options.pull ?? false),
    isExcluded: exclusionsOf({ top, scope, prefix }, files, settings, options),
  };
}

function chartFolder(folder: string): Chart {
  if (!isFolder(folder)) throw new UserError('BAD_INPUT', `--charts names ${folder}, which is not a folder.`);
  return { files: filesOf(listWorkTree(folder, '.', (path) => posix.join(folder, path))), path: '.' };
}

function exclusionsOf(
  { top, scope }: Site,
  files: Files,
  settings: RepositorySettings,
  { exclude = [] }: RepositoryOptions,
): Repository['isExcluded'] {
  const ignoreFiles = [...files.byPath]
    .filter(([path]) => posix.basename(path) === IGNORE_FILE)
    .sort(([a], [b]) => a.length - b.length);
  const rules: (IgnoreRules & { readonly at: string })[] = [
    ...(settings.exclude.length > 0 ? [{ at: '.', lines: settings.exclude.join('\n') }] : []),
    ...ignoreFiles.map(([path, file]) => ({ at: posix.dirname(path), lines: textOf(file) })),
  ]
    .map(({ at, lines }) => ({ at, folder: join(top, at), patterns: patternsOf(lines) }))
    // A folder that is named on the command line is always read.
    .filter((it) => it.at === scope || !isUnder(it.at, scope) || !isIgnored([it], join(top, scope), true));
  if (rules.length + exclude.length === 0) return () => false;
  const byFlag = excluder(exclude, join(top, scope));
  return (path) => {
    const [absolute, isWhole] = [join(top, path), files.isFolder(path)];
    const above = rules.filter(({ at }) => at !== path && isUnder(at, path));
    return (
      path !== scope && ((isUnder(scope, path) && byFlag(absolute, isWhole)) || isIgnored(above, absolute, isWhole))
    );
  };
}

/** The files in which environments are looked for. */
export function searchedFiles({
  files,
  scope,
  isExcluded,
}: Pick<Repository, 'files' | 'scope' | 'isExcluded'>): File[] {
  const isInView = (path: string): boolean => !relativeTo(scope, path).split('/').slice(0, -1).some(isSkippedFolder);
  return files
    .under(scope)
    .flatMap(([path, file]) => (path === file.path && isInView(path) && !isExcluded(path) ? file : []));
}
