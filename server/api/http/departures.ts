import type { FastifyInstance, FastifyRequest } from 'fastify';
import { UserError } from '../../../common/errors.ts';

/** For each request, a signal that is aborted if its connection closes before it is answered. */
export function watchDepartures(app: FastifyInstance): WeakMap<FastifyRequest, AbortSignal> {
  const signals = new WeakMap<FastifyRequest, AbortSignal>();
  app.addHook('onRequest', async (request, { raw: response }) => {
    const controller = new AbortController();
    // Not the request's `close`, which also comes when its body has been read.
    response.once('close', () => {
      if (!response.writableEnded) controller.abort(new UserError('UNAVAILABLE', 'The client has gone.'));
    });
    signals.set(request, controller.signal);
  });
  return signals;
}
