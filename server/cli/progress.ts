// Spinner libraries draw from a timer, which never fires while a folder is read in one synchronous pass.

import { listed } from '../../common/text.ts';
import type { Store } from '../stores/store.ts';

/** Quick commands show nothing. */
const QUIET_MS = 1_000;
const REDRAW_MS = 100;

let drawnAt: number | undefined;

/** One line on a terminal's stderr, which the next call replaces. `text` must hold nothing from a cluster or file. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || performance.now() < QUIET_MS) return;
  clearProgress();
  process.stderr.write(text.slice(0, (process.stderr.columns || 80) - 1));
  drawnAt = performance.now();
}

export function clearProgress(): void {
  if (drawnAt !== undefined) process.stderr.write('\r\x1b[K');
  drawnAt = undefined;
}

export function showFilesRead(done: number, total: number): void {
  if (done === total) showProgress('Analysing…');
  else if (drawnAt === undefined || performance.now() - drawnAt > REDRAW_MS)
    showProgress(`Reading files: ${done} of ${total}`);
}

/** Follows a cluster's first sync. Returns a function that stops it. */
export function showFirstSync(store: Store): () => void {
  return store.onChange(() => {
    const { phase, kinds } = store.status();
    const loading = kinds
      .filter(({ coverage }) => coverage === 'LOADING')
      .map(({ kind }) => /\w*/.exec(kind)?.[0] ?? '');
    if (phase !== 'LOADING' || loading.length === 0) showProgress('Analysing…');
    else
      showProgress(
        `Reading the cluster: ${kinds.length - loading.length} of ${kinds.length} kinds, waiting for ${listed(loading, 'and', 3)}`,
      );
  });
}
