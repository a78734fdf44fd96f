import { once } from 'node:events';
import { request } from 'node:http';
import Fastify from 'fastify';
import { expect, it, onTestFinished } from 'vitest';
import { watchDepartures } from './departures.ts';

it('aborts the work of a client that hangs up, and not of one that waits', async () => {
  const app = Fastify();
  onTestFinished(() => app.close());
  const departures = watchDepartures(app);
  let arrive: (signal: AbortSignal) => void;
  const arrived = new Promise<AbortSignal>((resolve) => {
    arrive = resolve;
  });
  app.post('/quick', async (it) => {
    await new Promise(setImmediate);
    return departures.get(it)?.aborted;
  });
  app.post('/slow', (it) => {
    const signal = departures.get(it) as AbortSignal;
    arrive(signal);
    return once(signal, 'abort');
  });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  expect(await (await fetch(`${url}/quick`, { method: 'POST', body: 'text' })).json()).toBe(false);

  const leaving = request(`${url}/slow`, { method: 'POST' }).on('error', () => {});
  leaving.end();
  const signal = await arrived;
  expect(signal.aborted).toBe(false);
  leaving.destroy();
  await once(signal, 'abort');
  expect(signal.reason.message).toBe('The client has gone.');
});
