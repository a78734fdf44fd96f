import { expect, test } from 'vitest';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { requireKind } from './kinds.ts';

const object = (apiVersion: string, kind: string, name = 'a', spec = {}) => ({
  apiVersion,
  kind,
  metadata: { name },
  spec,
});
const snapshot = Snapshot.of([
  object('serving.knative.dev/v1', 'Service'),
  object('networking.internal.knative.dev/v1alpha1', 'Ingress'),
  object('networking.istio.io/v1', 'Gateway'),
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'octopi.example.com', {
    group: 'example.com',
    names: { kind: 'Octopus', plural: 'octopi', shortNames: ['oct'] },
  }),
]);

test.each([
  ['Deployment.apps', 'Deployment.apps Deployment deployment deployments deploy deployments.apps deployments.v1.apps'],
  ['Service', 'Service service services svc'],
  ['Service.serving.knative.dev', 'ksvc services.serving.knative.dev'],
  ['Ingress.networking.k8s.io', 'Ingress ingresses ing'],
  ['NetworkPolicy.networking.k8s.io', 'networkpolicies netpol networkpolicies.networking.k8s.io'],
  ['Gateway.networking.istio.io', 'Gateway gateways'],
  ['Octopus.example.com', 'Octopus octopi oct octopi.example.com'],
  ['ConfigMap', 'cm configmaps'],
  ['PersistentVolumeClaim', 'pvc persistentvolumeclaims'],
  ['Endpoints', 'ep endpoints'],
  ['StorageClass.storage.k8s.io', 'sc StorageClass storageclasses'],
])('%s is found by %s', (kind, spellings) => {
  for (const spelling of spellings.split(' '))
    expect([spelling, requireKind(snapshot, spelling)]).toEqual([spelling, kind]);
});

test.each([
  'PersistentVolumeClaim',
  'Certificate.cert-manager.io',
  'TCPRoute.gateway.networking.k8s.io',
  'Widget.example.org',
])('%s is a kind, although there is no such object', (kind) => expect(requireKind(snapshot, kind)).toBe(kind));

test.each([
  ['Deploymnet', 'Did you mean "Deployment"?'],
  ['Deployment.app', 'Did you mean "Deployment.apps"?'],
  ['HTTPRout.gateway.networking.k8s.io', 'Did you mean "HTTPRoute.gateway.networking.k8s.io"?'],
  ['Frobnicator', 'Name it with its group'],
  ['', 'No kind ""'],
])('"%s" is an error', (kind, message) => {
  expect(() => requireKind(snapshot, kind)).toThrow(message);
});

test('a name that two kinds in use share is an error that names both', () => {
  const both = snapshot.edit([object('gateway.networking.k8s.io/v1', 'Gateway')]);
  expect(() => requireKind(both, 'gateway')).toThrow(
    'Gateway.gateway.networking.k8s.io or Gateway.networking.istio.io',
  );
});
