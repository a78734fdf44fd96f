import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';

/** Writes all of them or none, and never over a file that is there. */
export function writeNewFiles(folder: string, files: readonly { name: string; text: string }[]): void {
  const taken = files.map(({ name }) => join(folder, name)).filter(existsSync);
  if (taken.length > 0)
    throw new UserError('BAD_INPUT', `Nothing was written, as it would replace ${listed(taken)}. Name another folder.`);
  const written: string[] = [];
  try {
    mkdirSync(folder, { recursive: true });
    for (const { name, text } of files) {
      writeFileSync(join(folder, name), text, { flag: 'wx' });
      written.push(join(folder, name));
    }
  } catch (error) {
    for (const path of written) rmSync(path);
    throw new UserError('BAD_INPUT', `Nothing was written to ${folder} (${(error as NodeJS.ErrnoException).code}).`);
  }
}
