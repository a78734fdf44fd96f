import { UserError } from '../../common/errors.ts';
import { overriding } from './overriding.ts';
import type { Store } from './store.ts';

/** Dry runs still work, as they store nothing. */
export function readOnly(store: Store, reason: string): Store {
  return overriding(store, {
    identity: { ...store.identity, readOnly: reason },
    write: () => Promise.reject(new UserError('FORBIDDEN', reason)),
  });
}
