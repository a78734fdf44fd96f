import { existsSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import type { Backend } from '../../backends/backend.ts';
import { readOnly } from '../../backends/read-only.ts';
import { perObject } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import { assetPath } from '../assets.ts';
import type { ApiContext } from '../context.ts';
import { serveGraphql } from '../graphql/endpoint.ts';
import { buildSchema } from '../graphql/schema.ts';
import { serveSubscriptions } from '../graphql/subscriptions.ts';
import { MAX_BODY_BYTES } from '../limits.ts';
import { MODULES } from '../modules.ts';
import { openApiDocument, REST_PREFIX } from '../rest/openapi.ts';
import { wrapSources } from '../sources.ts';
import { audited, logSyncChanges } from './audit.ts';
import { describeFailure, sendFailure } from './failures.ts';
import type { Gate, Visit } from './gate.ts';
import { SECURITY_HEADERS } from './guards.ts';
import type { Metrics } from './metrics.ts';

export interface ServerOptions {
  readonly gate: Gate;
  /** From the command line; a request's own settings win. */
  readonly settings: Settings;
  readonly readOnly: boolean;
  readonly metrics: Metrics;
}

/** Any other route needs a login, so that a new one cannot forget to ask. `/*` is the pages, which hold no data. */
const PUBLIC_ROUTE = /^\/(healthz|readyz|auth\/\w+|\*)$/;

const READ_ONLY = 'The --read-only flag turns writes off on this server.';

/** Pages, GraphQL and REST on one port. */
export async function createServer(options: ServerOptions): Promise<FastifyInstance> {
  const { gate, settings, metrics } = options;
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    // For receiving a request, not for answering it.
    requestTimeout: 120_000,
    // At `info` Fastify would log each URL, and one may hold a login's code.
    logger: { level: 'warn', stream: process.stderr, formatters: { level: (level) => ({ level }) } },
  });
  const log = app.log.child({}, { level: 'info' });
  const visitOf = guardRoutes(app, gate);
  const guarded = perObject((backend: Backend) =>
    audited(options.readOnly ? readOnly(backend, READ_ONLY) : backend, log, metrics),
  );
  const contextFor = (request: FastifyRequest): ApiContext => ({
    sources: wrapSources(visitOf(request).sources, guarded),
    settings,
  });

  app.setErrorHandler((error, request, reply) => sendFailure(reply, describeFailure(error, request.log)));
  app.addHook('onResponse', async ({ routeOptions }, { statusCode, elapsedTime }) => {
    metrics.countRequest(routeOptions.url ?? 'none', statusCode, elapsedTime / 1000);
  });
  app.addHook('onClose', () => gate.close());
  logSyncChanges(await gate.ownBackend(), log);

  serveProbes(app, gate);
  gate.addRoutes(app);
  const routes = MODULES.flatMap((module) => module.routes ?? []);
  app.get(`${REST_PREFIX}/openapi.json`, async () => openApiDocument(routes));
  for (const route of routes) {
    app.post(REST_PREFIX + route.path, (request) => route.handle(request.body, contextFor(request)));
  }
  const schema = buildSchema();
  await serveGraphql(app, schema, contextFor);
  serveSubscriptions(app, { schema, contextFor, visitOf, metrics });
  await servePages(app);
  return app;
}

/** Every check comes before the body is read. Returns the way to find a request's visit. */
function guardRoutes(app: FastifyInstance, gate: Gate): (request: FastifyRequest) => Visit {
  const visits = new WeakMap<FastifyRequest, Visit>();
  // A form on another site can post text/plain without asking; it cannot post JSON.
  app.removeContentTypeParser('text/plain');
  app.addHook('onRequest', async (request, reply) => {
    const { url } = request.routeOptions;
    reply.headers(SECURITY_HEADERS);
    if (url !== '/*') reply.header('cache-control', 'no-store');
    gate.refuseForeign(request);
    if (url === undefined) throw notFound(request);
    if (!PUBLIC_ROUTE.test(url)) visits.set(request, await gate.admit(request, reply));
  });
  return (request) => {
    const visit = visits.get(request);
    if (!visit) throw new Error(`${request.routeOptions.url} is public, and may not read the cluster.`);
    return visit;
  };
}

function serveProbes(app: FastifyInstance, gate: Gate): void {
  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async () => {
    const { phase, message } = (await gate.ownBackend()).status();
    if (phase === 'LIVE' || phase === 'STALE') return { status: 'ok' };
    throw new UserError('UNAVAILABLE', (!gate.hasLogin && message) || 'The first sync is not done.');
  });
}

async function servePages(app: FastifyInstance): Promise<void> {
  const root = assetPath('out');
  if (!existsSync(root)) return;
  await app.register(fastifyStatic, { root, redirect: true });
  app.setNotFoundHandler((request, reply) => {
    if (request.headers.accept?.includes('text/html')) return reply.status(404).sendFile('404.html');
    throw notFound(request);
  });
}

function notFound({ method, url }: FastifyRequest): UserError {
  return new UserError(
    'NOT_FOUND',
    `Nothing answers ${method} ${url}. The routes are listed at ${REST_PREFIX}/openapi.json.`,
  );
}
