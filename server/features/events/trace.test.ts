import { expect, test } from 'vitest';
import { snapshotOf, withDraft } from '../../model/testing.ts';
import { deliveryChanges, describeDeliveryChange } from './changes.ts';
import { flowOf, linksOfPage } from './flow.ts';
import { broker, object, service, source, toBroker, toService, trigger } from './testing.ts';
import { traceEvents } from './trace-request.ts';

const channel = { apiVersion: 'messaging.knative.dev/v1', kind: 'Channel', name: 'pipe' };
const nightly = { sink: toBroker('main'), ceOverrides: { extensions: { Task: 'index' } } };
const shop = snapshotOf(
  ...['inbox', 'archive'].map((name) => service(name)),
  broker('main'),
  source('PingSource', nightly),
  trigger('direct', { filter: { attributes: { task: 'index' } } }),
  trigger('orders', { filters: [{ prefix: { type: 'order.' } }], subscriber: { ref: channel } }),
  object(channel.apiVersion, 'Channel', 'pipe'),
  object(channel.apiVersion, 'Subscription', 'keep', {
    spec: { channel, subscriber: toService('archive'), reply: { ref: channel } },
  }),
);
const from = (kind: string, name: string, attributes = {}, snapshot = shop) =>
  traceEvents(snapshot, { kind, namespace: 'shop', name }, attributes);

test('follows a source’s event with its overrides, and says why a Trigger holds it back', () => {
  const [trace] = from('pingsource', 'it');
  expect(trace?.summary).toBe('It reaches Service shop/inbox.');
  expect(trace?.hops[0]?.steps[1]?.reasons).toEqual([
    'It wants events where type starts with "order.", but this one’s is "dev.knative.sources.ping".',
  ]);
});

test('goes on through a channel, and carries doubt with it', () => {
  expect(from('broker', 'main', { type: 'order.paid' })[0]?.summary).toBe('It reaches Service shop/archive.');
  expect(from('broker', 'main')[0]?.summary).toBe('It may reach Service shop/archive.');
});

test('says which Trigger leaves an arrival in doubt', () => {
  expect(from('broker', 'main')[0]?.arrivals[0]?.gaps).toMatchObject([
    { cause: 'NOT_MODELLED', object: { kind: 'Trigger', name: 'orders' } },
  ]);
});

test.each([1, 2, 3])('pages of %i nodes have each link of the flow once', (size) => {
  const flow = flowOf(shop);
  const pages = flow.nodes.flatMap((_, at) => (at % size === 0 ? [flow.nodes.slice(at, at + size)] : []));
  const links = pages.flatMap((page) => linksOfPage(flow, page));
  expect(links).toHaveLength(flow.links.length);
  expect(new Set(links)).toEqual(new Set(flow.links));
});

test('loops are drawn, and end', () => {
  const looping = withDraft(
    shop,
    trigger('again', { subscriber: { uri: 'http://broker-ingress.knative-eventing.svc/shop/main' } }),
  );
  expect(from('pingsource', 'it', {}, looping)[0]?.notes).toEqual([expect.stringContaining('that is a loop')]);
  const replies = flowOf(looping).links.filter(({ type }) => type === 'REPLY');
  expect(replies.map(({ from, to }) => `${from.ref?.name} ${to.ref?.name}`)).toEqual(['inbox main', 'archive pipe']);
});

test('refuses a start or an attribute that cannot be', () => {
  expect(() => from('broker', 'mian')).toThrow('There is no Broker shop/mian.');
  expect(() => from('broker', 'main', { Type: 'x' })).toThrow('not a CloudEvent attribute name');
});

test('a change says who gains or loses events', () => {
  const changes = (...draft: string[]) => deliveryChanges(shop, withDraft(shop, ...draft)).map(describeDeliveryChange);
  const events = 'dev.knative.sources.ping from PingSource shop/it.';
  expect(changes(source('PingSource', { ...nightly, schedule: '@daily' }))).toEqual([]);
  expect(changes(source('PingSource', { sink: { ref: channel } }))).toEqual([
    `Service shop/inbox loses ${events}`,
    `Service shop/archive gains ${events}`,
  ]);
  expect(changes(trigger('direct', { filters: [{ prefix: { time: '2030' } }] }))).toEqual([
    expect.stringContaining(`inbox may lose ${events}`),
  ]);
});
