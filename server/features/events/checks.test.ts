import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf } from '../../model/testing.ts';
import { flowOf } from './flow.ts';
import { sourceKinds } from './source-kinds.ts';
import { listSources, reportOn } from './source-report.ts';
import { broker, check, codesIn, object, service, source, toBroker, toService, trigger } from './testing.ts';

const BASE = [service('inbox'), broker('main', { delivery: { deadLetterSink: toService('inbox') } })];
const ping = (spec: object) => source('PingSource', spec);
const subscription = (channel: object) =>
  object('messaging.knative.dev/v1', 'Subscription', 's', { spec: { channel, subscriber: toService('inbox') } });

test.each([
  [[], ping({ sink: { ...toService('inbox'), uri: '/in' }, dataBase64: 'e30=', contentType: 'application/json' })],
  [['sink-invalid'], ping({ sink: null })],
  [['sink-invalid'], ping({ sink: { uri: 'inbox.svc:80' } })],
  [['sink-invalid'], ping({ sink: { ref: { kind: 'Service', name: 'x', namespace: 'other' } } })],
  [
    ['sink-not-found', 'sink-cross-namespace'],
    ping({ sink: { ref: { ...toService('inbox').ref, namespace: 'other' } } }),
  ],
  [
    ['sink-not-addressable'],
    ping({ sink: { ref: { apiVersion: 'sources.knative.dev/v1', kind: 'PingSource', name: 'it' } } }),
  ],
  [['sink-port-missing'], `${service('far', { ports: [{ port: 3000 }] })}\n---\n${ping({ sink: toService('far') })}`],
  [[], `${service('far', { clusterIP: 'None', ports: [{ port: 3000 }] })}\n---\n${ping({ sink: toService('far') })}`],
  [['data-invalid'], ping({ data: 'a', dataBase64: 'YQ==' })],
  [['data-invalid'], ping({ dataBase64: 'YQ' })],
  [['data-invalid'], ping({ dataBase64: 'W10=', contentType: 'application/json' })],
  [['schedule-invalid'], ping({ timezone: 'Nowhere' })],
  [['dead-letter-not-found'], trigger('t', { delivery: { deadLetterSink: toService('gone') } })],
  [['broker-not-found'], trigger('t', { broker: null })],
  [['channel-not-found'], subscription({ apiVersion: 'messaging.knative.dev/v1', kind: 'Channel', name: 'gone' })],
  [['filter-invalid', 'filter-empty-value'], trigger('t', { filters: [{ not: { any: [{ exact: { Type: '' } }] } }] })],
  [['filter-ignored'], trigger('t', { filter: { attributes: { type: 'a' } }, filters: [{ cesql: 'true' }] })],
  [['no-dead-letter'], `${broker('bare')}\n---\n${trigger('t', { broker: 'bare' })}`],
  [
    ['subject-not-found'],
    source('SinkBinding', { subject: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'gone' } }),
  ],
  [['adapter-privileged'], source('ContainerSource', { template: { spec: { hostPID: true, containers: [] } } })],
])('%j, case %#', (codes, manifest) => expect(codesIn(snapshotOf(...BASE, manifest))).toEqual(codes));

test.each([
  ['sink-not-found', { sink: toService('inbx') }],
  ['sink-not-found', { sink: toService('main') }],
  ['sink-path-replaced', { sink: { ...toBroker('main'), uri: '/in' } }],
  ['sink-uri-no-namespace', { sink: { uri: 'http://inbox.svc.cluster.local:80/in' } }],
  ['service-account-missing', { serviceAccountName: 'gone' }],
])('%s is cured by its fix', (code, spec) => {
  const snapshot = snapshotOf(...BASE, source('ApiServerSource', spec));
  expect(codesIn(snapshot)).toEqual([code]);
  expect(codesIn(snapshot.edit(check(snapshot)[0]?.fixes[0]?.objects ?? []))).toEqual([]);
});

test('nothing is said to be missing where it could not be read', () => {
  const snapshot = snapshotOf(
    trigger('t', {}),
    source('ApiServerSource', { serviceAccountName: 'x', resources: [{ kind: 'Pod' }] }),
  );
  expect(codesIn(snapshot.withCoverage(() => 'FORBIDDEN'))).toEqual([]);
});

test('not-ready quotes the condition that fails', () => {
  const conditions = [
    { type: 'Ready', status: 'False' },
    { type: 'SinkProvided', status: 'True' },
    { type: 'Deployed', status: 'False', reason: 'Unavailable', message: 'no replicas' },
  ];
  expect(check(snapshotOf(...BASE, source('PingSource', {}, { conditions })))).toMatchObject([
    { code: 'events/not-ready', message: expect.stringContaining('Deployed is False (Unavailable): "no replicas"') },
  ]);
});

test('a CRD with the older label, no schema and a broken annotation still lists, and its objects are checked', () => {
  const metadata = {
    labels: { 'eventing.knative.dev/source': 'true' },
    annotations: { 'registry.knative.dev/eventTypes': '[{' },
  };
  const spec = { group: 'example.com', names: { kind: 'Bell' }, versions: [{ name: 'v2' }] };
  const snapshot = snapshotOf(
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'bells', { spec }, metadata),
    object('example.com/v2', 'Bell', 'b'),
  );
  expect(sourceKinds(snapshot).find(({ kind }) => kind === 'Bell')).toMatchObject({
    apiVersion: 'example.com/v2',
    schema: undefined,
    problems: [expect.stringContaining('is not JSON')],
  });
  expect(codesIn(snapshot)).toEqual(['sink-invalid']);
});

test('values of any type never throw', () => {
  const keys =
    'sink ref uri filters filter attributes not any exact cesql resources kind template spec containers subject schedule data delivery deadLetterSink subscriber namespaceSelector';
  const value = fc.anything({
    key: fc.constantFrom(...keys.split(' ')),
    maxDepth: 4,
    values: [fc.string(), fc.integer(), fc.constant(null)],
  });
  const specs = fc.dictionary(fc.constantFrom(...keys.split(' ')), value);
  const kinds = fc.constantFrom('PingSource', 'ApiServerSource', 'ContainerSource', 'SinkBinding');
  const isAnswered = fc.property(kinds, specs, (kind, spec) => {
    const snapshot = snapshotOf(...BASE, source(kind, { sink: toBroker('main'), ...spec }), trigger('t', spec));
    expect(listSources(snapshot).map((each) => reportOn(snapshot, each))).toHaveLength(1);
    expect(flowOf(snapshot).nodes.length).toBeGreaterThan(2);
  });
  fc.assert(isAnswered, { seed: 8 });
});
