import { expect, it } from 'vitest';
import { runChecks } from '../../model/checks.ts';
import { snapshotOf } from '../../model/testing.ts';
import { manifestChecks } from './checks.ts';

const findingsIn = (apiVersion: string, kind: string, rest = '') => {
  const snapshot = snapshotOf(`apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\n${rest}`);
  return runChecks(manifestChecks, snapshot);
};

it.each([
  ['v1', 'Servcie', 'Did you mean "Service"?'],
  ['v1', 'service', 'Did you mean "Service"?'],
  ['v1', 'Deployment', 'Did you mean the API group "apps"?'],
  ['networking.istio.oi/v1', 'VirtualService', 'Did you mean the API group "networking.istio.io"?'],
  ['extensions/v1beta1', 'Deployment', 'Kubernetes 1.16 removed. Convert it to apps/v1.'],
])('explains %s %s', (apiVersion, kind, hint) => {
  expect(findingsIn(apiVersion, kind)).toMatchObject([{ message: expect.stringContaining(hint) }]);
});

it.each([
  ['v1', 'Endpoints'],
  ['gateway.networking.k8s.io/v1alpha2', 'TCPRoute'],
  ['route.openshift.io/v1', 'Route'],
  ['argoproj.io/v1alpha1', 'Application'],
])('accepts %s %s, which it does not model', (apiVersion, kind) => {
  expect(findingsIn(apiVersion, kind)).toEqual([]);
});

it('finds a misspelt field inside lists, and offers to rename it', () => {
  const [finding, ...others] = findingsIn(
    'networking.istio.io/v1',
    'VirtualService',
    'spec: {http: [{route: [{wieght: 5}]}]}',
  );
  expect(others).toEqual([]);
  expect(finding?.origin.path).toEqual(['spec', 'http', 0, 'route', 0, 'wieght']);
  expect(finding?.fixes[0]?.objects[0]?.spec).toEqual({ http: [{ route: [{ weight: 5 }] }] });
});

it("leaves alone fields that it merely does not know, and the keys of the user's own maps", () => {
  expect(findingsIn('v1', 'Service', 'spec: {sessionAffinity: None, selector: {prots: a}}')).toEqual([]);
});

it.each([
  ['{ports: [{port: "80"}]}', '"port" must be a number, but YAML reads it as text', { ports: [{ port: 80 }] }],
  ['{ports: {port: 80}}', '"ports" must be a list, but YAML reads it as a map', { ports: [{ port: 80 }] }],
  ['{selector: {version: 1.10}}', '"version" must be text in quotes, but YAML reads it as the number 1.1', undefined],
  ['{selector: app=web}', '"selector" must be a map', undefined],
])('names the wrong type in %s, and mends it where the meaning is clear', (spec, message, mended) => {
  const findings = findingsIn('v1', 'Service', `spec: ${spec}`);
  expect(findings).toMatchObject([{ code: 'manifest/wrong-type', message: expect.stringContaining(message) }]);
  expect(findings[0]?.fixes[0]?.objects[0]?.spec).toEqual(mended);
});

it('takes an empty field and a placeholder for any type', () => {
  expect(findingsIn('v1', 'Service', 'spec: {selector: null, ports: [{port: $PORT, targetPort: http}]}')).toEqual([]);
});

const codesFor = (kind: string, metadata: object) => {
  const object = { apiVersion: kind === 'Service' ? 'v1' : 'apps/v1', kind, metadata };
  return runChecks(manifestChecks, snapshotOf(JSON.stringify(object))).map(({ code }) => code);
};

it.each([
  ['Deployment', { name: '<b>web</b>' }, 'manifest/invalid-name'],
  ['Deployment', { name: 'Web' }, 'manifest/invalid-name'],
  ['Service', { name: 'web.shop' }, 'manifest/invalid-name'],
  ['Service', { name: 'a'.repeat(64) }, 'manifest/invalid-name'],
  ['Service', { name: 'web', remarks: 'ask first' }, 'manifest/unknown-field'],
])('refuses a %s with the metadata %j', (kind, metadata, code) => {
  expect(codesFor(kind, metadata)).toEqual([code]);
});

it.each([
  { name: 'web.shop' },
  { name: '$APP-web' },
  { name: '{{ .Release.Name }}-web' },
  { generateName: 'web-' },
  { name: 'web', $patch: 'replace', deletionGracePeriodSeconds: 30 },
  { name: 'web', uid: '1', clusterName: 'from-an-old-server' },
])('accepts the metadata %j', (metadata) => {
  expect(codesFor('Deployment', metadata)).toEqual([]);
});

it.each([
  ['sources.knative.dev/v1', 'PingSource', { name: 'My Source' }, 1],
  ['example.com/v1', 'Bell', { name: 'porch', namespace: 'My House' }, 1],
  ['v1', 'Namespace', { name: 'a.b' }, 1],
  ['batch/v1', 'CronJob', { name: 'a'.repeat(53) }, 1],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', { name: 'a/b' }, 1],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole', { name: 'system:Reader' }, 0],
  ['apiregistration.k8s.io/v1', 'APIService', { name: 'v1.' }, 0],
])('judges the name of a %s %s: %j', (apiVersion, kind, metadata, count) => {
  const findings = runChecks(manifestChecks, snapshotOf(JSON.stringify({ apiVersion, kind, metadata })));
  expect(findings.map(({ code }) => code)).toEqual(Array(count).fill('manifest/invalid-name'));
});
