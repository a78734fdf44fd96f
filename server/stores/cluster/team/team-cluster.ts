import { LRUCache } from 'lru-cache';
import { UserError } from '../../../../common/errors.ts';
import { describeRef, kindIdOf } from '../../../../common/object.ts';
import { digestOf } from '../../../model/digest.ts';
import type { ReadOnlyStore, Store } from '../../store.ts';
import { ApiClient } from '../api-client.ts';
import { type ClusterConnection, type ClusterOptions, connectToCluster, storeOf } from '../cluster-store.ts';
import { recordsInSecrets } from '../history-secrets.ts';
import { boundGroups, mayList } from './rights.ts';
import type { Share } from './shares.ts';
import { type Caller, impersonating, reviewToken, type User, withToken } from './user.ts';
import { UserView } from './user-view.ts';

export interface TeamOptions extends ClusterOptions {
  readonly shares: readonly Share[];
  /** Whether the server may act as a caller who brings no Kubernetes token. */
  readonly impersonate: boolean;
}

/** What one request may use of the cluster. */
export interface Admission {
  /** It reads from the cache what the caller may list, and does all else in the caller's name. */
  readonly store: Store;
  /** A request that lasts must call this every few seconds, and end if it fails. */
  refreshRights(): Promise<void>;
}

const MAX_USERS = 1_000;
const MAX_TOKENS = 10_000;
const FORGET_IDLE_USER_MS = 10 * 60_000;

const NO_IMPERSONATION = 'Single sign-on is read-only on this server. Log in with a Kubernetes token to apply changes.';

/** The history is kept in Secrets of the server's own namespace. */
export async function openTeamCluster(options: TeamOptions): Promise<TeamCluster> {
  const cluster = await connectToCluster(options);
  if (cluster.identity.address.startsWith('https:')) return new TeamCluster(cluster, options);
  cluster.cache.close();
  // `kubectl proxy` would put its own credentials in the place of each user's.
  throw new UserError('BAD_INPUT', `A login needs an https API server, not ${cluster.identity.address}.`);
}

/** One cache, read with the server's own account, for many users with rights of their own. */
export class TeamCluster {
  /** Sees everything. For probes and metrics, never for a user's request. */
  readonly own: Store;
  readonly #cluster: ClusterConnection;
  readonly #options: TeamOptions;
  readonly #tokens: LRUCache<string, Promise<User | undefined>>;
  readonly #views = new LRUCache<string, UserView>({
    max: MAX_USERS,
    ttl: FORGET_IDLE_USER_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(cluster: ClusterConnection, options: TeamOptions) {
    this.own = storeOf(cluster);
    this.#cluster = cluster;
    this.#options = options;
    this.#tokens = new LRUCache({ max: MAX_TOKENS, ttl: cluster.timing.review });
  }

  identify(token: string): Promise<User | undefined> {
    const key = digestOf(token);
    const known = this.#tokens.get(key);
    if (known) return known;
    const review = reviewToken(this.#cluster.client, token);
    this.#tokens.set(key, review);
    review.catch(() => this.#tokens.delete(key));
    return review;
  }

  async admit(caller: Caller): Promise<Admission> {
    const { client, identity } = this.#cluster;
    // Rights are asked about the kinds and namespaces that the first sync finds.
    await this.#synced();
    const view = this.#viewOf(caller.user);
    await view.refresh();
    const asCaller = this.#clientFor(caller);
    const store: Store = {
      ...storeOf({ ...this.#cluster, client: asCaller ?? client }),
      identity: { ...identity, user: caller.user.name, defaultNamespace: 'default' },
      history: recordsInSecrets(client, identity.defaultNamespace),
      snapshot: () => view.seen().snapshot,
      status: () => view.seen().status,
      onChange: (listener) => view.onChange(listener),
      close: async () => {},
    };
    return { store: asCaller ? store : withoutImpersonation(store, view), refreshRights: () => view.refresh() };
  }

  /** The user, without the groups that no RBAC binding names. */
  async withBoundGroups(user: User): Promise<User> {
    await this.#synced();
    return { ...user, groups: boundGroups(this.#cluster.cache.snapshot(), user.groups) };
  }

  #synced(): Promise<void> {
    return this.#cluster.cache.synced().catch(() => {
      throw new UserError('UNAVAILABLE', "The cluster cannot be read yet. The server's log has the cause.");
    });
  }

  #viewOf(user: User): UserView {
    const key = digestOf(user);
    const view =
      this.#views.get(key) ?? new UserView(this.#cluster, user, this.#options.shares, () => this.#views.values());
    this.#views.set(key, view);
    return view;
  }

  #clientFor({ user, token }: Caller): ApiClient | undefined {
    const { credentials } = this.#cluster;
    if (token !== undefined) return new ApiClient(withToken(credentials, token));
    return this.#options.impersonate ? new ApiClient(impersonating(credentials, user)) : undefined;
  }
}

/** `store` acts with the server's own account, so it loses its writer, and reads only what the user may list. */
function withoutImpersonation(store: Store, view: UserView): ReadOnlyStore {
  return {
    ...store,
    identity: { ...store.identity, readOnly: NO_IMPERSONATION },
    writer: undefined,
    read: async (ref) => {
      const kind = kindIdOf(ref);
      if (store.snapshot().coverage(kind) === 'NOT_INSTALLED') return undefined;
      if (mayList(view.rights, kind, ref.namespace)) return store.read(ref);
      throw new UserError('FORBIDDEN', `You may not read ${describeRef(ref)}.`);
    },
  };
}
