// A repository's environments as stores. Each is rendered when it is first opened, and again when the files change.

import { dirname, join } from 'node:path';
import { UserError } from '../../../common/errors.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { FILE_RULES } from '../file-rules.ts';
import { FolderWatcher } from '../folder/watcher.ts';
import type { SyncStatus, WritableStore } from '../store.ts';
import type { Stores } from '../stores.ts';
import { environmentsOf } from './discovery.ts';
import { type Environment, pickOne } from './environment.ts';
import { type Rendering, renderCluster, snapshotOf } from './rendering.ts';
import { type Repository, refreshed } from './repository.ts';
import { repositoryWriter } from './repository-writer.ts';

export interface ServedRepository {
  /** As the files now are. */
  current(): Repository;
  /** Opens the clusters that environments may be compared with, by context. */
  readonly clusters?: Stores | undefined;
}

export interface RepositoryStores extends Stores {
  readonly repository: ServedRepository;
}

export function repositoryOf(stores: Stores | RepositoryStores): ServedRepository | undefined {
  return 'repository' in stores ? stores.repository : undefined;
}

/** A request that names no environment gets `first`. */
export async function repositoryStores(
  opened: Repository,
  first: Environment,
  { watch, clusters }: { watch: boolean; clusters?: Stores | undefined },
): Promise<RepositoryStores> {
  let repository = opened;
  let environments = await environmentsOf(opened);
  let searched = opened;
  const stores = new Map<string, EnvironmentStore>();

  function current(): Repository {
    repository = refreshed(repository);
    return repository;
  }

  async function follow(): Promise<void> {
    const updates = [...stores.values()].map((store) => store.update());
    watcher?.follow(foldersOf(repository));
    await Promise.allSettled(updates);
    if (searched === repository) return;
    searched = repository;
    environments = await environmentsOf(repository).catch(() => environments);
  }

  const watcher = watch ? new FolderWatcher(() => void follow()) : undefined;
  watcher?.follow(foldersOf(opened));
  const folder = join(opened.top, opened.scope);
  const isAlone = environments.length === 1;
  // The address names the history and the browser's saved draft. A lone environment keeps its folder's.
  const addressOf = (name: string): string => (isAlone && name === first.name ? folder : `${folder}#${name}`);
  return {
    get contexts(): string[] {
      return environments.map(({ name }) => name);
    },
    isExample: false,
    repository: { current, clusters },
    open: async (context) => {
      const { name } =
        context === undefined
          ? (environments.find((it) => it.name === first.name) ?? (environments[0] as Environment))
          : pickOne(environments, [context]);
      const store = stores.get(name) ?? new EnvironmentStore(name, addressOf(name), current, opened.options.namespace);
      stores.set(name, store);
      return store.store;
    },
    close: async () => {
      watcher?.close();
      await clusters?.close();
    },
  };
}

function foldersOf({ top, entries }: Repository): string[] {
  return [...new Set([top, ...[...entries.keys()].map((path) => join(top, dirname(path)))])];
}

class EnvironmentStore {
  readonly store: WritableStore;
  readonly #name: string;
  readonly #current: () => Repository;
  readonly #listeners = new Set<() => void>();
  #snapshot = Snapshot.empty;
  #state: Pick<SyncStatus, 'phase' | 'message' | 'staleSince'> = { phase: 'LOADING' };
  #latest: { readonly repository: Repository; readonly rendering: Promise<Rendering> } | undefined;

  constructor(name: string, address: string, current: () => Repository, defaultNamespace = 'default') {
    this.#name = name;
    this.#current = current;
    const first = this.update();
    first.catch(() => {});
    this.store = {
      identity: { type: 'FOLDER', name, address, defaultNamespace },
      rules: FILE_RULES,
      snapshot: () => this.#snapshot,
      status: () => ({
        ...this.#state,
        kinds: this.#snapshot.kinds().map((kind) => ({ kind, coverage: this.#snapshot.coverage(kind) })),
        passedOver: [],
      }),
      synced: async () => void (await first),
      onChange: (listener) => {
        this.#listeners.add(listener);
        return () => this.#listeners.delete(listener);
      },
      read: async (ref) => {
        await this.update();
        return this.#snapshot.find(ref);
      },
      writer: repositoryWriter({ current: () => this.update() }),
      close: async () => this.#listeners.clear(),
    };
  }

  /** Resolves once the Snapshot shows the files as they were at the call, or later. */
  async update(): Promise<Rendering> {
    try {
      const repository = this.#current();
      if (this.#latest?.repository !== repository || this.#state.phase === 'STALE')
        this.#latest = { repository, rendering: this.#render(repository) };
      return await this.#latest.rendering;
    } catch (error) {
      const message = error instanceof UserError ? error.message : 'The repository cannot be rendered.';
      const isFirst = this.#state.phase === 'LOADING' || this.#state.phase === 'FAILED';
      this.#announce(
        isFirst
          ? { phase: 'FAILED', message }
          : { phase: 'STALE', message, staleSince: this.#state.staleSince ?? new Date().toISOString() },
      );
      throw error;
    }
  }

  async #render(repository: Repository): Promise<Rendering> {
    const environment = (await environmentsOf(repository)).find(({ name }) => name === this.#name);
    if (!environment) throw new UserError('NOT_FOUND', `The repository no longer has the environment ${this.#name}.`);
    const renderings = await renderCluster(repository, environment);
    // A slow rendering of older files must not replace a newer one.
    if (this.#latest?.repository !== repository) return this.update();
    // A new Snapshot even if nothing in it has changed, since a comparison of the other environments may have.
    this.#snapshot = snapshotOf(renderings);
    this.#announce({ phase: 'LIVE' });
    return renderings[0] as Rendering;
  }

  #announce(state: Pick<SyncStatus, 'phase' | 'message' | 'staleSince'>): void {
    this.#state = state;
    for (const listener of this.#listeners) listener();
  }
}
