import type { Backend } from '../backend.ts';
import { ApiClient } from './api-client.ts';
import { ClusterCache } from './cache.ts';
import { KubeconfigCredentials } from './credentials.ts';
import { type KubeconfigSource, loadContext } from './kubeconfig.ts';
import { ObjectAccess } from './object-access.ts';
import { DEFAULT_TIMING, type Timing } from './timing.ts';

export interface ClusterOptions extends KubeconfigSource {
  readonly context?: string | undefined;
  /** For objects that name none, and where to read the kinds that may not be listed across the cluster. */
  readonly namespace?: string | undefined;
  readonly timing?: Partial<Timing> | undefined;
}

/** Returns as soon as the kubeconfig is read. Whether the cluster answers shows in `synced` and `status`. */
export async function openCluster(options: ClusterOptions = {}): Promise<Backend> {
  const context = await loadContext(options, options.context);
  const defaultNamespace = options.namespace ?? context.namespace ?? 'default';
  const client = new ApiClient(new KubeconfigCredentials(options, context));
  const cache = new ClusterCache(client, defaultNamespace, { ...DEFAULT_TIMING, ...options.timing });
  const objects = new ObjectAccess(client, cache);
  return {
    identity: {
      type: 'CLUSTER',
      name: context.name,
      address: context.server,
      user: context.userName,
      defaultNamespace,
    },
    snapshot: () => cache.snapshot(),
    status: () => cache.status(),
    synced: () => cache.synced(),
    onChange: (listener) => cache.onChange(listener),
    read: (ref) => objects.read(ref),
    dryRun: (write) => objects.dryRun(write),
    write: (write, writeOptions) => objects.write(write, writeOptions),
    close: async () => cache.close(),
  };
}
