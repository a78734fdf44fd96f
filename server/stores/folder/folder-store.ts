import { realpathSync, statSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { UserError } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOfRef, type ObjectRef } from '../../../common/object.ts';
import { sameAnswer } from '../../model/snapshot/reads.ts';
import { reasonOf } from '../disk.ts';
import { FILE_RULES } from '../file-rules.ts';
import type { SyncStatus, WritableStore } from '../store.ts';
import { type Contents, contentsOf, type ReadOptions } from './contents.ts';
import { folderWriter, type WritableFolder } from './folder-writer.ts';
import { loadFile } from './source-file.ts';
import { readTree, type Tree } from './tree.ts';
import { isReadName, isSkippedFolder } from './walk.ts';

export interface FolderOptions extends ReadOptions {
  /** Follow edits made by other programs; true if not given. */
  readonly watch?: boolean | undefined;
}

/** Lets an editor's save or a `git checkout` finish before the folder is read again. */
const REFRESH_DELAY_MS = 60;

export async function openFolder(path: string, options: FolderOptions = {}): Promise<WritableStore> {
  const root = realFolder(path);
  const folder = new Folder(root, options);
  if (options.watch ?? true) await folder.watch();
  return {
    identity: { type: 'FOLDER', name: basename(root), address: root, defaultNamespace: options.namespace ?? 'default' },
    rules: FILE_RULES,
    snapshot: () => folder.contents.snapshot,
    status: () => folder.status(),
    synced: async () => {},
    onChange: (listener) => folder.onChange(listener),
    read: async (ref) => folder.read(ref),
    refresh: () => folder.refresh(),
    writer: folderWriter(folder),
    close: () => folder.close(),
  };
}

function realFolder(path: string): string {
  try {
    if (statSync(path).isDirectory()) return realpathSync(path);
  } catch (error) {
    throw new UserError('BAD_INPUT', `Cannot open the folder ${path}: ${reasonOf(error)}.`);
  }
  throw new UserError('BAD_INPUT', `${path} is a file, not a folder.`);
}

function notesOn({ passedOver, problems, namespaces }: Tree): unknown {
  return [passedOver, problems, [...namespaces]];
}

/** A folder's files as last read, kept up to date. */
class Folder implements WritableFolder {
  readonly root: string;
  readonly options: FolderOptions;
  readonly #listeners = new Set<() => void>();
  tree: Tree;
  contents: Contents;
  #watcher: FSWatcher | undefined;
  #watchFailure: { readonly message: string; readonly staleSince: string } | undefined;
  #pendingRefresh: NodeJS.Timeout | undefined;

  constructor(root: string, options: FolderOptions) {
    this.root = root;
    this.options = options;
    this.tree = readTree(root, options);
    this.contents = contentsOf(this.tree, options);
  }

  status(): SyncStatus {
    const { snapshot } = this.contents;
    return {
      phase: this.#watchFailure ? 'STALE' : 'LIVE',
      ...this.#watchFailure,
      kinds: snapshot.kinds().map((kind) => ({ kind, coverage: snapshot.coverage(kind) })),
      passedOver: this.tree.passedOver,
    };
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  read(ref: ObjectRef): KubeObject | undefined {
    const file = this.contents.definitions.get(keyOfRef(ref))?.at(-1)?.file;
    if (!file || loadFile({ name: file.name, path: file.path }, file) !== file) this.refresh();
    return this.contents.snapshot.find(ref);
  }

  async watch(): Promise<void> {
    const { watch } = await import('chokidar');
    const watcher = watch(this.root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        (stats?.isFile() === true && !isReadName(basename(path))) ||
        relative(this.root, path).split(sep).slice(0, -1).some(isSkippedFolder),
    });
    this.#watcher = watcher;
    // Raw events too: chokidar drops a change that closely follows another.
    watcher.on('all', () => this.#refreshSoon()).on('raw', () => this.#refreshSoon());
    watcher.on('error', (error) => {
      const message = `Edits to the folder may go unnoticed: ${(error as Error).message}`;
      this.#watchFailure ??= { message, staleSince: new Date().toISOString() };
      this.#notify();
    });
    await new Promise<void>((resolve) => watcher.once('ready', resolve));
    this.refresh();
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
    clearTimeout(this.#pendingRefresh);
    this.#listeners.clear();
  }

  #refreshSoon(): void {
    this.#pendingRefresh ??= setTimeout(() => {
      this.#pendingRefresh = undefined;
      this.refresh();
    }, REFRESH_DELAY_MS);
  }

  refresh(): void {
    const before = this.tree;
    const tree = readTree(this.root, { previous: before, exclude: this.options.exclude });
    this.tree = tree;
    const isSame =
      sameAnswer(tree.manifests, before.manifests) &&
      sameAnswer(tree.unread, before.unread) &&
      sameJson(notesOn(tree), notesOn(before));
    if (isSame) return;
    this.contents = contentsOf(tree, this.options, this.contents);
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
