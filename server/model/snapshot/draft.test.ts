import { expect, test } from 'vitest';
import { Kind } from '../kube/kinds.ts';
import { draftOf, snapshotOf, withDraft } from '../testing.ts';
import { readDraft } from './draft.ts';
import { Snapshot } from './snapshot.ts';

const LIVE = `
apiVersion: v1
kind: Service
metadata: {name: web, uid: u1, creationTimestamp: "2024-01-01T00:00:00Z", labels: {old: label}}
spec: {selector: {app: web}}
status: {loadBalancer: {}}`;

test('a draft object replaces the live one, and inherits its identity, age and status', () => {
  const base = snapshotOf(LIVE);
  const drafted = withDraft(base, '{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: NodePort}}');

  expect(drafted.get(Kind.Service, 'default', 'web')).toEqual({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'web', namespace: 'default', uid: 'u1', creationTimestamp: '2024-01-01T00:00:00Z' },
    spec: { type: 'NodePort' },
    status: { loadBalancer: {} },
  });
  expect(base.get(Kind.Service, 'default', 'web')?.spec).toEqual({ selector: { app: 'web' } });
  expect(drafted.beforeDraft()).toBe(base);
});

test('the API version is no part of an identity, but the group is', () => {
  const route = (apiVersion: string) => `{apiVersion: ${apiVersion}, kind: Gateway, metadata: {name: a}}`;
  const drafted = withDraft(
    snapshotOf(route('networking.istio.io/v1beta1'), route('gateway.networking.k8s.io/v1')),
    route('networking.istio.io/v1'),
  );

  expect(drafted.list(Kind.IstioGateway).map(({ apiVersion }) => apiVersion)).toEqual(['networking.istio.io/v1']);
  expect(drafted.list(Kind.Gateway)).toHaveLength(1);
});

test('only namespaced kinds get the default namespace', () => {
  const text =
    '{apiVersion: v1, kind: Node, metadata: {name: a, namespace: x}}\n---\n{apiVersion: v1, kind: Pod, metadata: {name: a}}';
  const { objects, deletions } = readDraft(Snapshot.empty, {
    files: [{ name: 'f', text }],
    deletions: [{ apiVersion: 'v1', kind: 'Service', name: 'b' }],
    namespace: 'shop',
  });

  expect(objects.map(({ metadata }) => metadata.namespace)).toEqual([undefined, 'shop']);
  expect(deletions[0]?.namespace).toBe('shop');
});

test('an object named twice is refused, with both places', () => {
  expect(() => draftOf(`${LIVE}\n---${LIVE}`)).toThrow(
    'test.yaml:8:1: Service default/web is defined twice: here and at test.yaml:2.',
  );
  expect(() =>
    readDraft(Snapshot.empty, {
      files: [{ name: 'f', text: LIVE }],
      deletions: [{ apiVersion: 'v1', kind: 'Service', name: 'web' }],
    }),
  ).toThrow('is both defined and deleted');
});
