// List, then watch. client-node's informer lists in one request, and stays stale after an API server's restart.
import { valueAt } from '../../../common/field.ts';
import { type JsonRecord, type KindId, type KubeObject, kindIdOf, refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type ApiClient, ApiError, explainFailure, hasStatus } from './api-client.ts';
import { pathOf, type Resource } from './discovery.ts';
import type { ObjectBuffer } from './object-buffer.ts';
import { backoff, pause, spread, type Timing } from './timing.ts';
import { trim, trimToMetadata } from './trim.ts';

export interface Failure {
  readonly message: string;
  readonly since: Date;
}

export type FeedState =
  | { readonly phase: 'loading' | 'live' | 'forbidden' }
  /** The objects that were read earlier are kept. */
  | ({ readonly phase: 'stale' } & Failure)
  /** No objects are held. With `isAboutKind`, only this kind cannot be listed, as when its webhook is down. */
  | ({ readonly phase: 'failed'; readonly isAboutKind: boolean } & Failure);

export interface FeedHost {
  readonly client: ApiClient;
  readonly buffer: ObjectBuffer;
  readonly timing: Timing;
  onObjects(kind: KindId): void;
  onState(): void;
  /** The resource answers 404: its CRD, or that version of it, has gone. */
  onGone(): void;
}

/** How much of a resource a feed reads. */
export interface Scope {
  /** Left out, it is the whole cluster. */
  readonly namespace?: string;
  readonly isMetadataOnly?: boolean;
}

const PAGE_SIZE = 500;
const SMALLER_PAGES: Readonly<Record<KindId, number>> = {
  // Most of such an object is dropped. A page that is parsed between two young collections leaves no lasting garbage.
  [Kind.Pod]: 150,
  [Kind.ReplicaSet]: 150,
  [Kind.Deployment]: 150,
  // Each of these can be near a megabyte.
  [Kind.CustomResourceDefinition]: 50,
  [Kind.ConfigMap]: 50,
  [Kind.Secret]: 50,
};

/** A first list is tried this often, over a few seconds, before answers are given without its kind. */
const FIRST_LIST_ATTEMPTS = 5;

/** Keeps one resource, in one namespace or in all, up to date in the buffer. */
export class Feed {
  readonly resource: Resource;
  readonly kind: KindId;
  readonly namespace: string | undefined;
  readonly #host: FeedHost;
  readonly #isMetadataOnly: boolean;
  #state: FeedState = { phase: 'loading' };
  /** Where to watch from. Without one, it lists first. */
  #resourceVersion: string | undefined;
  #failures = 0;
  #stopped = false;
  #attempt = new AbortController();

  constructor(host: FeedHost, resource: Resource, { namespace, isMetadataOnly = false }: Scope) {
    this.#host = host;
    this.resource = resource;
    this.kind = kindIdOf(resource);
    this.namespace = namespace;
    this.#isMetadataOnly = isMetadataOnly;
    void this.#run();
  }

  get state(): FeedState {
    return this.#state;
  }

  get holdsObjects(): boolean {
    return this.#state.phase === 'live' || this.#state.phase === 'stale';
  }

  stop(): void {
    this.#stopped = true;
    this.#attempt.abort();
  }

