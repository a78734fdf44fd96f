import type { ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type GraphQLSchema, getOperationAST } from 'graphql';
import { createHandler } from 'graphql-sse/lib/use/fastify';
import { UserError } from '../../../common/errors.ts';
import type { RequestContext } from '../../changes/view.ts';
import type { Visit } from '../http/auth.ts';
import type { Metrics } from '../http/metrics.ts';
import { MAX_STREAMS, MAX_STREAMS_PER_USER } from '../limits.ts';
import { parseWithinLimits } from './query-size.ts';

interface Parts {
  readonly schema: GraphQLSchema;
  readonly contextFor: (request: FastifyRequest) => RequestContext;
  readonly visitOf: (request: FastifyRequest) => Visit;
  readonly metrics: Metrics;
}

const RECHECK_MS = 5_000;

/** Apollo has no transport for subscriptions. Server-sent events pass through the same hooks as any other request. */
export function serveSubscriptions(app: FastifyInstance, { schema, contextFor, visitOf, metrics }: Parts): void {
  const stream = createHandler({ schema, context: ({ raw }) => ({ ...contextFor(raw) }) });
  const open = new Map<ServerResponse, Visit>();

  app.post('/graphql/stream', async (request, reply) => {
    const visit = visitOf(request);
    refuseOtherOperations(request.body);
    refuseTooMany([...open.values()], visit);
    const response = reply.raw;
    open.set(response, visit);
    metrics.streams.set(open.size);
    const watchdog = setInterval(() => visit.recheck().catch(() => response.destroy()), RECHECK_MS);
    // Without this, nginx buffers the events.
    reply.header('x-accel-buffering', 'no');
    try {
      await Promise.race([stream(request, reply), new Promise((resolve) => response.once('close', resolve))]);
    } catch (error) {
      if (!response.headersSent) throw error;
      response.destroy();
    } finally {
      clearInterval(watchdog);
      open.delete(response);
      metrics.streams.set(open.size);
    }
    reply.hijack();
  });

  // Open streams never end by themselves, and would keep the server from stopping.
  app.addHook('preClose', async () => {
    for (const response of open.keys()) response.destroy();
  });
}

/** Only subscriptions are allowed: queries and mutations would run here with no cost limit. */
function refuseOtherOperations(body: unknown): void {
  const { query, operationName } = (body ?? {}) as { query?: unknown; operationName?: string };
  const document = parseWithinLimits(query);
  if (document && getOperationAST(document, operationName)?.operation === 'subscription') return;
  throw new UserError('BAD_INPUT', 'Only a well-formed subscription is served here. Send the rest to /graphql.');
}

function refuseTooMany(visits: readonly Visit[], { user }: Visit): void {
  if (visits.filter((other) => other.user === user).length >= MAX_STREAMS_PER_USER) {
    throw new UserError('RATE_LIMITED', `One user may have at most ${MAX_STREAMS_PER_USER} subscriptions open.`);
  }
  if (visits.length >= MAX_STREAMS) {
    throw new UserError('RATE_LIMITED', `This server has ${MAX_STREAMS} subscriptions open, which is its limit.`);
  }
}
