import { UserError } from '../../common/errors.ts';
import type { FieldPath } from '../../common/field.ts';
import type { KindId, KubeObject, ObjectRef } from '../../common/object.ts';
import type { SourceDocument } from '../../common/yaml/documents.ts';
import type { Gap } from '../model/gap.ts';
import type { Coverage } from '../model/snapshot/coverage.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { FileLayout } from './file-layout.ts';
import type { RecordStore } from './history.ts';

export interface StoreIdentity {
  readonly type: 'FOLDER' | 'CLUSTER';
  /** The context's name, or the folder's. */
  readonly name: string;
  /** The API server's URL, or the folder's absolute path. */
  readonly address: string;
  /** The kubeconfig's user. */
  readonly user?: string | undefined;
  readonly defaultNamespace: string;
  /** Why nothing may be written, if that is so. */
  readonly readOnly?: string | undefined;
}

export interface SyncStatus {
  readonly phase: 'LOADING' | 'LIVE' | 'STALE' | 'FAILED';
  /** Why it is stale or failed, in one line. */
  readonly message?: string | undefined;
  readonly staleSince?: string | undefined;
  readonly kinds: readonly { readonly kind: KindId; readonly coverage: Coverage }[];
  /** The kinds that a cluster fails to list or watch, although it has not forbidden that. */
  readonly failing?: readonly KindId[] | undefined;
  /** Files of a folder that hold no Kubernetes objects. */
  readonly passedOver: readonly { readonly file: string; readonly reason: string }[];
}

/**
 * Where objects are kept: the only database that Signalbox has. A store with no writer says why it is read-only, and
 * can still be planned over. Stores are plain objects, so that a spread can vary one. Failures are `UserError`s.
 */
export type Store = WritableStore | ReadOnlyStore;

export interface WritableStore extends StoreReader {
  readonly writer: StoreWriter;
}

export interface ReadOnlyStore extends StoreReader {
  readonly identity: StoreIdentity & { readonly readOnly: string };
  readonly writer?: undefined;
}

interface StoreReader {
  readonly identity: StoreIdentity;
  readonly rules: StoreRules;
  /** The same Snapshot until something changes. Its objects may be trimmed; `read` gives whole ones. */
  snapshot(): Snapshot;
  status(): SyncStatus;
  /** Resolves after the first sync, and rejects if that fails. The store keeps trying either way. */
  synced(): Promise<void>;
  /** Calls back after the Snapshot or the status has changed. Returns a function that unsubscribes. */
  onChange(listener: () => void): () => void;
  /** The stored object, fresh and whole. */
  read(ref: ObjectRef): Promise<KubeObject | undefined>;
  /**
   * What `kubectl apply` would make of a manifest, to be written verbatim. A folder has none: its file is the manifest
   * that was last applied and nothing else, so there a merge is a replacement.
   */
  merge?(current: KubeObject | undefined, manifest: KubeObject): Promise<KubeObject>;
  /** Looks for changes now, instead of when a watcher next reports one. */
  refresh?(): void;
  /** Where changes are recorded, if not in the user's state folder. */
  readonly history?: RecordStore | undefined;
  close(): Promise<void>;
}

export interface StoreWriter {
  dryRun(write: Write): Promise<DryRun>;
  /**
   * Returns what is now stored, which `snapshot()` shows from then on. Throws STALE_PLAN if the object has changed
   * since it was read, FIELD_CONFLICT, REJECTED or FORBIDDEN.
   */
  write(write: Write, options: WriteOptions): Promise<KubeObject | undefined>;
  /** The files that these writes would change, with their secrets unmasked. Nothing is written. */
  filesAfter?(writes: readonly Write[]): FileTexts[] | Promise<FileTexts[]>;
}

