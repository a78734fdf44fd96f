import { expect, it } from 'vitest';
import type { KubeObject } from '../../model/object.ts';
import { objectsOf } from '../../model/testing.ts';
import { isTrimmed } from '../../model/trimmed.ts';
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
