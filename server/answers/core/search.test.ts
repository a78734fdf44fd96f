import { expect, test } from 'vitest';
import { describeObject } from '../../../common/object.ts';
import { snapshotOf } from '../../model/testing.ts';
import { searchObjects } from './search.ts';

const snapshot = snapshotOf(
  '{apiVersion: v1, kind: Pod, metadata: {name: old-web, namespace: shop}}',
  '{apiVersion: v1, kind: Pod, metadata: {name: web-1, namespace: shop}}',
  '{apiVersion: v1, kind: Service, metadata: {name: web, namespace: blog}}',
  '{apiVersion: v1, kind: Service, metadata: {name: cart, namespace: shop}}',
);
const found = (text: string) => searchObjects(snapshot, text).map(describeObject);

test('whole names come before beginnings, and those before the rest', () => {
  expect(found('WEB')).toEqual(['Service blog/web', 'Pod shop/web-1', 'Pod shop/old-web']);
});

test('a kind or a namespace narrows it', () => {
  expect(found('service web')).toEqual(['Service blog/web']);
  expect(found('service shop/')).toEqual(['Service shop/cart']);
  expect(found(' ')).toEqual([]);
});

test.each([
  ['svc/web', ['Service blog/web']],
  ['svc web', ['Service blog/web']],
  ['pods/shop/old', ['Pod shop/old-web']],
  ['shop web', ['Pod shop/web-1', 'Pod shop/old-web']],
  ['po shop/web', ['Pod shop/web-1']],
  ['deploy/web', []],
])('kinds and namespaces are spelt as for kubectl: %s', (text, objects) => {
  expect(found(text)).toEqual(objects);
});

test.each([
  ['dr', 'networking.istio.io/v1', 'DestinationRule'],
  ['gw', 'networking.istio.io/v1', 'Gateway'],
  ['gtw', 'gateway.networking.k8s.io/v1', 'Gateway'],
  ['netpol', 'networking.k8s.io/v1', 'NetworkPolicy'],
  ['cm', 'v1', 'ConfigMap'],
])('%s is short for a kind', (short, apiVersion, kind) => {
  const named = (type: string) => `{${type}, metadata: {name: web, namespace: shop}}`;
  const both = snapshotOf(named(`apiVersion: ${apiVersion}, kind: ${kind}`), named('apiVersion: v1, kind: Service'));
  expect(searchObjects(both, `${short} web`)).toMatchObject([{ apiVersion, kind }]);
});
