import { EventEmitter, once, setMaxListeners } from 'node:events';
import { UserError } from '../../../common/errors.ts';
import { type KindId, type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { CoverageMap } from '../../model/snapshot/coverage.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { SyncStatus } from '../store.ts';
import { type ApiClient, explainFailure, hasStatus } from './api-client.ts';
import { discover, type ServedKinds } from './discovery.ts';
import { type Failure, Feed, type FeedHost } from './feed.ts';
import { FeedSet } from './feed-set.ts';
import { DISCOVERY_KINDS, kindsOfInterest } from './interests.ts';
import { ObjectBuffer } from './object-buffer.ts';
import { coverageOf, isSettled, type SyncState, statusOf } from './sync-state.ts';
import { backoff, pause, type Timing } from './timing.ts';
import { trim } from './trim.ts';

/** How long a write waits for its own watch event. */
const CATCH_UP_MS = 5_000;
/** Long enough to find that a server is back, and short enough to keep nobody waiting for one that is not. */
const PATIENCE_IN_OUTAGE_MS = 3_000;
/** Discovery lags a CRD's change a little, so after one it is asked this many times, at growing intervals. */
const LOOKS_AFTER_CRD_CHANGE = 5;

/** A cluster's objects in memory, kept up to date, with how far each kind can be trusted. */
export class ClusterCache {
  readonly #client: ApiClient;
  readonly #timing: Timing;
  readonly #buffer = new ObjectBuffer();
  readonly #feeds: FeedSet;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();
  #served: ServedKinds | undefined;
  #outage: Failure | undefined;
  #hasSynced = false;
  #looksSinceCrdChange = LOOKS_AFTER_CRD_CHANGE;
  #rest = new AbortController();
  #batch: NodeJS.Timeout | undefined;
  #mustReview = true;
  #syncDigest = '';
  #sync: SyncState = { served: undefined, feeds: [], outage: undefined };
  #objects = Snapshot.empty;
  #coverage: CoverageMap = () => 'LOADING';
  #snapshot = Snapshot.empty.withCoverage(this.#coverage);
  #status: SyncStatus = { phase: 'LOADING', kinds: [], passedOver: [] };

  constructor(client: ApiClient, homeNamespace: string, timing: Timing) {
    this.#client = client;
    this.#timing = timing;
    setMaxListeners(0, this.#closing.signal);
    const host: FeedHost = {
      client,
      timing,
      buffer: this.#buffer,
      onObjects: (kind) => {
        if (kind === Kind.CustomResourceDefinition) this.#lookAgain();
        this.#publishSoon({ review: DISCOVERY_KINDS.has(kind) });
      },
      onState: () => this.#publishSoon({ review: true }),
      onGone: () => this.#rest.abort(),
    };
    this.#feeds = new FeedSet(this.#buffer, homeNamespace, (resource, scope) => new Feed(host, resource, scope));
    void this.#keepDiscovering();
  }

  snapshot(): Snapshot {
    return this.#snapshot;
  }

  status(): SyncStatus {
    return this.#status;
  }

  /** The current Snapshot's coverage, which changes only when the status does. */
  coverage(): CoverageMap {
    return this.#coverage;
  }

  /** What the coverage was worked out from. */
  syncState(): SyncState {
    return this.#sync;
  }

  async synced(): Promise<void> {
    while (!this.#hasSynced) {
      if (this.#closing.signal.aborted) throw new UserError('UNAVAILABLE', 'The connection to the cluster was closed.');
      if (this.#status.phase === 'FAILED') throw new UserError('UNAVAILABLE', `${this.#status.message}`);
      await once(this.#changes, 'settling');
    }
  }

  onChange(listener: () => void): () => void {
    this.#changes.on('change', listener);
    return () => this.#changes.off('change', listener);
  }

  /** How long to wait for a small read. */
  patience(): number {
    return Math.min(this.#timing.heartbeatTimeout, this.#outage ? PATIENCE_IN_OUTAGE_MS : Infinity);
  }

  /** What the cluster serves. Asks again if `kind` was not served when last asked, as it may just have arrived. */
  async served(kind?: KindId): Promise<ServedKinds> {
    if (this.#served && (!kind || this.#served.preferred(kind))) return this.#served;
    return this.#discover(this.patience());
  }

  /**
   * Resolves once the Snapshot shows a write. It waits for the watch, because an object that was put in directly could
   * be overwritten by an older event still on its way.
   */
  async catchUp(ref: ObjectRef, previous: KubeObject | undefined, stored: KubeObject | undefined): Promise<void> {
    const deadline = Date.now() + CATCH_UP_MS;
    for (;;) {
      this.#publish();
      const coverage = this.#coverage(kindIdOf(ref), ref.namespace);
      if (!['READ', 'LOADING', 'STALE'].includes(coverage) || shows(this.#objects.find(ref), previous, stored)) return;
      if (coverage === 'STALE' || Date.now() > deadline || this.#closing.signal.aborted) break;
      await pause(10, this.#closing.signal);
    }
    if (stored) this.#buffer.set(trim(stored));
    else this.#buffer.remove(ref);
    this.#publish();
  }

  close(): void {
    this.#closing.abort();
    this.#rest.abort();
    clearTimeout(this.#batch);
    for (const feed of this.#feeds.all()) feed.stop();
    this.#changes.emit('settling');
  }

  /** A hung server leaves its watches open and silent. Only a question that goes unanswered shows it. */
  async #keepDiscovering(): Promise<void> {
    let failures = 0;
    let lastAnswer = new Date();
    while (!this.#closing.signal.aborted) {
      this.#rest = new AbortController();
      try {
        // Later, a login that takes long must show as an outage, since what is held goes stale meanwhile.
        if (!this.#served) await this.#client.loggedIn();
        await this.#discover(this.#timing.heartbeatTimeout);
        if (this.#outage) this.#restartFeeds(this.#outage, (feed) => feed.state.phase !== 'live');
        [this.#outage, failures, lastAnswer] = [undefined, 0, new Date()];
      } catch (error) {
        this.#outage = { message: explainFailure(error), since: lastAnswer };
        // An overloaded server is alive, and listing everything again would make it worse.
        if (failures++ === 0 && !hasStatus(error, 429)) this.#restartFeeds(this.#outage);
      }
      this.#publishSoon({ review: true });
      await pause(this.#outage ? backoff(failures, this.#timing) : this.#nextLookIn(), this.#rest.signal);
    }
  }

  async #discover(timeoutMs: number): Promise<ServedKinds> {
    const served = await discover(this.#client, timeoutMs, this.#closing.signal);
    if (this.#served?.digest !== served.digest) {
      this.#served = served;
      this.#publishSoon({ review: true });
    }
    return served;
  }

  #nextLookIn(): number {
    if (this.#looksSinceCrdChange >= LOOKS_AFTER_CRD_CHANGE) return this.#timing.heartbeat;
    return backoff(this.#looksSinceCrdChange++, this.#timing);
  }

  #lookAgain(): void {
    // When many CRDs arrive at once, discovery is already being repeated, and need not be woken for each.
    if (this.#looksSinceCrdChange > 1) this.#rest.abort();
    this.#looksSinceCrdChange = 0;
  }

  #restartFeeds(failure: Failure, needsIt = (_: Feed): boolean => true): void {
    for (const feed of this.#feeds.all().filter(needsIt)) feed.restart(failure);
  }

  #publishSoon({ review }: { review: boolean }): void {
    this.#mustReview ||= review;
    if (!this.#closing.signal.aborted) this.#batch ??= setTimeout(() => this.#publish(), this.#timing.batch);
  }

  #publish(): void {
    clearTimeout(this.#batch);
    this.#batch = undefined;
    if (this.#closing.signal.aborted) return;
    const syncChanged = this.#mustReview && this.#review();
    const objects = this.#buffer.objects();
    if (!syncChanged && objects === this.#objects) return;
    this.#objects = objects;
    this.#snapshot = objects.withCoverage(this.#coverage);
    this.#changes.emit('settling');
    this.#changes.emit('change');
  }

  /** Starts and stops feeds, and works out coverage and status again. Returns whether those changed. */
  #review(): boolean {
    this.#mustReview = false;
    const served = this.#served;
    const kinds = served ? kindsOfInterest(this.#buffer.objects(), served) : [];
    if (served) this.#feeds.follow(kinds, served);
    const feeds = this.#feeds.all().map(({ kind, namespace, state }) => ({ kind, namespace, state }));
    const sync: SyncState = { served, feeds, outage: this.#outage };
    this.#hasSynced ||= isSettled(sync);
    const status = statusOf(sync, kinds, this.#hasSynced);
    const digest = JSON.stringify([status, feeds, served?.digest]);
    if (digest === this.#syncDigest) return false;
    this.#sync = sync;
    [this.#syncDigest, this.#status, this.#coverage] = [digest, status, coverageOf(sync)];
    return true;
  }
}

function shows(
  held: KubeObject | undefined,
  previous: KubeObject | undefined,
  stored: KubeObject | undefined,
): boolean {
  if (!stored) return held?.metadata.uid !== previous?.metadata.uid || held?.metadata.deletionTimestamp !== undefined;
  // Within one resource, an API server's resourceVersions are numbers that grow.
  return Number(held?.metadata.resourceVersion) >= Number(stored.metadata.resourceVersion);
}
