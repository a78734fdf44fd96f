import Fastify, { type FastifyInstance } from 'fastify';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { pacedFindings } from '../../changes/findings.ts';
import { currentSnapshot } from '../../changes/view.ts';
import type { Settings } from '../../model/snapshot/settings.ts';
import type { Store } from '../../stores/store.ts';

export class Metrics {
  readonly #registry = new Registry();
  readonly #registers = [this.#registry];

  readonly #requests = new Histogram({
    name: 'signalbox_request_duration_seconds',
    help: 'Time taken to answer, by route and status.',
    labelNames: ['route', 'status'],
    registers: this.#registers,
  });

  readonly #writes = new Counter({
    name: 'signalbox_writes_total',
    help: 'Writes of one object, by action and outcome.',
    labelNames: ['action', 'outcome'],
    registers: this.#registers,
  });

  readonly streams = this.#gauge('signalbox_subscriptions', 'Open subscriptions.');

  countRequest(route: string, status: number, seconds: number): void {
    this.#requests.observe({ route, status }, seconds);
  }

  countWrite(action: string, outcome: string): void {
    this.#writes.inc({ action, outcome });
  }

  /** A server of its own, since these figures are about the whole cluster and are given without a login. */
  createServer(store: Store, settings: Settings): FastifyInstance {
    collectDefaultMetrics({ register: this.#registry });
    const findings = this.#gauge('signalbox_findings', 'Findings, by severity.', 'severity');
    const objects = this.#gauge('signalbox_cache_objects', 'Objects held, by kind.', 'kind');
    const synced = this.#gauge('signalbox_cache_synced', '1 once the first sync is done.');
    const age = this.#gauge('signalbox_cache_age_seconds', 'Time since the cache was last known to be current.');
    return Fastify({ forceCloseConnections: true }).get('/metrics', async (_, reply) => {
      const { phase, staleSince } = store.status();
      const hasSynced = phase === 'LIVE' || phase === 'STALE';
      const staleFor = staleSince ? (Date.now() - Date.parse(staleSince)) / 1000 : 0;
      synced.set(Number(hasSynced));
      age.set(hasSynced ? staleFor : process.uptime());
      const snapshot = store.snapshot();
      objects.reset();
      for (const kind of snapshot.kinds()) objects.set({ kind }, snapshot.list(kind).length);
      // Half a cluster would give a count that means nothing.
      if (hasSynced) {
        const found = await pacedFindings(currentSnapshot(store, settings));
        for (const severity of ['ERROR', 'WARNING', 'INFO']) {
          findings.set({ severity }, found.filter((finding) => finding.severity === severity).length);
        }
      }
      return reply.type(this.#registry.contentType).send(await this.#registry.metrics());
    });
  }

  #gauge(name: string, help: string, ...labelNames: string[]): Gauge {
    return new Gauge({ name, help, labelNames, registers: this.#registers });
  }
}
