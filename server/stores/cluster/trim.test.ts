import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { isTrimmed } from '../../model/snapshot/trimmed.ts';
import { objectsOf } from '../../model/testing.ts';
import { trim } from './trim.ts';

const objectOf = (yaml: string) => objectsOf(yaml)[0] as KubeObject;

const POD_SPEC = `{dnsPolicy: None, volumes: [{name: data}],
  containers: [{name: app, ports: [{containerPort: 80}], env: [{name: K_SINK, value: a}, {name: KEY, value: b}]}]}`;

it("keeps all that a person wrote in a Deployment, and the managers' names", () => {
  const deployment = objectOf(`{apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: ${POD_SPEC}}},
    metadata: {name: a, annotations: {kubectl.kubernetes.io/last-applied-configuration: x, note: kept},
      managedFields: [{manager: helm, operation: Update, fieldsV1: {"f:spec": {}}}]}}`);
  const { metadata, spec } = trim(deployment);
  expect(spec).toBe(deployment.spec);
  expect(metadata.annotations).toEqual({ note: 'kept' });
  expect(metadata.managedFields).toEqual([{ manager: 'helm', operation: 'Update' }]);
});

it('keeps of a pod what the features read', () => {
  expect(trim(objectOf(`{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: ${POD_SPEC}}`)).spec).toEqual({
    dnsPolicy: 'None',
    containers: [{ name: 'app', ports: [{ containerPort: 80 }], env: [{ name: 'K_SINK', value: 'a' }] }],
  });
});

it.each([
  ['knative', 'config-domain', true],
  ['kube-system', 'coredns', true],
  ['kube-system', 'kubelet-config-1.23', true],
  ['shop', 'coredns', false],
  ['shop', 'dashboards', false],
])('the ConfigMap %s/%s keeps its data: %s', (namespace, name, kept) => {
  const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace, name }, data: { key: 'value' } };
  expect('data' in trim(map)).toBe(kept);
  expect(isTrimmed(trim(map))).toBe(!kept);
});

it.each([
  ['route.openshift.io/v1', 'Route', 'spec: {host: kept, tls: {termination: edge, key: s3cret}}'],
  ['route.openshift.io/v1', 'Route', 'spec: {host: kept, tls: {certificate: "-----BEGIN PRIVATE KEY----- s3cret"}}'],
  ['traefik.io/v1alpha1', 'Middleware', 'spec: {headers: {customRequestHeaders: {kept: s3cret}}}'],
  ['traefik.containo.us/v1alpha1', 'Middleware', 'spec: {plugin: {kept: {keys: [s3cret]}}}'],
  ['configuration.konghq.com/v1', 'KongPlugin', 'plugin: kept, config: {client_secret: s3cret}'],
  ['apisix.apache.org/v2', 'ApisixRoute', 'spec: {http: [{plugins: [{name: kept, config: {token: s3cret}}]}]}'],
  [
    'gateway.kgateway.dev/v1alpha1',
    'TrafficPolicy',
    'spec: {targetRefs: [{name: kept}], basicAuth: {users: [s3cret]}}',
  ],
])('keeps no credential of a %s %s, nor a copy in an annotation', (apiVersion, kind, body) => {
  const metadata = `{name: a, annotations: {kapp.k14s.io/original: '{"a": "s3cret"}', note: stays}}`;
  const trimmed = trim(objectOf(`{apiVersion: ${apiVersion}, kind: ${kind}, metadata: ${metadata}, ${body}}`));
  expect(JSON.stringify(trimmed)).not.toContain('s3cret');
  expect(JSON.stringify(trimmed)).toContain('kept');
  expect([trimmed.metadata.annotations, isTrimmed(trimmed)]).toEqual([{ note: 'stays' }, true]);
});

it.each([
  ['route.openshift.io/v1', 'Route', '{host: a.test, tls: {termination: edge}}'],
  ['serving.knative.dev/v1', 'Route', '{key: value}'],
])('keeps whole a %s %s that holds no credential', (apiVersion, kind, spec) => {
  const object = objectOf(`{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: a}, spec: ${spec}}`);
  expect([trim(object), isTrimmed(trim(object))]).toEqual([object, false]);
});
