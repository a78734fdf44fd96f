import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { createFile, isTaken, reasonOf, replaceFile } from './disk.ts';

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

/** Where a local Signalbox keeps the history, and its copy of the example. */
export function stateFolder(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'signalbox');
}

/** One JSON file for each record, readable only by its owner. */
export function recordsInFiles(folder: string): RecordStore {
  const pathOf = (id: string): string => join(folder, `${id}.json`);

  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw unusable(error);
    }
  }

  function unusable(error: unknown): UserError {
    const message = `The history in ${folder} cannot be used: ${reasonOf(error)}. XDG_STATE_HOME chooses another place.`;
    return new UserError('UNAVAILABLE', message);
  }

  function get(id: string): StoredRecord | undefined {
    return isRecordId(id) ? attempt(() => ({ id, text: readFileSync(pathOf(id), 'utf8') })) : undefined;
  }

  return {
    get: async (id) => get(id),
    list: async () =>
      (attempt(() => readdirSync(folder)) ?? []).flatMap((name) => get(name.replace(/\.json$/, '')) ?? []),
    put: async ({ id, text }) => {
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        if (isTaken(pathOf(id))) replaceFile(pathOf(id), Buffer.from(text));
        else createFile(pathOf(id), Buffer.from(text), 0o600);
      } catch (error) {
        throw unusable(error);
      }
    },
    remove: async (id) => attempt(() => rmSync(pathOf(id))),
  };
}
