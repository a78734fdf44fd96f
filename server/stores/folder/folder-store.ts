import { accessSync, constants, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { UserError } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOfRef, type ObjectRef, refOf } from '../../../common/object.ts';
import { maskedFile } from '../../model/manifests/masked-file.ts';
import { mayHoldSecrets } from '../../model/secrets/secrets.ts';
import { sameAnswer } from '../../model/snapshot/reads.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { DryRun, FileTexts, Store, StoreIdentity, SyncStatus, Write } from '../store.ts';
import { type Contents, contentsOf, type ReadOptions } from './contents.ts';
import { createFile, isInside, isTaken, reasonOf, replaceFile } from './disk.ts';
import { encode, UTF_8 } from './encoding.ts';
import { type FileChange, fileChangeFor } from './file-change.ts';
import { kustomizationStep } from './kustomization.ts';
import { fromText, loadFile } from './source-file.ts';
import { readTree, type Tree } from './tree.ts';
import { isReadName, isSkippedFolder } from './walk.ts';

export interface FolderOptions extends ReadOptions {
  /** Follow edits made by other programs; true if not given. */
  readonly watch?: boolean | undefined;
}

/** Lets an editor's save or a `git checkout` finish before the folder is read again. */
const REFRESH_DELAY_MS = 60;

export async function openFolder(path: string, options: FolderOptions = {}): Promise<Store> {
  const store = new FolderStore(realFolder(path), options);
  if (options.watch ?? true) await store.watch();
  return store;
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

/** File access is synchronous, so that nothing in this process comes between a write's check and the write. */
class FolderStore implements Store {
  readonly identity: StoreIdentity;
  readonly #root: string;
  readonly #options: FolderOptions;
  readonly #listeners = new Set<() => void>();
  #tree: Tree;
  #contents: Contents;
  #watcher: FSWatcher | undefined;
  #watchFailure: { readonly message: string; readonly staleSince: string } | undefined;
  #pendingRefresh: NodeJS.Timeout | undefined;

  constructor(root: string, options: FolderOptions) {
    this.identity = {
      type: 'FOLDER',
      name: basename(root),
      address: root,
      defaultNamespace: options.namespace ?? 'default',
    };
    this.#root = root;
    this.#options = options;
    this.#tree = readTree(root, options);
    this.#contents = contentsOf(this.#tree, options);
  }

  snapshot(): Snapshot {
    return this.#contents.snapshot;
  }

  status(): SyncStatus {
    const snapshot = this.snapshot();
    return {
      phase: this.#watchFailure ? 'STALE' : 'LIVE',
      ...this.#watchFailure,
      kinds: snapshot.kinds().map((kind) => ({ kind, coverage: snapshot.coverage(kind) })),
      passedOver: this.#tree.passedOver,
    };
  }

  synced(): Promise<void> {
    return Promise.resolve();
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async read(ref: ObjectRef): Promise<KubeObject | undefined> {
    const file = this.#contents.definitions.get(keyOfRef(ref))?.at(-1)?.file;
    if (!file || loadFile({ name: file.name, path: file.path }, file) !== file) this.refresh();
    return this.snapshot().find(ref);
  }

  async dryRun(write: Write): Promise<DryRun> {
    try {
      const { name, file, text, object } = this.#changeFor(write);
      const holders = [...(file?.objects ?? []), ...(object ? [object] : [])];
      const [before, after] = [maskedFile(file?.text ?? '', holders), maskedFile(text, holders)];
      const modifiedAt = file && statSync(file.path, { throwIfNoEntry: false })?.mtimeMs;
      const manualStep =
        file && text ? undefined : kustomizationStep(this.#tree.loaded.values(), name, file ? 'removed' : 'created');
      return { outcome: 'ACCEPTED', object, conflicts: [], file: { name, before, after, modifiedAt }, manualStep };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (error.code === 'FORBIDDEN') return { outcome: 'UNVERIFIED', reason: error.message, isForbidden: true };
      return { outcome: 'REJECTED', reason: error.message };
    }
  }

  filesAfter(writes: readonly Write[]): FileTexts[] {
    const files = new Map(this.#tree.manifests.map((file) => [file.name, file]));
    for (const write of writes) {
      const contents = contentsOf({ ...this.#tree, manifests: [...files.values()] }, this.#options);
      const { name, file, text } = fileChangeFor(write, contents, (free) => !files.has(free) && this.#isFree(free));
      files.set(name, fromText({ name, path: join(this.#root, name) }, text, file));
    }
    return [...files.values()].flatMap(({ name, text, encoding }) => {
      const before = this.#tree.loaded.get(name)?.text ?? '';
      if (before === text) return [];
      if (encoding.charset !== 'utf-8')
        throw new UserError('REJECTED', `${name} is UTF-16, which git takes for binary.`);
      const asStored = (content: string): string => content && encode(content, encoding).toString();
      return [{ name, before: asStored(before), after: asStored(text) }];
    });
  }

  async write(write: Write): Promise<KubeObject | undefined> {
    this.refresh();
    const { name, file, path, text, object } = this.#changeFor(write);
    try {
      if (!file) createFile(path, encode(text, UTF_8), object && mayHoldSecrets(object) ? 0o600 : 0o666);
      else if (text === '') rmSync(path);
      else if (text !== file.text) replaceFile(path, encode(text, file.encoding));
    } catch (error) {
      throw new UserError('WRITE_FAILED', `Cannot write ${name}: ${reasonOf(error)}.`);
    }
    this.refresh();
    return object && this.snapshot().find(refOf(object));
  }

  async watch(): Promise<void> {
    const { watch } = await import('chokidar');
    const watcher = watch(this.#root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        (stats?.isFile() === true && !isReadName(basename(path))) ||
        relative(this.#root, path).split(sep).slice(0, -1).some(isSkippedFolder),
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

  #changeFor(write: Write): FileChange & { readonly path: string } {
    const change = fileChangeFor(write, this.#contents, (name) => this.#isFree(name));
    const path = change.file?.path ?? join(this.#root, change.name);
    try {
      if (!isInside(this.#root, realpathSync(dirname(path)))) {
        throw new UserError('REJECTED', `${change.name} is a link that leads out of the folder, so it is only read.`);
      }
      for (const needed of change.file ? [dirname(path), path] : [dirname(path)]) accessSync(needed, constants.W_OK);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError('FORBIDDEN', `Cannot write ${change.name}: ${reasonOf(error)}.`);
    }
    return { ...change, path };
  }

  #isFree(name: string): boolean {
    const path = join(this.#root, name);
    return isTaken(dirname(path)) && !isTaken(path);
  }

  #refreshSoon(): void {
    this.#pendingRefresh ??= setTimeout(() => {
      this.#pendingRefresh = undefined;
      this.refresh();
    }, REFRESH_DELAY_MS);
  }

  refresh(): void {
    const before = this.#tree;
    const tree = readTree(this.#root, { previous: before, exclude: this.#options.exclude });
    this.#tree = tree;
    const isSame =
      sameAnswer(tree.manifests, before.manifests) &&
      sameAnswer(tree.unread, before.unread) &&
      sameJson(notesOn(tree), notesOn(before));
    if (isSame) return;
    this.#contents = contentsOf(tree, this.#options, this.#contents);
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