/** How a type of store behaves, whether or not this user may write to it: `FILE_RULES` or `CLUSTER_RULES`. */
export interface StoreRules {
  /** Whether an object can be hidden from some users. */
  readonly hasAccessControl: boolean;
  /** What the Snapshot does not show of the store. */
  gaps(snapshot: Snapshot, status: SyncStatus): Gap[];
  /** A dry run tries one object alone. This corrects a failed one for the other objects that the draft creates. */
  dryRunWith?(created: readonly KubeObject[], object: ObjectRef, base: Snapshot): Refusal | undefined;
  /** What the store itself deletes together with an object. */
  deletedWith?(object: KubeObject, base: Snapshot): Cascade | undefined;
  /** How far the store's controllers have got with a write. Without controllers, there is nothing to wait for. */
  rolloutOf?(object: KubeObject, action: Write['action']): Rollout;
  /** What replacing an object takes away without saying so. */
  droppedFields?(current: KubeObject, replacement: KubeObject, result: KubeObject): FieldPath[];
  /** Whether two objects remember the same manifest, which decides what the next merge removes. */
  sameLastApplied?(a: KubeObject, b: KubeObject): boolean;
  /** The part of an object that the history keeps, so that a write can be undone. */
  backupOf(object: KubeObject): KubeObject;
  /** What to write to undo a write. */
  restored(backup: Backup): KubeObject;
}

export interface Cascade {
  /** Such as "everything in it". */
  readonly description: string;
  readonly objects: readonly KubeObject[];
}

/** STORED is for objects with nothing to wait for. */
export interface Rollout {
  readonly state: 'READY' | 'STORED' | 'WAITING' | 'FAILING';
  readonly message?: string | undefined;
}

export interface Backup {
  readonly before: KubeObject;
  /** What the write stored; none for a deletion. */
  readonly after: KubeObject | undefined;
  /** The document that `before` was read from. */
  readonly source: SourceDocument | undefined;
  readonly layout?: FileLayout | undefined;
}

/**
 * `current` is what `Store.read` just returned. A write fails if the stored object is no longer that one. With
 * `isVerbatim`, the object's last-applied annotation and managedFields are meant, and are not left over from a dump.
 */
export type Write =
  | { readonly action: 'CREATE'; readonly object: KubeObject; readonly isVerbatim?: boolean }
  | {
      readonly action: 'UPDATE';
      readonly object: KubeObject;
      readonly current: KubeObject;
      readonly isVerbatim?: boolean;
    }
  | { readonly action: 'DELETE'; readonly current: KubeObject };

export interface WriteOptions {
  /** Take fields that another manager owns. */
  readonly forceConflicts: boolean;
}

export interface FieldConflict {
  readonly manager: string;
  readonly field: string;
}

/** A file of a folder, before and after a write. Empty text means that there is no such file. */
export interface FileTexts {
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

export type DryRun =
  /**
   * `object` is what would be stored, with the server's defaults; none for a deletion. With `conflicts`, it is what
   * forcing them would store. A folder adds the text of the file that would change, with its secrets masked.
   */
  | {
      readonly outcome: 'ACCEPTED';
      readonly object: KubeObject | undefined;
      readonly conflicts: readonly FieldConflict[];
      readonly file?: FileTexts & { readonly modifiedAt?: number | undefined };
      /** For a deletion from a folder: what undoing it will need. */
      readonly layout?: FileLayout | undefined;
      /** The API server's, with secrets masked. */
      readonly warnings?: readonly string[];
      /** What the user must still do for the write to take effect. */
      readonly manualStep?: string | undefined;
    }
  | Refusal;

export type Refusal =
  /** No dry run was possible: no right to write, or a namespace that is still to be made. */
  | { readonly outcome: 'UNVERIFIED'; readonly reason: string; readonly isForbidden?: boolean }
  | { readonly outcome: 'REJECTED'; readonly reason: string };

/** The writer, for a caller that is about to change the store or its history. */
export function requireWriter(store: Store): StoreWriter {
  if (store.writer && store.identity.readOnly === undefined) return store.writer;
  throw new UserError('FORBIDDEN', `${store.identity.readOnly}`);
}

/** Dry runs still work, as they store nothing. */
export function readOnly(store: Store, reason: string): Store {
  const identity = { ...store.identity, readOnly: reason };
  if (!store.writer) return { ...store, identity };
  const write = (): Promise<never> => Promise.reject(new UserError('FORBIDDEN', reason));
  return { ...store, identity, writer: { ...store.writer, write } };
}
