import { accessSync, constants, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { maskedFile } from '../../model/manifests/masked-file.ts';
import { mayHoldSecrets } from '../../model/secrets/secrets.ts';
import { createFile, isInside, isTaken, reasonOf, replaceFile } from '../disk.ts';
import { layoutOf } from '../file-layout.ts';
import type { DryRun, FileTexts, StoreWriter, Write } from '../store.ts';
import { type Contents, contentsOf, type ReadOptions } from './contents.ts';
import { encode, UTF_8 } from './encoding.ts';
import { type FileChange, fileChangeFor } from './file-change.ts';
import { kustomizationStep } from './kustomization.ts';
import { whileLocked } from './lock.ts';
import { layoutAround } from './restoring.ts';
import { fromText } from './source-file.ts';
import type { Tree } from './tree.ts';

/** What writing needs of an open folder. `refresh` replaces `tree` and `contents`. */
export interface WritableFolder {
  readonly root: string;
  readonly options: ReadOptions;
  readonly tree: Tree;
  readonly contents: Contents;
  refresh(): void;
}

/** File access is synchronous, so that nothing in this process comes between a write's check and the write. */
export function folderWriter(folder: WritableFolder): StoreWriter {
  return {
    dryRun: async (write) => dryRun(folder, write),
    write: (write) => writeLocked(folder, write),
    filesAfter: (writes) => filesAfter(folder, writes),
  };
}

function dryRun(folder: WritableFolder, write: Write): DryRun {
  try {
    const { name, file, text, object } = changeFor(folder, write);
    const holders = [...(file?.objects ?? []), ...(object ? [object] : [])];
    const [before, after] = [maskedFile(file?.text ?? '', holders), maskedFile(text, holders)];
    const stats = file && statSync(file.path, { throwIfNoEntry: false });
    const layout =
      write.action === 'DELETE' && file && stats ? layoutAround(write.current, file, stats.mode) : undefined;
    const manualStep =
      file && text ? undefined : kustomizationStep(folder.tree.loaded.values(), name, file ? 'removed' : 'created');
    return {
      outcome: 'ACCEPTED',
      object,
      conflicts: [],
      file: { name, before, after, modifiedAt: stats?.mtimeMs },
      layout,
      manualStep,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code === 'FORBIDDEN') return { outcome: 'UNVERIFIED', reason: error.message, isForbidden: true };
    return { outcome: 'REJECTED', reason: error.message };
  }
}

function filesAfter(folder: WritableFolder, writes: readonly Write[]): FileTexts[] {
  const files = new Map(folder.tree.manifests.map((file) => [file.name, file]));
  for (const write of writes) {
    const contents = contentsOf({ ...folder.tree, manifests: [...files.values()] }, folder.options);
    const { name, file, text } = fileChangeFor(write, contents, (free) => !files.has(free) && isFree(folder, free));
    files.set(name, fromText({ name, path: join(folder.root, name) }, text, file));
  }
  return [...files.values()].flatMap(({ name, text, encoding }) => {
    const before = folder.tree.loaded.get(name)?.text ?? '';
    if (before === text) return [];
    if (encoding.charset !== 'utf-8') throw new UserError('REJECTED', `${name} is UTF-16, which git takes for binary.`);
    const asStored = (content: string): string => content && encode(content, encoding).toString();
    return [{ name, before: asStored(before), after: asStored(text) }];
  });
}

/** Which file to lock is known only after reading, so what was read is checked again under the lock. */
async function writeLocked(folder: WritableFolder, write: Write): Promise<KubeObject | undefined> {
  folder.refresh();
  const { contents } = folder;
  const planned = changeFor(folder, write);
  const written = await whileLocked(planned, () => {
    folder.refresh();
    const change = folder.contents === contents ? planned : changeFor(folder, write);
    return change.path === planned.path ? { stored: writeFile(folder, change) } : undefined;
  });
  return written ? written.stored : writeLocked(folder, write);
}

function writeFile(folder: WritableFolder, change: FileChange & { readonly path: string }): KubeObject | undefined {
  const { name, file, path, text, object } = change;
  const { encoding = UTF_8, mode = object && mayHoldSecrets(object) ? 0o600 : 0o666 } =
    (object && layoutOf(object)) ?? {};
  try {
    if (!file) createFile(path, encode(text, encoding), mode);
    else if (text === '') rmSync(path);
    else if (text !== file.text) replaceFile(path, encode(text, file.encoding));
  } catch (error) {
    throw new UserError('WRITE_FAILED', `Cannot write ${name}: ${reasonOf(error)}.`);
  }
  folder.refresh();
  return object && folder.contents.snapshot.find(refOf(object));
}

function changeFor(folder: WritableFolder, write: Write): FileChange & { readonly path: string } {
  const change = fileChangeFor(write, folder.contents, (name) => isFree(folder, name));
  const path = change.file?.path ?? join(folder.root, change.name);
  try {
    if (!isInside(folder.root, realpathSync(dirname(path)))) {
      throw new UserError('REJECTED', `${change.name} is a link that leads out of the folder, so it is only read.`);
    }
    for (const needed of change.file ? [dirname(path), path] : [dirname(path)]) accessSync(needed, constants.W_OK);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError('FORBIDDEN', `Cannot write ${change.name}: ${reasonOf(error)}.`);
  }
  return { ...change, path };
}

function isFree(folder: WritableFolder, name: string): boolean {
  const path = join(folder.root, name);
  return isTaken(dirname(path)) && !isTaken(path);
}
