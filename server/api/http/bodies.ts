import type { FastifyInstance, FastifyRequest } from 'fastify';
import { requireHeap } from '../../model/heap.ts';
import { heapToParseJson } from '../../model/manifests/within-heap.ts';
import { MAX_BODY_BYTES } from '../limits.ts';

/** As text, a byte may take two, and the pieces are copied once when they are joined. */
const HEAP_PER_BYTE = 4;

/** Smaller bodies fit in the room that is always kept free. */
const SMALL_BYTES = 2 ** 16;

/** Takes only JSON, and refuses a body that the heap has no room for beside the others that are arriving. */
export function guardBodies(app: FastifyInstance): void {
  const arriving = new Map<FastifyRequest, number>();
  app.addHook('preParsing', async (request, reply) => {
    const { 'content-length': length = 0, 'transfer-encoding': isStreamed } = request.headers;
    const { bodyLimit = MAX_BODY_BYTES } = request.routeOptions;
    const bytes = isStreamed ? bodyLimit : Number(length);
    // Fastify refuses one that is past the limit, unread.
    if (bytes < SMALL_BYTES || bytes > bodyLimit) return;
    requireHeap(HEAP_PER_BYTE * [...arriving.values()].reduce((sum, other) => sum + other, bytes));
    arriving.set(request, bytes);
    reply.raw.once('close', () => arriving.delete(request));
  });

  // A form on another site can post text/plain without asking; it cannot post JSON.
  app.removeAllContentTypeParsers();
  const parse = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, text: string, done) => {
    try {
      if (arriving.delete(request)) requireHeap(heapToParseJson(text));
    } catch (error) {
      return done(error as Error);
    }
    return parse(request, text, done);
  });
}
