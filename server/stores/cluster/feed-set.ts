import type { KindId } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Resource, ServedKinds } from './discovery.ts';
import type { Feed } from './feed.ts';
import { fallbackNamespaces, secretNamespaces } from './interests.ts';
import type { ObjectBuffer } from './object-buffer.ts';

type StartFeed = (resource: Resource, namespace: string | undefined) => Feed;

/** The feeds that are running: one for each kind across the cluster or, where that is forbidden, in some namespaces. */
export class FeedSet {
  readonly #buffer: ObjectBuffer;
  readonly #homeNamespace: string;
  readonly #start: StartFeed;
  #feeds = new Map<string, Feed>();

  constructor(buffer: ObjectBuffer, homeNamespace: string, start: StartFeed) {
    this.#buffer = buffer;
    this.#homeNamespace = homeNamespace;
    this.#start = start;
  }

  all(): Feed[] {
    return [...this.#feeds.values()];
  }

  /** Runs the feeds for these kinds, and no others. */
  follow(kinds: readonly KindId[], served: ServedKinds): void {
    const wanted = new Map<string, Feed>();
    for (const kind of kinds) {
      const resource = served.preferred(kind);
      if (!resource?.verbs.includes('list')) continue;
      for (const namespace of this.#placesFor(kind, resource)) {
        const key = keyFor(resource, namespace);
        wanted.set(key, this.#feeds.get(key) ?? this.#start(resource, namespace));
      }
    }
    for (const [key, feed] of this.#feeds) {
      if (wanted.has(key)) continue;
      feed.stop();
      const isTakenOver = wanted.get(keyFor(feed.resource, undefined))?.holdsObjects;
      if (!isTakenOver) this.#buffer.replace(feed.kind, feed.namespace, []);
    }
    this.#feeds = wanted;
  }

  /** `undefined` stands for the whole cluster. */
  #placesFor(kind: KindId, resource: Resource): readonly (string | undefined)[] {
    if (kind === Kind.Secret) return secretNamespaces(this.#buffer.objects());
    const isForbidden = this.#feeds.get(keyFor(resource, undefined))?.state.phase === 'forbidden';
    if (!isForbidden || !resource.namespaced) return [undefined];
    return [undefined, ...fallbackNamespaces(kind, this.#buffer.objects(), this.#homeNamespace)];
  }
}

function keyFor({ apiVersion, plural }: Resource, namespace: string | undefined): string {
  return `${apiVersion}/${plural}/${namespace ?? ''}`;
}
