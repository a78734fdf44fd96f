import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { assetPath } from '../api/assets.ts';
import { contextSources, type Sources, singleSource } from '../api/sources.ts';
import { openCluster } from '../backends/cluster/cluster-backend.ts';
import { findContexts } from '../backends/cluster/kubeconfig.ts';
import { openFolder } from '../backends/folder/folder-backend.ts';
import { stateFolder } from '../backends/state-folder.ts';
import { UserError } from '../model/errors.ts';
import type { SourceOptions } from './options.ts';
import { showFilesRead } from './progress.ts';

/** The folder or cluster that the flags name, else the cluster that kubectl would use, else nothing. */
export async function findSources(options: SourceOptions, { watch }: { watch: boolean }): Promise<Sources | undefined> {
  const { dir, partial, exclude, kubeconfig, context, namespace } = options;
  if (dir !== undefined)
    return singleSource(await openFolder(dir, { partial, exclude, namespace, watch, onFileRead: showFilesRead }));
  if (options.cluster === false) return undefined;

  const { names } = await findContexts({ kubeconfig });
  if (names.length === 0 && kubeconfig === undefined && context === undefined) return undefined;
  const served = await openCluster({ kubeconfig, context, namespace });
  return contextSources(served, names, (other) => openCluster({ kubeconfig, context: other, namespace }));
}

/** The copy is kept, so that what a user applies to the example is still there after a restart. */
export async function openExample(): Promise<Sources> {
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
  return singleSource(await openFolder(copy, { watch: true }), true);
}
