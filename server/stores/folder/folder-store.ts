import { realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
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
import { FolderWatcher } from './watcher.ts';

export interface FolderOptions extends ReadOptions {
  /** Follow edits made by other programs; true if not given. */
  readonly watch?: boolean | undefined;
}

export async function openFolder(path: string, options: FolderOptions = {}): Promise<WritableStore> {
  const folder = new Folder(path, options);
  const { root } = folder;
  if (options.watch ?? true) folder.watch();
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
    close: async () => folder.close(),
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
  /** As it was named. It may be a link that a tool such as git-sync points at one checkout after another. */
  readonly #path: string;
  root: string;
  readonly options: FolderOptions;
  readonly #listeners = new Set<() => void>();
  tree: Tree;
  contents: Contents;
  #watcher: FolderWatcher | undefined;
  #loss: { readonly message: string; readonly staleSince: string } | undefined;

  constructor(path: string, options: FolderOptions) {
    this.root = realFolder(path);
    this.#path = resolve(path);
    this.options = options;
    this.tree = readTree(this.root, options);
    this.contents = contentsOf(this.tree, options);
  }

  status(): SyncStatus {
    const { snapshot } = this.contents;
    return {
      phase: this.#loss ? 'STALE' : 'LIVE',
      ...this.#loss,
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
    if (this.#loss) throw new UserError('UNAVAILABLE', this.#loss.message);
    return this.contents.snapshot.find(ref);
  }

  watch(): void {
    this.#watcher = new FolderWatcher(() => this.refresh());
    this.#watcher.follow(this.tree.folders);
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
    this.#listeners.clear();
  }

  refresh(): void {
    const wasLost = Boolean(this.#loss);
    let hasChanged = false;
    try {
      this.root = realFolder(this.#path);
      hasChanged = this.#readAgain();
      this.#loss = undefined;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // The folder is gone, or has outgrown the heap. What was last read of it stays, and is marked stale.
      this.#loss ??= { message: error.message, staleSince: new Date().toISOString() };
    }
    this.#watcher?.follow(this.#loss ? [] : this.tree.folders);
    if (hasChanged || wasLost !== Boolean(this.#loss)) this.#notify();
  }

  /** Returns whether anything has changed. */
  #readAgain(): boolean {
    const before = this.tree;
    const tree = readTree(this.root, { previous: before, exclude: this.options.exclude });
    this.tree = tree;
    const isSame =
      sameAnswer(tree.manifests, before.manifests) &&
      sameAnswer(tree.unread, before.unread) &&
      sameJson(notesOn(tree), notesOn(before));
    if (!isSame) this.contents = contentsOf(tree, this.options, this.contents);
    return !isSame;
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
