// chokidar goes on watching a folder that has been removed or moved away, and never sees the one that takes its name.
import { type FSWatcher, statSync, watch } from 'node:fs';

/** Lets an editor's save or a `git checkout` finish before the folder is read again. */
const SETTLE_MS = 60;

/**
 * Nothing reports a link that is pointed elsewhere, a folder that comes back, or an edit on some network drives. So the
 * folder is also read unprompted, as often as a hundredth of the time allows.
 */
const POLLING = { restPerWork: 100, minMs: 1_000, maxMs: 10_000 };

/** Calls `refresh` whenever something may have changed. */
export class FolderWatcher {
  readonly #refresh: () => void;
  readonly #watches = new Map<string, { readonly stamp: string; readonly watcher: FSWatcher }>();
  #timer: NodeJS.Timeout;
  #isPrompted = false;

  constructor(refresh: () => void) {
    this.#refresh = refresh;
    this.#timer = setTimeout(() => this.#run(), POLLING.minMs);
  }

  /** Watches the folders that now have these paths, and no others. */
  follow(paths: readonly string[]): void {
    const stamps = new Map(paths.map((path) => [path, stampOf(path)]));
    for (const [path, { stamp, watcher }] of this.#watches) {
      if (stamps.get(path) === stamp) continue;
      watcher.close();
      this.#watches.delete(path);
    }
    for (const [path, stamp] of stamps) if (stamp && !this.#watches.has(path)) this.#watch(path, stamp);
  }

  close(): void {
    this.follow([]);
    clearTimeout(this.#timer);
  }

  #watch(path: string, stamp: string): void {
    try {
      const watcher = watch(path, () => this.#prompt()).on('error', () => this.#watches.delete(path));
      this.#watches.set(path, { stamp, watcher });
      // Something may have changed since the folder was read.
      this.#prompt();
    } catch {
      // The folder has just gone, or the system allows no more watches. Polling covers both.
    }
  }

  #prompt(): void {
    if (this.#isPrompted) return;
    this.#isPrompted = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(), SETTLE_MS);
  }

  #run(): void {
    const started = performance.now();
    this.#isPrompted = false;
    this.#refresh();
    if (this.#isPrompted) return;
    const rest = (performance.now() - started) * POLLING.restPerWork;
    this.#timer = setTimeout(() => this.#run(), Math.min(Math.max(rest, POLLING.minMs), POLLING.maxMs));
  }
}

/** The inode alone would not do, as a new folder often gets that of the one just removed. */
function stampOf(path: string): string | undefined {
  try {
    const { ino, ctimeMs } = statSync(path);
    return `${ino} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}
