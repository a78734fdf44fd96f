import { expect, it } from 'vitest';
import { readinessOf } from './readiness.ts';

const KNATIVE = ['serving.knative.dev/v1', 'Service'] as const;
const ROUTE = ['gateway.networking.k8s.io/v1', 'HTTPRoute'] as const;
const DEPLOYMENT = ['apps/v1', 'Deployment'] as const;
const ready = (status: string) => [{ type: 'Ready', status, reason: 'Why' }];
const parent = (observedGeneration: number, resolved = 'True') => ({
  conditions: [
    { type: 'Accepted', status: 'True', observedGeneration },
    { type: 'ResolvedRefs', status: resolved, observedGeneration },
  ],
});
const pods = (replicas: number, updatedReplicas: number) => ({
  observedGeneration: 2,
  replicas,
  updatedReplicas,
  availableReplicas: replicas,
});

it.each([
  [['networking.istio.io/v1', 'VirtualService'], undefined, 'NEVER_REPORTS'],
  [KNATIVE, undefined, 'UNREPORTED'],
  [KNATIVE, { observedGeneration: 1, conditions: ready('True') }, 'PENDING'],
  [KNATIVE, { observedGeneration: 2, conditions: ready('Unknown') }, 'PENDING'],
  [KNATIVE, { observedGeneration: 2, conditions: ready('False') }, 'NOT_READY'],
  [KNATIVE, { observedGeneration: 2, conditions: ready('True') }, 'READY'],
  [['example.com/v1', 'Widget'], { conditions: ready('True') }, 'READY'],
  [ROUTE, { parents: [parent(2)] }, 'PENDING'],
  [ROUTE, { parents: [parent(2), parent(1)] }, 'PENDING'],
  [ROUTE, { parents: [parent(1), parent(2, 'False')] }, 'NOT_READY'],
  [ROUTE, { parents: [parent(2), parent(2)] }, 'READY'],
  [DEPLOYMENT, pods(2, 1), 'PENDING'],
  [DEPLOYMENT, pods(3, 2), 'PENDING'],
  [DEPLOYMENT, pods(2, 2), 'READY'],
  [DEPLOYMENT, 'nonsense', 'UNREPORTED'],
] as const)('%j in its second generation, with the status %j, is %s', ([apiVersion, kind], status, state) => {
  const spec = { replicas: 2, parentRefs: [{ name: 'a' }, { name: 'b' }] };
  expect(readinessOf({ apiVersion, kind, metadata: { name: 'a', generation: 2 }, spec, status }).state).toBe(state);
});
