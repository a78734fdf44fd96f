import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXAMPLE, type Server, serve, signalbox } from '../support/signalbox.ts';

let server: Server;
beforeAll(async () => {
  server = await serve(['--dir', EXAMPLE]);
});
afterAll(() => server?.stop());

const cli = (...args: string[]) => signalbox([...args, '--dir', EXAMPLE, '-n', 'shop']);
const named = (kind: string, name: string) => ({ kind, namespace: 'shop', name });

test('the command line and REST trace an event alike', async () => {
  const attributes = { type: 'com.example.order.paid', total: '250' };
  const answer = await server.rest('events/trace', { from: named('Broker', 'default'), attributes });
  expect(answer.traces[0].summary).toBe('It reaches Service shop/cart and Knative Service shop/recommend.');
  const pairs = Object.entries(attributes).map((pair) => pair.join('='));
  expect(JSON.parse(cli('events', 'trace', 'broker/default', ...pairs, '-o', 'json').stdout)).toEqual(answer);
});

test('the catalogue, the sources and the flow', async () => {
  const { kinds } = await server.rest('events/kinds');
  expect(kinds).toContainEqual(
    expect.objectContaining({ kind: 'PingSource', eventTypes: [{ type: 'dev.knative.sources.ping' }] }),
  );
  const { sources } = await server.rest('events/sources', { inNamespace: 'shop' });
  expect(sources[0].rights).toMatchObject({ assessment: 'CONCERN', summary: expect.stringContaining('secrets') });
  expect(Date.parse(sources[1].schedule.nextRuns[1])).toBeGreaterThan(Date.now());
  const { links } = await server.rest('events/flow');
  expect(new Set(links.map(({ type }: { type: string }) => type))).toEqual(new Set(['EVENTS', 'REPLY', 'DEAD_LETTER']));
});

test('deleting a Trigger is planned as its subscriber’s loss', async () => {
  const plan = await server.rest('plan', {
    deletions: [{ apiVersion: 'eventing.knative.dev/v1', ...named('Trigger', 'reindex') }],
  });
  expect(plan.events).toMatchObject(
    ['LOSES', 'LOSES', 'MAY_LOSE'].map((shift) => ({ shift, subscriber: { ref: { name: 'search' } } })),
  );
});

test('a misspelt source is refused with the name that was meant', () => {
  expect(cli('events', 'pingsource/nightly-reindx')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"nightly-reindex"'),
  });
});
