import { UserError } from '../../common/errors.ts';
import { didYouMean } from '../../common/text.ts';
import type { Store } from './store.ts';

/** What one server shows: a folder, or the contexts of a kubeconfig. */
export interface Stores {
  readonly contexts: readonly string[];
  readonly isExample: boolean;
  /** Each request names its context, or gets the default, so one tab cannot switch another's cluster. */
  open(context?: string): Promise<Store>;
  close(): Promise<void>;
}

export function singleStore(store: Store, isExample = false): Stores {
  return {
    contexts: [],
    isExample,
    open: async (context) => {
      if (context === undefined) return store;
      throw new UserError('NOT_FOUND', `This server shows ${store.identity.name}, and has no context "${context}".`);
    },
    close: () => store.close(),
  };
}

export function wrapStores(stores: Stores, wrap: (store: Store) => Store): Stores {
  return { ...stores, open: async (context) => wrap(await stores.open(context)) };
}

/** Other contexts than the one served are connected to only when a request names them. */
export function contextStores(
  served: Store,
  contexts: readonly string[],
  connect: (context: string) => Promise<Store>,
): Stores {
  const opened = new Map([[served.identity.name, Promise.resolve(served)]]);
  return {
    contexts,
    isExample: false,
    open: async (context = served.identity.name) => {
      if (!contexts.includes(context)) {
        throw new UserError('NOT_FOUND', `The kubeconfig has no context "${context}".${didYouMean(context, contexts)}`);
      }
      const store = opened.get(context) ?? connect(context);
      opened.set(context, store);
      store.catch(() => opened.delete(context));
      return store;
    },
    close: async () => {
      await Promise.allSettled([...opened.values()].map(async (store) => (await store).close()));
    },
  };
}
