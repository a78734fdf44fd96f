import type { Backend } from '../backends/backend.ts';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text.ts';

/** What one server shows: a folder, or the contexts of a kubeconfig. */
export interface Sources {
  readonly contexts: readonly string[];
  readonly isExample: boolean;
  /** With no context, the one served. Nothing is ever "switched", so two tabs cannot write to each other's cluster. */
  open(context?: string): Promise<Backend>;
  close(): Promise<void>;
}

export function singleSource(backend: Backend, isExample = false): Sources {
  return {
    contexts: [],
    isExample,
    open: async (context) => {
      if (context === undefined) return backend;
      throw new UserError('NOT_FOUND', `This server shows ${backend.identity.name}, and has no context "${context}".`);
    },
    close: () => backend.close(),
  };
}

export function wrapSources(sources: Sources, wrap: (backend: Backend) => Backend): Sources {
  return { ...sources, open: async (context) => wrap(await sources.open(context)) };
}

/** Other contexts than the one served are connected to only when a request names them. */
export function contextSources(
  served: Backend,
  contexts: readonly string[],
  connect: (context: string) => Promise<Backend>,
): Sources {
  const backends = new Map([[served.identity.name, Promise.resolve(served)]]);
  return {
    contexts,
    isExample: false,
    open: async (context = served.identity.name) => {
      if (!contexts.includes(context)) {
        throw new UserError('NOT_FOUND', `The kubeconfig has no context "${context}".${didYouMean(context, contexts)}`);
      }
      const backend = backends.get(context) ?? connect(context);
      backends.set(context, backend);
      backend.catch(() => backends.delete(context));
      return backend;
    },
    close: async () => {
      await Promise.allSettled([...backends.values()].map(async (backend) => (await backend).close()));
    },
  };
}
