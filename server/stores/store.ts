import type { KindId, KubeObject, ObjectRef } from '../../common/object.ts';
import type { Coverage } from '../model/snapshot/coverage.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { RecordStore } from './history/record-store.ts';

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
  /** Files of a folder that hold no Kubernetes objects. */
  readonly passedOver: readonly { readonly file: string; readonly reason: string }[];
}

/** `current` is what `Store.read` just returned. A write fails if the stored object is no longer that one. */
export type Write =
  | { readonly action: 'CREATE'; readonly object: KubeObject }
  | { readonly action: 'UPDATE'; readonly object: KubeObject; readonly current: KubeObject }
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
      /** What the user must still do for the write to take effect. */
      readonly manualStep?: string | undefined;
    }
  /** No dry run was possible: no right to write, or a namespace that is still to be made. */
  | { readonly outcome: 'UNVERIFIED'; readonly reason: string; readonly isForbidden?: boolean }
  | { readonly outcome: 'REJECTED'; readonly reason: string };

/** A cluster or a folder: the only database that Signalbox has. Failures are `UserError`s. */
export interface Store {
  readonly identity: StoreIdentity;
  /** The same Snapshot until something changes. Its objects may be trimmed; `read` gives whole ones. */
  snapshot(): Snapshot;
  status(): SyncStatus;
  /** Resolves after the first sync, and rejects if that fails. The store keeps trying either way. */
  synced(): Promise<void>;
  /** Calls back after the Snapshot or the status has changed. Returns the way to stop. */
  onChange(listener: () => void): () => void;
  /** The stored object, fresh and whole. */
  read(ref: ObjectRef): Promise<KubeObject | undefined>;
  dryRun(write: Write): Promise<DryRun>;
  /**
   * Returns what is now stored, which `snapshot()` shows from then on. Throws STALE_PLAN if the object has changed
   * since it was read, FIELD_CONFLICT, REJECTED or FORBIDDEN.
   */
  write(write: Write, options: WriteOptions): Promise<KubeObject | undefined>;
  /** Where changes are recorded, if not in the user's state folder. */
  readonly history?: RecordStore | undefined;
  /** A folder looks at its files now, instead of when its watcher next calls. */
  refresh?(): void;
  /** The files of a folder that these writes would change, secrets and all. Nothing is written. */
  filesAfter?(writes: readonly Write[]): FileTexts[];
  close(): Promise<void>;
}
