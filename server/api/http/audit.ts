import type { FastifyBaseLogger } from 'fastify';
import { UserError } from '../../../common/errors.ts';
import { refOf } from '../../../common/object.ts';
import type { Store, StoreWriter } from '../../stores/store.ts';
import type { Metrics } from './metrics.ts';

/** Logs one line for each write, made or refused. It names the object, and holds nothing of its content. */
export function audited(store: Store, log: FastifyBaseLogger, metrics: Metrics): Store {
  const { writer } = store;
  if (!writer) return store;
  const loggedWrite: StoreWriter['write'] = async (write, options) => {
    const record = (outcome: string): void => {
      const { user, name: source } = store.identity;
      const object = refOf(write.action === 'DELETE' ? write.current : write.object);
      const { forceConflicts } = options;
      log.info({ audit: true, user, source, action: write.action, object, forceConflicts, outcome }, 'write');
      metrics.countWrite(write.action, outcome);
    };
    try {
      const stored = await writer.write(write, options);
      record('WRITTEN');
      return stored;
    } catch (error) {
      record(error instanceof UserError ? error.code : 'INTERNAL');
      throw error;
    }
  };
  return { ...store, writer: { ...writer, write: loggedWrite } };
}

/** Logs when the view goes stale or recovers, with the cause that users who log in are not shown. */
export function logSyncChanges(store: Store, log: FastifyBaseLogger): void {
  let last = { phase: 'LOADING', isTroubled: false };
  const logChange = (): void => {
    const { phase, message } = store.status();
    if (phase === last.phase) return;
    const isTroubled = phase === 'STALE' || phase === 'FAILED';
    if (isTroubled) log.warn({ phase }, message);
    else if (last.isTroubled) log.info({ phase }, 'The view is recovering.');
    last = { phase, isTroubled };
  };
  // A refused connection fails before the server is up.
  logChange();
  store.onChange(logChange);
}
