import { existsSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { perObject } from '../../common/collections.ts';
import { UserError } from '../../common/errors.ts';
import type { RequestContext } from '../changes/view.ts';
import type { Settings } from '../model/snapshot/settings.ts';
import { assetPath } from '../package/assets.ts';
import { readOnly, type Store } from '../stores/store.ts';
import { wrapStores } from '../stores/stores.ts';
import { serveGraphql } from './graphql/endpoint.ts';
import { buildSchema } from './graphql/schema.ts';
import { serveSubscriptions } from './graphql/subscriptions.ts';
import { audited, logSyncChanges } from './http/audit.ts';
import type { Auth, Visit } from './http/auth.ts';
import { guardBodies } from './http/bodies.ts';
import { watchDepartures } from './http/departures.ts';
import { describeFailure, sendFailure } from './http/failures.ts';
import { SECURITY_HEADERS } from './http/guards.ts';
import type { Metrics } from './http/metrics.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { MODULES } from './modules.ts';
import { openApiDocument, REST_PREFIX } from './rest/openapi.ts';

export interface ServerOptions {
  readonly auth: Auth;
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
  const { auth, settings, metrics } = options;
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    // For receiving a request, not for answering it.
    requestTimeout: 120_000,
    // At `info` Fastify would log each URL, and one may hold a login's code.
    logger: { level: 'warn', stream: process.stderr, formatters: { level: (level) => ({ level }) } },
  });
  const log = app.log.child({}, { level: 'info' });
  const departures = watchDepartures(app);
  const visitOf = guardRoutes(app, auth);
  guardBodies(app);
  const guarded = perObject((store: Store) =>
    audited(options.readOnly ? readOnly(store, READ_ONLY) : store, log, metrics),
  );
  const contextFor = (request: FastifyRequest): RequestContext => ({
    stores: wrapStores(visitOf(request).stores, guarded),
    settings,
    signal: departures.get(request),
  });

  app.setErrorHandler((error, request, reply) => sendFailure(reply, describeFailure(error, request.log)));
  app.addHook('onResponse', async ({ routeOptions }, { statusCode, elapsedTime }) => {
    metrics.countRequest(routeOptions.url ?? 'none', statusCode, elapsedTime / 1000);
  });
  app.addHook('onClose', () => auth.close());
  logSyncChanges(await auth.ownStore(), log);

  serveProbes(app, auth);
  auth.addRoutes(app);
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
function guardRoutes(app: FastifyInstance, auth: Auth): (request: FastifyRequest) => Visit {
  const visits = new WeakMap<FastifyRequest, Visit>();
  app.addHook('onRequest', async (request, reply) => {
    const { url } = request.routeOptions;
    reply.headers(SECURITY_HEADERS);
    if (url !== '/*') reply.header('cache-control', 'no-store');
    auth.refuseForeign(request);
    if (url === undefined) throw notFound(request);
    if (!PUBLIC_ROUTE.test(url)) visits.set(request, await auth.admit(request, reply));
  });
  return (request) => {
    const visit = visits.get(request);
    if (!visit) throw new Error(`${request.routeOptions.url} is public, and may not read the cluster.`);
    return visit;
  };
}

function serveProbes(app: FastifyInstance, auth: Auth): void {
  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async () => {
    const { phase, message } = (await auth.ownStore()).status();
    if (phase === 'LIVE' || phase === 'STALE') return { status: 'ok' };
    throw new UserError('UNAVAILABLE', (!auth.hasLogin && message) || 'The first sync is not done.');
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
