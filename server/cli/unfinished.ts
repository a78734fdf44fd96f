import { listChanges } from '../changes/history/history.ts';
import type { Store } from '../stores/store.ts';
import { printNote } from './output.ts';

/** After a crash, the next start says so. */
export async function noteUnfinished(store: Store): Promise<void> {
  for (const { id, author } of (await listChanges(store)).filter(({ state }) => state === 'UNFINISHED')) {
    const cures = `"signalbox history finish ${id}" completes it, and "signalbox undo ${id}" reverts it`;
    printNote(`warning: Change ${id} by ${author} is unfinished. ${cures}.`);
  }
}
