import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where a local Signalbox keeps what outlives it: the copy of the example, and the history. */
export function stateFolder(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'signalbox');
}
