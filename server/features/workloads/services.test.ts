import { describe, expect, it } from 'vitest';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { endpointsOf } from './endpoints.ts';
import { podsOfService, reachOf } from './services.ts';
import { deployment, labelled, names, object, pod, revision, service, set } from './testing.ts';

describe('what a Service selects', () => {
  const snapshot = Snapshot.of([
    pod('a', { app: 'web', tier: '' }),
    pod('b', { app: 'web' }),
    pod('c', { app: 'Web' }),
  ]);

  it.each([
    [service('s', { app: 'web' }), ['a', 'b']],
    [service('s', { app: 'web', tier: '' }), ['a']],
    [service('s', {}), []],
    [service('s'), []],
    [set(service('s', { app: 'web' }), 'spec.type', 'ExternalName'), []],
    [set(service('s', { app: 'web' }), 'spec.selector.version', 1), []],
    [set(service('s', { app: 'web' }), 'metadata.namespace', 'other'), []],
  ])('case %#', (each, expected) => {
    expect(names(podsOfService(snapshot, each))).toEqual(expected);
  });

  it('reaches a workload by its pods or by its template', () => {
    const web = deployment('web');
    const pinned = service('s', { app: 'web', 'pod-template-hash': 'a' });
    expect(reachOf(Snapshot.of([web]), pinned)).toEqual([{ workload: web, pods: [], matchesTemplate: true }]);
    const hashOnly = service('s', { 'pod-template-hash': 'a' });
    expect(reachOf(Snapshot.of([web]), hashOnly)).toEqual([]);
    expect(reachOf(Snapshot.of([web, ...revision(web, 'a', 1)]), hashOnly)).toMatchObject([{ matchesTemplate: false }]);
  });
});

describe('endpoints', () => {
  const ready = pod('p', { app: 'web' });
  const unready = set(ready, 'status.conditions', []);
  const web = service('web', { app: 'web' });

  it.each([
    [web, ready, true, undefined],
    [web, unready, false, 'Not ready'],
    [set(web, 'spec.publishNotReadyAddresses', true), unready, true, undefined],
    [web, set(ready, 'metadata.deletionTimestamp', '2026-01-01T00:00:00Z'), false, 'Terminating'],
    [web, set(ready, 'status.phase', 'Succeeded'), false, 'Succeeded'],
    [web, set(ready, 'status.podIP', undefined), false, 'No address yet'],
    [service('web', { app: 'web' }, 'grpc'), ready, false, 'No port named grpc'],
    [service('web', { app: 'web' }, 9999), ready, true, undefined],
  ])('case %#', (each, selected, isReady, note) => {
    expect(endpointsOf(Snapshot.of([selected]), each)).toMatchObject([{ ready: isReady, note }]);
  });

  it('reads EndpointSlices where there is no selector', () => {
    const slice = object('discovery.k8s.io/v1', 'EndpointSlice', 'db-1', { endpoints: [{ addresses: ['192.0.2.7'] }] });
    const snapshot = Snapshot.of([labelled(slice, { 'kubernetes.io/service-name': 'db' })]);
    expect(endpointsOf(snapshot, service('db'))).toMatchObject([{ address: '192.0.2.7', ready: true }]);
  });
});
