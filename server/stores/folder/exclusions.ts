import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { IGNORE_FILE } from '../../model/manifests/tool-settings.ts';
import { readBytes } from '../disk.ts';
import { decode } from './encoding.ts';

/** The lines of one ignore file, and the folder that they start from. */
export interface IgnoreRules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** The rules of a folder's own ignore file, if it has one. Throws if that cannot be read. */
export function rulesIn(folder: string): IgnoreRules[] {
  const path = join(folder, IGNORE_FILE);
  return existsSync(path) ? [{ folder, patterns: patternsOf(decode(readBytes(path)).text) }] : [];
}

/** The rules of the folders above, up to the top of the Git repository, but none that leave out all of `root`. */
export function rulesAbove(root: string): IgnoreRules[] {
  const above: string[] = [];
  for (let folder = root; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (dirname(folder) === folder) return [];
    above.unshift(dirname(folder));
  }
  return above.flatMap(rulesIn).filter((rules) => !isIgnored([rules], root, true));
}

/** `rules` are in order from the top. As in Git, the nearest file that speaks of a path decides. */
export function isIgnored(rules: readonly IgnoreRules[], path: string, isFolder: boolean): boolean {
  const results = rules.map(({ folder, patterns }) => patterns.test(routeOf(folder, path, isFolder)));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The patterns of `--exclude`. One may start from the folder that is read, or from the working directory. */
export function excluder(globs: readonly string[], root: string): (path: string, isFolder: boolean) => boolean {
  const patterns = patternsOf(globs.map(anchored));
  const starts = globs.length > 0 ? [root, process.cwd()] : [];
  const usable = starts.filter((start) => {
    const route = routeOf(start, root, true);
    return start === root || (ignore.isPathValid(route) && !isAbsolute(route) && !patterns.ignores(route));
  });
  return (path, isFolder) => usable.some((start) => patterns.ignores(routeOf(start, path, isFolder)));
}

/** A shell completes a path as `./legacy` or in full, neither of which matches anything in gitignore's syntax. */
function anchored(glob: string): string {
  const here = `${process.cwd().replaceAll(sep, '/')}/`;
  return glob.startsWith(here) ? glob.slice(here.length - 1) : glob.replace(/^\.\//, '/');
}

export function patternsOf(lines: string | readonly string[]): Ignore {
  // A file may be named `...`, which the package would refuse as a relative path.
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}

function routeOf(from: string, path: string, isFolder: boolean): string {
  return posix.join(...relative(from, path).split(sep), isFolder ? '/' : '');
}
