import { UserError } from '../model/errors.ts';
import type { Backend } from './backend.ts';
import { overriding } from './overriding.ts';

/** Dry runs still work, as they store nothing. */
export function readOnly(backend: Backend, reason: string): Backend {
  return overriding(backend, {
    identity: { ...backend.identity, readOnly: reason },
    write: () => Promise.reject(new UserError('FORBIDDEN', reason)),
  });
}
