import { existsSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import Fastify, { type FastifyInstance } from 'fastify';
import { UserError } from '../../model/errors.ts';
import { assetPath } from '../assets.ts';
import type { ApiContext } from '../context.ts';
import { serveGraphql } from '../graphql/endpoint.ts';
import { MODULES } from '../modules.ts';
import { openApiDocument, REST_PREFIX } from '../rest/openapi.ts';
import { describeFailure, sendProblem } from './failures.ts';
import { refuseForeignRequest, SECURITY_HEADERS } from './guards.ts';

export const MAX_BODY_BYTES = 16 * 1024 * 1024;

/** Pages, GraphQL and REST on one port. */
export async function createServer(context: ApiContext): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    // Subscriptions never end by themselves.
    forceCloseConnections: true,
    logger: { level: 'warn', stream: process.stderr },
  });
  const contextFor = async (): Promise<ApiContext> => context;

  // A form on another site can post text/plain without asking; it cannot post JSON.
  app.removeContentTypeParser('text/plain');
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS);
    refuseForeignRequest(request);
  });
  app.setErrorHandler((error, request, reply) => sendProblem(reply, describeFailure(error, request.log)));

  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async () => {
    const { phase, message = 'The first sync is under way.' } = (await context.sources.open()).status();
    if (phase === 'LOADING' || phase === 'FAILED') throw new UserError('UNAVAILABLE', message);
    return { status: 'ok' };
  });

  const routes = MODULES.flatMap((module) => module.routes ?? []);
  app.get(`${REST_PREFIX}/openapi.json`, async () => openApiDocument(routes));
  for (const route of routes) {
    app.post(REST_PREFIX + route.path, async (request) => route.handle(request.body, await contextFor()));
  }
  await serveGraphql(app, contextFor);
  await servePages(app);
  return app;
}

async function servePages(app: FastifyInstance): Promise<void> {
  const root = assetPath('out');
  const isBuilt = existsSync(root);
  if (isBuilt) await app.register(fastifyStatic, { root, redirect: true });
  app.setNotFoundHandler(({ method, url, headers }, reply) => {
    if (isBuilt && headers.accept?.includes('text/html')) return reply.status(404).sendFile('404.html');
    const message = `Nothing answers ${method} ${url}. The routes are listed at ${REST_PREFIX}/openapi.json.`;
    return sendProblem(reply, { status: 404, code: 'NOT_FOUND', message });
  });
}
