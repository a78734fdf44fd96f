export interface StoredRecord {
  readonly id: string;
  readonly text: string;
}

/** Where the history of one cluster or folder is kept. Records may hold secrets. Failures are `UserError`s. */
export interface RecordStore {
  list(): Promise<StoredRecord[]>;
  get(id: string): Promise<StoredRecord | undefined>;
  /** Durable once it resolves, and never seen half written. */
  put(record: StoredRecord): Promise<void>;
  remove(id: string): Promise<void>;
}

/** An id becomes part of a file's name or a URL. */
export function isRecordId(id: string): boolean {
  return /^[a-z0-9][a-z0-9-]{0,62}$/.test(id);
}
