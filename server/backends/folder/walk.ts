import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { uniqueBy } from '../../model/collections.ts';
import type { InputProblem } from '../../model/errors.ts';
import { byBytes } from '../../model/text.ts';
import { isInside, reasonOf } from './disk.ts';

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
  readonly passedOver: PassedOver[];
  readonly problems: InputProblem[];
}

const MANIFEST_NAME = /\.(ya?ml|json)$|^Kustomization$/i;

/** Sources of manifests. They give no objects, but what they mention and whether they change still counts. */
export const PROGRAM_NAME = /\.(jsonnet|libsonnet|cue)$/i;
export const TEMPLATE_NAME = /\.(tpl|gotmpl)$|\.ya?ml\.(j2|jinja2?|tmpl|template|erb|in)$/i;

export function isReadName(name: string): boolean {
  return [MANIFEST_NAME, PROGRAM_NAME, TEMPLATE_NAME].some((pattern) => pattern.test(name));
}

export function isSkippedFolder(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function fileProblem(file: string, message: string): InputProblem {
  return { message, location: { file, line: 1, column: 1 } };
}

/** Lists the YAML and JSON files under a real path. Like kubectl, it follows links to files but not to folders. */
export function walk(root: string, rootName = ''): Listing {
  const listing: Listing = { files: [], passedOver: [], problems: [] };
  const linked: FoundFile[] = [];

  function visitFolder(path: string, name: string): void {
    try {
      const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => byBytes(a.name, b.name));
      for (const entry of entries) visit(entry, join(path, entry.name), posix.join(name, entry.name));
    } catch (error) {
      listing.problems.push(fileProblem(name || '.', `This folder cannot be read: ${reasonOf(error)}.`));
    }
  }

  function visit(entry: Dirent, path: string, name: string): void {
    if (entry.name === '.git') return;
    if (entry.isSymbolicLink()) visitLink(path, name);
    else if (entry.isFile() && isReadName(entry.name)) listing.files.push({ name, path });
    else if (entry.isDirectory() && !isSkippedFolder(entry.name)) visitFolder(path, name);
    else if (entry.isDirectory()) listing.passedOver.push({ file: `${name}/`, reason: 'A hidden or tool folder.' });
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

  visitFolder(root, rootName);
  return { ...listing, files: uniqueBy([...listing.files, ...linked], ({ path }) => path) };
}
