import { expect, it } from 'vitest';
import { managerOf } from './managers.ts';

const instance = { 'app.kubernetes.io/instance': 'shop' };
const flux = { 'kustomize.toolkit.fluxcd.io/name': 'apps', 'kustomize.toolkit.fluxcd.io/namespace': 'flux-system' };
const helm = { 'app.kubernetes.io/managed-by': 'Helm' };
const owner = { apiVersion: 'serving.knative.dev/v1', kind: 'Route', name: 'search' };

it.each([
  [
    { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:/Service:shop/web' }, labels: helm },
    'Argo CD application shop',
  ],
  [{ labels: instance, managedFields: [{ manager: 'argocd-controller' }] }, 'Argo CD application shop'],
  [{ labels: instance }, undefined],
  [{ labels: flux }, 'Flux Kustomization flux-system/apps'],
  [{ labels: flux, annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' } }, undefined],
  [{ labels: { ...helm, 'helm.toolkit.fluxcd.io/name': 'web' } }, 'Flux HelmRelease web'],
  [{ labels: helm, annotations: { 'meta.helm.sh/release-name': 'web' } }, 'Helm release web'],
  [{ labels: flux, ownerReferences: [{ ...owner, controller: true }] }, 'Knative Route search'],
  [{ ownerReferences: [owner] }, undefined],
])('%j is managed by %s', (metadata, name) => {
  expect(managerOf({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', ...metadata } })?.name).toBe(name);
});
