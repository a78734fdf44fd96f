import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../../common/errors.ts';
import { MAX_FILE_BYTES, tooLarge } from '../../common/yaml/read.ts';

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** Why a file operation failed, without Node's call name and absolute path. Rethrows what is a bug. */
export function reasonOf(error: unknown): string {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  if (!known) throw error;
  return known[1];
}

export function readBytes(path: string): Buffer {
  if (fs.statSync(path).size > MAX_FILE_BYTES) throw new UserError('TOO_LARGE', tooLarge());
  return fs.readFileSync(path);
}

/** Readers see the old file or the new one, never a part. Keeps the mode and, where we may, the owner. */
export function replaceFile(path: string, bytes: Buffer): void {
  const old = fs.statSync(path);
  withTemporaryFile(path, bytes, 0o600, (temporary) => {
    try {
      fs.chownSync(temporary, old.uid, old.gid);
    } catch {
      // Only root may give a file away.
    }
    fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, path);
  });
}

/** Readers see an empty file or the whole one, never a part. Fails if a file or link has the name already. */
export function createFile(path: string, bytes: Buffer, mode: number): void {
  withTemporaryFile(path, bytes, mode, (temporary) => {
    // Claims the name, since a rename alone would overwrite.
    fs.writeFileSync(path, '', { flag: 'wx', mode });
    fs.renameSync(temporary, path);
  });
}

export function isTaken(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function withTemporaryFile(beside: string, bytes: Buffer, mode: number, use: (temporary: string) => void): void {
  const temporary = join(dirname(beside), `.signalbox-${randomBytes(6).toString('hex')}.tmp`);
  try {
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode, flush: true });
    use(temporary);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
