import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { assetPath } from '../package/assets.ts';
import type { ClusterOptions } from '../stores/cluster/cluster-store.ts';
import { openFolder } from '../stores/folder/folder-store.ts';
import { stateFolder } from '../stores/history.ts';
import { environmentsOf } from '../stores/repository/discovery.ts';
import { pickOne } from '../stores/repository/environment.ts';
import { repositoryStores } from '../stores/repository/repository-stores.ts';
import type { Store } from '../stores/store.ts';
import { contextStores, type Stores, singleStore } from '../stores/stores.ts';
import type { SourceOptions } from './options.ts';
import { showFilesRead } from './progress.ts';
import { refuseRepositoryFlags, repositoryAt } from './repository-options.ts';

/** The folder or cluster that the flags name, else the cluster that kubectl would use, else nothing. */
export async function findStores(
  options: SourceOptions,
  { watch, clusters }: { watch: boolean; clusters?: Stores | undefined },
): Promise<Stores | undefined> {
  const { dir, partial, exclude, kubeconfig, context, namespace } = options;
  const repository = dir === undefined ? refuseRepositoryFlags(options) : await repositoryAt(dir, options, '');
  if (repository) {
    const all = await environmentsOf(repository);
    // A server lets its user switch, so it starts with the likeliest.
    const first = pickOne(watch && !options.env ? all.slice(0, 1) : all, options.env);
    return repositoryStores(repository, first, { watch, clusters });
  }
  if (dir !== undefined)
    return singleStore(await openFolder(dir, { partial, exclude, namespace, watch, onFileRead: showFilesRead }));
  if (options.cluster === false) return undefined;

  const names = await contextNames(kubeconfig);
  if (names.length === 0 && kubeconfig === undefined && context === undefined) return undefined;
  const served = await openCluster({ kubeconfig, context, namespace });
  return contextStores(served, names, (other) => openCluster({ kubeconfig, context: other, namespace }));
}

// These two load the cluster's code when they are called, so that commands on files start without TLS and HTTP.
export async function contextNames(kubeconfig: string | undefined): Promise<readonly string[]> {
  const { findContexts } = await import('../stores/cluster/kubeconfig.ts');
  return (await findContexts({ kubeconfig })).names;
}

async function openCluster(options: ClusterOptions): Promise<Store> {
  return (await import('../stores/cluster/cluster-store.ts')).openCluster(options);
}

/** Connects to a context when it is first opened. `contexts` are those to offer. */
export function clustersOnDemand(contexts: readonly string[], kubeconfig?: string): Stores {
  const opened = new Map<string | undefined, Promise<Store>>();
  return {
    contexts,
    isExample: false,
    open: (context) => {
      const store = opened.get(context) ?? openCluster({ kubeconfig, context: context || undefined });
      opened.set(context, store);
      store.catch(() => opened.delete(context));
      return store;
    },
    close: async () => {
      await Promise.allSettled([...opened.values()].map(async (store) => (await store).close()));
    },
  };
}

/** The copy is kept, so that what a user applies to the example is still there after a restart. */
export async function openExample(): Promise<Stores> {
  const copy = join(stateFolder(), 'example', 'shop');
  if (!existsSync(copy)) {
    try {
      await mkdir(dirname(copy), { recursive: true });
      const unfinished = await mkdtemp(`${copy}-`);
      await cp(assetPath('examples/shop'), unfinished, { recursive: true });
      await rename(unfinished, copy);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new UserError('UNAVAILABLE', `The example cannot be copied to ${copy} (${code}). Set XDG_STATE_HOME.`);
    }
  }
  return singleStore(await openFolder(copy, { watch: true }), true);
}
