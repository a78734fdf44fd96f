import { type Dirent, readdirSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { readBytes, reasonOf } from '../disk.ts';
import { type File, Files, isUnder, pathFrom, relativeTo } from '../rendering/files.ts';

const MAX_FILES = 500_000;
const MAX_LINK_DEPTH = 4;

/** A file, or the target of a link. */
export type Entry = File | { readonly link: string };

/** By path. */
export type Entries = ReadonlyMap<string, Entry>;

export function isUnsearched(name: string): boolean {
  return name === '.git' || name === 'node_modules';
}

/** Lists a folder of `top`. Files are read when first asked for. One whose content is that of `previous` stays the same value. */
export function listWorkTree(
  top: string,
  folder: string,
  nameOf: (path: string) => string,
  previous?: Entries,
): Entries {
  const entries = new Map<string, Entry>();
  const folders = [folder];
  for (const parent of folders) {
    for (const entry of childrenOf(join(top, parent))) {
      const path = posix.join(parent, entry.name);
      if (isUnsearched(entry.name)) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isSymbolicLink()) entries.set(path, { link: readlinkSync(join(top, path)) });
      else if (entry.isFile())
        entries.set(path, unchanged(previous?.get(path), join(top, path)) ?? onDisk(top, path, nameOf(path)));
    }
    if (entries.size > MAX_FILES)
      throw new UserError(
        'TOO_LARGE',
        `${top} has over ${MAX_FILES.toLocaleString('en')} files. Read a folder of it with --raw.`,
      );
  }
  return entries;
}

/** A folder that cannot be listed is missing to whatever needs it, which then says so. */
function childrenOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const contents = new WeakMap<Entry, Buffer>();

function onDisk(top: string, path: string, name: string): File {
  const file = {
    path,
    name,
    bytes: () => {
      try {
        const bytes = contents.get(file) ?? readBytes(join(top, path));
        contents.set(file, bytes);
        return bytes;
      } catch (error) {
        throw new UserError(
          'BAD_INPUT',
          `${name} cannot be read: ${error instanceof UserError ? error.message : reasonOf(error)}`,
        );
      }
    },
  };
  return file;
}

function unchanged(entry: Entry | undefined, absolute: string): Entry | undefined {
  if (!entry || 'link' in entry) return undefined;
  try {
    return (contents.get(entry)?.equals(readBytes(absolute)) ?? true) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** Links are followed within the entries alone, so one that leads out of the repository leads nowhere. */
export function filesOf(entries: Entries): Files {
  const links = [...entries].flatMap(([path, entry]) => {
    const target =
      'link' in entry && !entry.link.startsWith('/') ? pathFrom(posix.dirname(path), entry.link) : undefined;
    return target === undefined || isUnder(target, path) ? [] : { path, target };
  });
  let files = new Files([...entries].filter((entry): entry is [string, File] => !('link' in entry[1])));
  for (let depth = 0; depth < MAX_LINK_DEPTH && links.length > 0; depth += 1) {
    const added = new Map<string, File>();
    for (const { path, target } of links) {
      for (const [at, file] of files.under(target)) added.set(posix.join(path, relativeTo(target, at)), file);
      if (added.size > MAX_FILES)
        throw new UserError(
          'TOO_LARGE',
          `Links such as ${path} multiply the files past ${MAX_FILES.toLocaleString('en')}.`,
        );
    }
    files = files.with(added);
  }
  return files;
}
