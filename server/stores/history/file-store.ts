import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { createFile, isTaken, reasonOf, replaceFile } from '../folder/disk.ts';
import { isRecordId, type RecordStore, type StoredRecord } from './record-store.ts';

/** One JSON file a record, which only its owner may read. */
export function fileStore(folder: string): RecordStore {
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
