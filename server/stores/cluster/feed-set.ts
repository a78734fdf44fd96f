import type { KindId } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Resource, ServedKinds } from './discovery.ts';
import type { Feed, Scope } from './feed.ts';
import { certificateNamespaces, fallbackNamespaces, passwordNamespaces } from './interests.ts';
import type { ObjectBuffer } from './object-buffer.ts';

type StartFeed = (resource: Resource, scope: Scope) => Feed;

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
      for (const scope of this.#scopesFor(kind, resource)) {
        const key = keyFor(resource, scope);
        wanted.set(key, this.#feeds.get(key) ?? this.#start(resource, scope));
      }
    }
    for (const [key, feed] of this.#feeds) {
      if (wanted.has(key)) continue;
      feed.stop();
      const isTakenOver = wanted.get(keyFor(feed.resource, {}))?.holdsObjects;
      if (!isTakenOver) this.#buffer.replace(feed.kind, feed.namespace, []);
    }
    this.#feeds = wanted;
  }

  #scopesFor(kind: KindId, resource: Resource): Scope[] {
    if (kind === Kind.Secret) return secretScopes(this.#buffer.objects());
    const isForbidden = this.#feeds.get(keyFor(resource, {}))?.state.phase === 'forbidden';
    if (!isForbidden || !resource.namespaced) return [{}];
    const namespaces = fallbackNamespaces(kind, this.#buffer.objects(), this.#homeNamespace);
    return [{}, ...namespaces.map((namespace) => ({ namespace }))];
  }
}

function secretScopes(snapshot: Snapshot): Scope[] {
  const whole = passwordNamespaces(snapshot);
  const byName = certificateNamespaces(snapshot).filter((namespace) => !whole.includes(namespace));
  return [
    ...whole.map((namespace) => ({ namespace })),
    ...byName.map((namespace) => ({ namespace, isMetadataOnly: true })),
  ];
}

function keyFor({ apiVersion, plural }: Resource, { namespace, isMetadataOnly = false }: Scope): string {
  return `${apiVersion}/${plural}/${namespace ?? ''}/${isMetadataOnly}`;
}
