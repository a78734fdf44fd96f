import type { StoreIdentity, WritableStore } from '../store.ts';
import { ApiClient } from './api-client.ts';
import { ClusterCache } from './cache.ts';
import { KubeconfigCredentials } from './credentials.ts';
import { type KubeconfigSource, loadContext } from './kubeconfig.ts';
import { ObjectAccess } from './object-access.ts';
import { CLUSTER_RULES } from './rules.ts';
import { DEFAULT_TIMING, type Timing } from './timing.ts';

export interface ClusterOptions extends KubeconfigSource {
  readonly context?: string | undefined;
  /** For objects that name none, and where to read the kinds that may not be listed across the cluster. */
  readonly namespace?: string | undefined;
  readonly timing?: Partial<Timing> | undefined;
}

export interface ClusterConnection {
  readonly identity: StoreIdentity;
  readonly credentials: KubeconfigCredentials;
  readonly client: ApiClient;
  readonly cache: ClusterCache;
  readonly timing: Timing;
}

/** Returns as soon as the kubeconfig is read. Whether the cluster answers shows in `synced` and `status`. */
export async function openCluster(options: ClusterOptions = {}): Promise<WritableStore> {
  return storeOf(await connectToCluster(options));
}

export async function connectToCluster(options: ClusterOptions): Promise<ClusterConnection> {
  const context = await loadContext(options, options.context);
  const { name, server: address, userName: user } = context;
  const defaultNamespace = options.namespace ?? context.namespace ?? 'default';
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const credentials = new KubeconfigCredentials(options, context);
  const client = new ApiClient(credentials);
  const cache = new ClusterCache(client, defaultNamespace, timing);
  return { identity: { type: 'CLUSTER', name, address, user, defaultNamespace }, credentials, client, cache, timing };
}

export function storeOf({ identity, credentials, client, cache }: ClusterConnection): WritableStore {
  const objects = new ObjectAccess(client, cache);
  return {
    identity,
    rules: CLUSTER_RULES,
    snapshot: () => cache.snapshot(),
    status: () => cache.status(),
    synced: () => cache.synced(),
    onChange: (listener) => cache.onChange(listener),
    read: (ref) => objects.read(ref),
    merge: (current, manifest) => objects.merge(current, manifest),
    writer: { dryRun: (write) => objects.dryRun(write), write: (write, options) => objects.write(write, options) },
    close: async () => {
      cache.close();
      credentials.close();
    },
  };
}
