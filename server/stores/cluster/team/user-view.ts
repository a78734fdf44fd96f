import { EventEmitter } from 'node:events';
import { sameJson } from '../../../../common/json.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { digestOf } from '../../../model/digest.ts';
import type { CoverageMap } from '../../../model/snapshot/coverage.ts';
import { sameAnswer } from '../../../model/snapshot/reads.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { SyncStatus } from '../../store.ts';
import type { ClusterConnection } from '../cluster-store.ts';
import { narrowCoverageMap, narrowObjects, narrowStatus, visibleParts, visibleSync, withShares } from './narrow.ts';
import { bindingsOf, type Rights, reviewRights } from './rights.ts';
import type { Share } from './shares.ts';
import type { User } from './user.ts';

interface Review {
  readonly rights: Rights;
  readonly startedAt: number;
  /** The kinds and RBAC bindings at the time of the review. When they change, it is made again. */
  readonly basis: string;
}

/**
 * A user's rights, status and coverage: the part of a view that does not change with each object. Users who have the
 * same share one, and so one Snapshot, whose answers are worked out once for them all.
 */
interface Lens {
  /** Equal for two lenses that show the same. */
  readonly digest: string;
  readonly rights: Rights;
  readonly status: SyncStatus;
  readonly coverage: CoverageMap;
  /** What it showed last. */
  seen?: Seen;
}

interface Seen {
  readonly inputs: readonly unknown[];
  readonly snapshot: Snapshot;
  readonly status: SyncStatus;
}

const NO_RIGHTS: Rights = new Map();

/** What one user may see of the cache. It holds no credentials, so all of that user's requests can share it. */
export class UserView {
  readonly #cluster: ClusterConnection;
  readonly #user: User;
  readonly #shares: readonly Share[];
  readonly #allViews: () => Iterable<UserView>;
  readonly #reviews = new EventEmitter().setMaxListeners(0);
  #review: Review | undefined;
  #reviewing: Promise<void> | undefined;
  #lens: Lens | undefined;
  #lensInputs: readonly unknown[] = [];

  constructor(cluster: ClusterConnection, user: User, shares: readonly Share[], allViews: () => Iterable<UserView>) {
    this.#allViews = allViews;
    this.#cluster = cluster;
    this.#user = user;
    this.#shares = shares;
  }

  /** What RBAC grants, without what is shared. */
  get rights(): Rights {
    return this.#review?.rights ?? NO_RIGHTS;
  }

  /** Resolves once the rights are fit to answer a request. Those that are merely due are renewed in the background. */
  async refresh(): Promise<void> {
    const { review: period } = this.#cluster.timing;
    const age = Date.now() - (this.#review?.startedAt ?? 0);
    if (age > 2 * period || this.#review?.basis !== this.#basis()) await this.#reviewOnce();
    else if (age > period) this.#reviewOnce().catch(() => {});
  }

  /** The same object until something that this user may see has changed. */
  seen(): Seen {
    const whole = this.#cluster.cache.snapshot();
    const lens = this.#currentLens();
    const inputs = visibleParts(whole, lens.rights, this.#shares);
    if (lens.seen && sameAnswer(lens.seen.inputs, inputs)) return lens.seen;
    const snapshot = narrowObjects(whole, lens.rights, this.#shares).withCoverage(lens.coverage);
    lens.seen = { inputs, snapshot, status: lens.status };
    return lens.seen;
  }

  /** Silent about changes that the user may not see. */
  onChange(listener: () => void): () => void {
    let last = this.seen();
    const check = (): void => {
      const previous = last;
      last = this.seen();
      if (last !== previous) listener();
    };
    const stop = this.#cluster.cache.onChange(check);
    this.#reviews.on('done', check);
    return () => {
      stop();
      this.#reviews.off('done', check);
    };
  }

  #currentLens(): Lens {
    const { cache } = this.#cluster;
    const inputs = [this.rights, cache.status()];
    if (this.#lens && sameAnswer(this.#lensInputs, inputs)) return this.#lens;
    this.#lensInputs = inputs;
    const rights = withShares(this.rights, this.#shares);
    const status = narrowStatus(cache.status(), rights);
    const digest = digestOf([[...rights], status, visibleSync(cache.syncState(), rights)]);
    if (this.#lens?.digest === digest) return this.#lens;
    const watched = status.kinds.map(({ kind }) => kind);
    const shared = [...this.#allViews()].map((view) => view.#lens).find((lens) => lens?.digest === digest);
    this.#lens = shared ?? { digest, rights, status, coverage: narrowCoverageMap(cache.coverage(), watched, rights) };
    return this.#lens;
  }

  #basis(): string {
    const { cache } = this.#cluster;
    const kinds = cache.status().kinds.filter(({ coverage }) => coverage !== 'NOT_INSTALLED');
    const bindings = bindingsOf(cache.snapshot(), this.#user);
    return [...kinds.map(({ kind }) => kind), ...bindings.map(({ metadata }) => metadata.resourceVersion)].join();
  }

  #reviewOnce(): Promise<void> {
    this.#reviewing ??= this.#makeReview().finally(() => {
      this.#reviewing = undefined;
    });
    return this.#reviewing;
  }

  async #makeReview(): Promise<void> {
    const { cache, client } = this.#cluster;
    const startedAt = Date.now();
    const served = await cache.served();
    const basis = this.#basis();
    const resources = cache.status().kinds.flatMap(({ kind }) => served.preferred(kind) ?? []);
    const bound = bindingsOf(cache.snapshot(), this.#user).flatMap(({ metadata }) => metadata.namespace ?? []);
    const rights = await reviewRights(client, this.#user, resources, sortedUnique(bound));
    this.#review = { rights: sameJson([...rights], [...this.rights]) ? this.rights : rights, startedAt, basis };
    this.#reviews.emit('done');
  }
}
