// What programs have printed, by a digest of all that they were given. A cache that cannot be used only costs time.
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const KEPT_MS = 14 * 24 * 3_600_000;

let isPruned = false;

export function cacheFolder(...steps: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'signalbox', ...steps);
}

export function cachedOutput(key: string): string | undefined {
  try {
    return fs.readFileSync(cacheFolder('rendered-v1', key), 'utf8');
  } catch {
    return undefined;
  }
}

/** Only its owner may read it, since output can hold Secrets. */
export function cacheOutput(key: string, text: string): string {
  const folder = cacheFolder('rendered-v1');
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const unfinished = join(folder, `${key}.${process.pid}`);
    fs.writeFileSync(unfinished, text, { mode: 0o600 });
    fs.renameSync(unfinished, join(folder, key));
    if (!isPruned) prune(folder);
  } catch {
    // Such as a home folder that is read-only.
  }
  return text;
}

function prune(folder: string): void {
  isPruned = true;
  for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - fs.statSync(path).mtimeMs > KEPT_MS) fs.rmSync(path);
  }
}
