import { savedDraftKeys, useDraft } from './draft-state';

/** Where GraphiQL keeps its queries when it is given no storage. */
const SHARED_EXPLORER_PREFIX = 'graphiql:';

const explorerPrefix = (user: string): string => `signalbox.explorer.${JSON.stringify(user)}.`;
const keysWith = (prefix: string): string[] => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** Keeps one user's queries from the next, also where a session has merely expired. */
export function explorerStorage(
  user: string,
): Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'clear' | 'length'> {
  const prefix = explorerPrefix(user);
  return {
    getItem: (key: string) => localStorage.getItem(prefix + key),
    setItem: (key: string, value: string) => localStorage.setItem(prefix + key, value),
    removeItem: (key: string) => localStorage.removeItem(prefix + key),
    clear: () => remove(keysWith(prefix)),
    get length(): number {
      return keysWith(prefix).length;
    },
  };
}

/** Another user's draft stays, as their session may only have expired. */
export function forgetUser(user: string): void {
  useDraft.setState({ storageKey: undefined });
  remove([...savedDraftKeys(user), ...keysWith(explorerPrefix(user)), ...keysWith(SHARED_EXPLORER_PREFIX)]);
  sessionStorage.clear();
}

function remove(keys: readonly string[]): void {
  for (const key of keys) localStorage.removeItem(key);
}
