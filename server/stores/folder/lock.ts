import { dirname, join } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { reasonOf } from '../disk.ts';
import { type FoundFile, LOCK_NAME } from './walk.ts';

/** Writing is synchronous and cannot renew the lock, so this must outlast the rewriting of the largest file. */
const ABANDONED_AFTER_MS = 60_000;
/** Waits a little longer than that, so that a lock left by a crash delays a write and does not fail it. */
const RETRIES = { retries: 1_000, minTimeout: 10, maxTimeout: 100, randomize: true };

/** Keeps other Signalbox processes from writing in the file's folder, whichever folder above it they have opened. */
export async function whileLocked<Result>({ name, path }: FoundFile, work: () => Result): Promise<Result> {
  // Imported here, as it installs signal handlers that a command that only reads has no use for.
  const { default: lockfile } = await import('proper-lockfile');
  // Unless another listener is there, the library ends the process when a write exceeds the limit on a file's size.
  if (process.listenerCount('SIGXFSZ') < 2) process.on('SIGXFSZ', () => {});
  const lockfilePath = join(dirname(path), LOCK_NAME);
  const options = { lockfilePath, realpath: false, stale: ABANDONED_AFTER_MS, retries: RETRIES };
  const release = await lockfile.lock(dirname(path), options).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ELOCKED' ? `another process holds ${lockfilePath}` : reasonOf(error);
    throw new UserError('WRITE_FAILED', `Cannot write ${name}: ${cause}.`);
  });
  try {
    return work();
  } finally {
    await release();
  }
}