  /** Drops the connection, or ends the wait, and lists afresh. What it holds counts as stale until then. */
  restart(failure: Failure): void {
    if (this.#state.phase === 'live') this.#enter({ phase: 'stale', ...failure });
    this.#resourceVersion = undefined;
    this.#failures = 0;
    this.#attempt.abort();
  }

  async #run(): Promise<void> {
    while (!this.#stopped) {
      this.#attempt = new AbortController();
      const { signal } = this.#attempt;
      try {
        await this.#follow(signal);
      } catch (error) {
        if (!signal.aborted) await pause(this.#recoverFrom(error), signal);
      }
    }
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const listsFirst = this.#resourceVersion === undefined;
    if (listsFirst) await this.#list(signal);
    const opened = Date.now();
    try {
      await this.#watch(signal);
    } catch (error) {
      if (!hasStatus(error, 403, 405)) throw error;
      // List again. If that is refused too, the right was revoked; if not, the kind cannot be watched, and is polled.
      this.#resourceVersion = undefined;
      if (listsFirst) await pause(this.#host.timing.forbiddenRetry, signal);
      return;
    }
    // A proxy that ends each watch at once must not make this spin.
    if (Date.now() - opened < 500) await pause(backoff(this.#failures++, this.#host.timing), signal);
    else this.#failures = 0;
  }

  async #list(signal: AbortSignal): Promise<void> {
    const limit = SMALLER_PAGES[this.kind] ?? PAGE_SIZE;
    const { objects, resourceVersion } = await this.#readPages(limit, signal).catch((error: unknown) => {
      // The list expired between two pages, as it might every time. client-go too then asks for it in one piece.
      if (hasStatus(error, 410)) return this.#readPages(undefined, signal);
      throw error;
    });
    signal.throwIfAborted();
    this.#resourceVersion = resourceVersion;
    this.#host.buffer.replace(this.kind, this.namespace, objects);
    this.#host.onObjects(this.kind);
    this.#enter({ phase: 'live' });
  }

  async #readPages(
    limit: number | undefined,
    signal: AbortSignal,
  ): Promise<{ objects: KubeObject[]; resourceVersion: string | undefined }> {
    const accept = this.#accept('PartialObjectMetadataList');
    const path = pathOf(this.resource, this.namespace);
    const objects: KubeObject[] = [];
    let list: { readonly continue?: string; readonly resourceVersion?: string } = {};
    do {
      const page = await this.#host.client.json({ path, query: { limit, continue: list.continue }, accept, signal });
      for (const item of (page.items ?? []) as JsonRecord[]) objects.push(this.#kept(item));
      list = page.metadata as typeof list;
    } while (list.continue);
    return { objects, resourceVersion: list.resourceVersion };
  }

  #watch(signal: AbortSignal): Promise<void> {
    const { client, timing } = this.#host;
    const timeoutSeconds = Math.ceil(spread(timing.watch) / 1000);
    const query = { watch: 1, resourceVersion: this.#resourceVersion, allowWatchBookmarks: 'true', timeoutSeconds };
    const timeoutMs = timeoutSeconds * 1000 + timing.heartbeatTimeout;
    return client.stream(
      {
        path: pathOf(this.resource, this.namespace),
        query,
        accept: this.#accept('PartialObjectMetadata'),
        timeoutMs,
        signal,
      },
      () => this.#enter({ phase: 'live' }),
      (event) => {
        signal.throwIfAborted();
        this.#take(event);
      },
    );
  }

  #take(event: JsonRecord): void {
    if (event.type === 'ERROR') throw new ApiError(Number(valueAt(event.object, ['code'])), event.object);
    const object = event.object as KubeObject;
    this.#resourceVersion = object.metadata.resourceVersion;
    if (event.type === 'BOOKMARK') return;
    if (event.type === 'DELETED') this.#host.buffer.remove(refOf(this.#kept(object)));
    else this.#host.buffer.set(this.#kept(object));
    this.#host.onObjects(this.kind);
  }

  /** With no second choice, so that a server that cannot leave the data out refuses instead. */
  #accept(partialKind: string): string {
    return this.#isMetadataOnly ? `application/json;as=${partialKind};g=meta.k8s.io;v=v1` : 'application/json';
  }

  /** The items of a built-in kind's list do not state their type, and metadata alone has a type of its own. */
  #kept(item: JsonRecord): KubeObject {
    const { apiVersion, kind } = this.resource;
    if (this.#isMetadataOnly) return trimToMetadata({ ...item, apiVersion, kind } as KubeObject);
    return trim({ apiVersion, kind, ...item } as KubeObject);
  }

  /** Records a failure, and returns how long to wait before the next try. */
  #recoverFrom(error: unknown): number {
    const { buffer, timing } = this.#host;
    // The server may have been restored from a backup, so list again, unless it only said that it is overloaded.
    if (!hasStatus(error, 429)) this.#resourceVersion = undefined;
    if (hasStatus(error, 403)) {
      if (this.holdsObjects) buffer.replace(this.kind, this.namespace, []);
      this.#enter({ phase: 'forbidden' });
      return spread(timing.forbiddenRetry);
    }
    if (hasStatus(error, 404)) this.#host.onGone();
    const isStillTrying = this.#state.phase === 'loading' && this.#failures + 1 < FIRST_LIST_ATTEMPTS;
    // The client has already repeated a request that was answered 401 or 429.
    if (isStillTrying && !hasStatus(error, 401, 429)) return backoff(this.#failures++, timing);
    const isAboutKind = error instanceof ApiError && ![401, 429].includes(error.status);
    const message = `${isAboutKind ? `${this.resource.kind} objects cannot be read. ` : ''}${explainFailure(error)}`;
    const since = 'since' in this.#state ? this.#state.since : new Date();
    if (this.holdsObjects) this.#enter({ phase: 'stale', message, since });
    else if (this.#state.phase !== 'forbidden') this.#enter({ phase: 'failed', message, since, isAboutKind });
    return backoff(this.#failures++, timing);
  }

  #enter(state: FeedState): void {
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    this.#host.onState();
  }
}
