import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { type InputProblem, UserError } from '../../../common/errors.ts';
import { byBytes } from '../../../common/text.ts';
import { EXCLUDED, IGNORE_FILE } from '../../model/manifests/tool-settings.ts';
import { isInside, reasonOf } from '../disk.ts';
import { excluder, type IgnoreRules, isIgnored, rulesAbove, rulesIn } from './exclusions.ts';

export interface PassedOver {
  readonly file: string;
  readonly reason: string;
}

export interface FoundFile {
  /** As shown to the user, with forward slashes. */
  readonly name: string;
  /** Absolute, with links resolved. */
  readonly path: string;
}

export interface Listing {
  readonly files: FoundFile[];
  /** Files with any other ending, which a kustomization may still name. */
  readonly others: FoundFile[];
  /** The paths of the folders that were entered. */
  readonly folders: string[];
  readonly passedOver: PassedOver[];
  readonly problems: InputProblem[];
}

/** A folder that exists while a file beside it is being written. */
export const LOCK_NAME = '.signalbox.lock';

const MANIFEST_NAME = /\.(ya?ml|json)$|^Kustomization$/i;

/** Sources of manifests. They give no objects, but what they mention and whether they change still counts. */
export const PROGRAM_NAME = /\.(jsonnet|libsonnet|cue)$/i;
export const TEMPLATE_NAME = /\.(tpl|gotmpl)$|\.ya?ml\.(j2|jinja2?|tmpl|template|erb|in)$/i;

export function isReadName(name: string): boolean {
  return name === IGNORE_FILE || [MANIFEST_NAME, PROGRAM_NAME, TEMPLATE_NAME].some((pattern) => pattern.test(name));
}

/** Hidden folders in which applications keep their manifests or their chart. */
const DEPLOYMENT_FOLDER = /^\.(k8s|kubernetes|helm|deploy)$/;

export function isSkippedFolder(name: string): boolean {
  return (name.startsWith('.') && !DEPLOYMENT_FOLDER.test(name)) || name === 'node_modules';
}

export function fileProblem(file: string, message: string): InputProblem {
  return { message, location: { file, line: 1, column: 1 } };
}

/** Lists the files under a real path. Like kubectl, it follows links to files but not to folders. */
export function walk(root: string, rootName = '', exclude: readonly string[] = []): Listing {
  const listing: Listing = { files: [], others: [], folders: [], passedOver: [], problems: [] };
  const linked: FoundFile[] = [];
  const isExcluded = excluder(exclude, root);

  function readRules(name: string, read: () => IgnoreRules[]): IgnoreRules[] {
    try {
      return read();
    } catch (error) {
      const message = error instanceof UserError ? error.message : `This file cannot be read: ${reasonOf(error)}.`;
      listing.problems.push(fileProblem(posix.join(name, IGNORE_FILE), message));
      return [];
    }
  }

  function visitFolder(path: string, name: string, inherited: readonly IgnoreRules[]): void {
    listing.folders.push(path);
    const rules = [...inherited, ...readRules(name, () => rulesIn(path))];
    try {
      const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => byBytes(a.name, b.name));
      for (const entry of entries) visit(entry, join(path, entry.name), posix.join(name, entry.name), rules);
    } catch (error) {
      listing.problems.push(fileProblem(name || '.', `This folder cannot be read: ${reasonOf(error)}.`));
    }
  }

  function visit(entry: Dirent, path: string, name: string, rules: readonly IgnoreRules[]): void {
    if (entry.name === '.git' || entry.name === LOCK_NAME) return;
    const isFolder = entry.isDirectory();
    if (entry.name !== IGNORE_FILE && (isExcluded(path, isFolder) || isIgnored(rules, path, isFolder))) {
      if (isFolder || isReadName(entry.name))
        listing.passedOver.push({ file: isFolder ? `${name}/` : name, reason: EXCLUDED });
    } else if (entry.isSymbolicLink()) visitLink(path, name);
    else if (entry.isFile()) (isReadName(entry.name) ? listing.files : listing.others).push({ name, path });
    else if (isFolder && !isSkippedFolder(entry.name)) visitFolder(path, name, rules);
    else if (isFolder) listing.passedOver.push({ file: `${name}/`, reason: 'A hidden or tool folder.' });
  }

  function visitLink(link: string, name: string): void {
    try {
      const path = realpathSync(link);
      const target = statSync(path);
      if (target.isFile() && isReadName(name)) linked.push({ name, path });
      if (target.isDirectory() && !isInside(root, path)) {
        listing.passedOver.push({ file: `${name}/`, reason: 'A link to a folder elsewhere.' });
      }
    } catch (error) {
      const reason = `A link that leads nowhere: ${reasonOf(error)}.`;
      if (isReadName(name)) listing.passedOver.push({ file: name, reason });
    }
  }

  visitFolder(
    root,
    rootName,
    readRules(posix.join(rootName, '..'), () => rulesAbove(root)),
  );
  return { ...listing, files: uniqueBy([...listing.files, ...linked], ({ path }) => path) };
}
