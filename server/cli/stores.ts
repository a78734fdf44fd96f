import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { assetPath } from '../package/assets.ts';
import { openCluster } from '../stores/cluster/cluster-store.ts';
import { findContexts } from '../stores/cluster/kubeconfig.ts';
import { openFolder } from '../stores/folder/folder-store.ts';
import { stateFolder } from '../stores/history.ts';
import { contextStores, type Stores, singleStore } from '../stores/stores.ts';
import type { SourceOptions } from './options.ts';
import { showFilesRead } from './progress.ts';

/** The folder or cluster that the flags name, else the cluster that kubectl would use, else nothing. */
export async function findStores(options: SourceOptions, { watch }: { watch: boolean }): Promise<Stores | undefined> {
  const { dir, partial, exclude, kubeconfig, context, namespace } = options;
  if (dir !== undefined)
    return singleStore(await openFolder(dir, { partial, exclude, namespace, watch, onFileRead: showFilesRead }));
  if (options.cluster === false) return undefined;

  const { names } = await findContexts({ kubeconfig });
  if (names.length === 0 && kubeconfig === undefined && context === undefined) return undefined;
  const served = await openCluster({ kubeconfig, context, namespace });
  return contextStores(served, names, (other) => openCluster({ kubeconfig, context: other, namespace }));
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
