import { expect, it } from 'vitest';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { pod } from '../testing.ts';
import { selectionGaps, selectionsOf } from './selected-by.ts';

const web = pod('web-0', { app: 'web' });
const selector = { matchLabels: { app: 'web' } };
const POLICY = { apiVersion: 'security.istio.io/v1', kind: 'AuthorizationPolicy' };
const MONITOR = { apiVersion: 'monitoring.coreos.com/v1', kind: 'PodMonitor' };

it.each([
  [POLICY, 'shop', { selector }, true],
  [POLICY, 'shop', {}, true],
  [POLICY, 'istio-system', { selector }, true],
  [POLICY, 'other', { selector }, false],
  [POLICY, 'shop', { targetRefs: [{ kind: 'Gateway', name: 'edge' }] }, false],
  [MONITOR, 'shop', { selector }, true],
  [MONITOR, 'other', { selector }, false],
  [MONITOR, 'other', { selector, namespaceSelector: { any: true } }, true],
  [MONITOR, 'shop', { selector, namespaceSelector: { matchNames: ['other'] } }, false],
])('%j in %s with %j selects the pod: %s', (type, namespace, spec, selects) => {
  const snapshot = Snapshot.of([web, { ...type, metadata: { name: 'a', namespace }, spec }]);
  expect(selectionsOf(snapshot, web)).toHaveLength(Number(selects));
});

it('names the kinds that were not read', () => {
  const snapshot = Snapshot.of([web]).withCoverage((kind) => (kind.startsWith('PodMonitor') ? 'NOT_READ' : 'READ'));
  expect(selectionGaps(snapshot, web)).toMatchObject([
    { reason: expect.stringMatching(/^PodMonitor objects in shop/) },
  ]);
});
