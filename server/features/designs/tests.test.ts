import { expect, it } from 'vitest';
import { Kind } from '../../model/kube/kinds.ts';
import { snapshotOf } from '../../model/testing.ts';
import { TESTS_ANNOTATION } from './annotations.ts';
import { runTests } from './tests.ts';

const app = (name: string) => `
{apiVersion: v1, kind: Service, metadata: {name: ${name}}, spec: {selector: {app: ${name}}, ports: [{name: http, port: 80}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}}, spec: {template: {
  metadata: {labels: {app: ${name}, sidecar.istio.io/inject: "true"}}, spec: {containers: [{name: app}]}}}}
---`;

it.each([
  ['default/Deployment/web', true],
  ['default/Deployment/cart', false],
  ['default/web-5f7b8c9d44-gone', undefined],
])('runs a test from %s', (from, passed) => {
  const tests = [{ request: { url: 'http://cart.default.svc.cluster.local/', from }, expect: { service: 'next' } }];
  const annotations = JSON.stringify({ [TESTS_ANNOTATION]: JSON.stringify({ version: 1, tests }) });
  const snapshot = snapshotOf(`${['web', 'cart', 'next'].map(app).join('')}
{apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: cart, annotations: ${annotations}}, spec: {hosts: [cart], http: [
  {match: [{sourceLabels: {app: web}}], route: [{destination: {host: next}}]}, {route: [{destination: {host: cart}}]}]}}`);
  expect(runTests(snapshot, snapshot.list(Kind.VirtualService)[0])).toMatchObject([{ passed }]);
});
