import { expect, test } from 'vitest';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { snapshotOf } from '../../model/testing.ts';
import { listSources, reportOn } from './source-report.ts';
import { broker, codesIn, object, service, source, toBroker, toService, trigger } from './testing.ts';

const RBAC = 'rbac.authorization.k8s.io/v1';
const reportIn = (snapshot: Snapshot) => reportOn(snapshot, listSources(snapshot)[0] ?? expect.unreachable());
const role = (rule: object) =>
  object(RBAC, 'Role', 'r', {
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get', 'list', 'watch'], ...rule }],
  });
const binding = (subject = { kind: 'ServiceAccount', name: 'sa' }, roleRef = { kind: 'Role', name: 'r' }) =>
  object(RBAC, 'RoleBinding', 'b', { roleRef, subjects: [subject] });
const watcher = (spec: object, ...more: string[]) =>
  snapshotOf(
    service('inbox'),
    object('v1', 'ServiceAccount', 'sa'),
    source('ApiServerSource', { serviceAccountName: 'sa', resources: [{ apiVersion: 'v1', kind: 'Pod' }], ...spec }),
    ...more,
  );

test.each([
  ['FINE', [], watcher({}, role({}), binding())],
  ['CONCERN', ['permission-missing'], watcher({}, role({ resourceNames: ['one'] }), binding())],
  [
    'CONCERN',
    ['permission-missing'],
    watcher({}, role({}), binding({ kind: 'Group', name: 'system:serviceaccounts:shop' })),
  ],
  ['CONCERN', ['permission-missing'], watcher({ namespaceSelector: {} }, role({}), binding())],
  ['CONCERN', ['permission-excessive'], watcher({}, role({ verbs: ['get', 'list', 'watch', 'delete'] }), binding())],
  [
    'CONCERN',
    ['permission-excessive'],
    watcher({}, binding(undefined, { kind: 'ClusterRole', name: 'cluster-admin' })),
  ],
  ['UNKNOWN', [], watcher({}, binding())],
  [
    'UNKNOWN',
    [],
    watcher({}, role({}), binding()).withCoverage((kind) => (kind.startsWith('Cluster') ? 'FORBIDDEN' : 'READ')),
  ],
])('rights are %s with %j, case %#', (assessment, codes, snapshot) => {
  expect([reportIn(snapshot).rights.assessment, codesIn(snapshot)]).toEqual([assessment, codes]);
});

test('the least Role covers each selected namespace, and is never bound to the default account', () => {
  const namespaces = ['a', 'b'].map((name) => object('v1', 'Namespace', name, {}, { labels: { team: name } }));
  const snapshot = watcher(
    { serviceAccountName: null, namespaceSelector: { matchLabels: { team: 'a' } } },
    ...namespaces,
  );
  const objects = reportIn(snapshot).rights.accounts[0]?.leastRole?.objects ?? [];
  expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.namespace}`)).toEqual([
    'ServiceAccount shop',
    'Role a',
    'RoleBinding a',
    'ApiServerSource shop',
  ]);
  expect(reportIn(snapshot.edit(objects)).rights).toMatchObject({
    assessment: 'FINE',
    accounts: [{ account: { name: 'it-source' } }],
  });
});

test('an adapter is found through its owners, with its pods and its account', () => {
  const ownedBy = (apiVersion: string, kind: string, name: string) => ({
    ownerReferences: [{ apiVersion, kind, name, controller: true }],
  });
  const snapshot = snapshotOf(
    source('IntegrationSource'),
    object(
      'sources.knative.dev/v1',
      'ContainerSource',
      'inner',
      {},
      ownedBy('sources.knative.dev/v1', 'IntegrationSource', 'it'),
    ),
    object(
      'apps/v1',
      'StatefulSet',
      'x1f3',
      { spec: { template: { spec: { serviceAccountName: 'camel', hostNetwork: true } } } },
      ownedBy('sources.knative.dev/v1', 'ContainerSource', 'inner'),
    ),
    object('v1', 'Pod', 'x1f3-0', {}, ownedBy('apps/v1', 'StatefulSet', 'x1f3')),
  );
  expect(listSources(snapshot)).toHaveLength(1);
  expect(reportIn(snapshot)).toMatchObject({
    adapter: { type: 'OWN', pods: [{ metadata: { name: 'x1f3-0' } }] },
    rights: { accounts: [{ account: { name: 'camel' } }] },
    confinement: { level: 'PRIVILEGED' },
  });
});

test.each([
  ['FINE', { uri: 'http://inbox.shop' }],
  ['CONCERN', { uri: 'http://inbox.other.svc.cluster.local' }],
  ['CONCERN', { uri: 'https://example.com' }],
  ['CONCERN', { ...toService('inbox'), uri: '//example.com/in' }],
  ['CONCERN', toService('alias')],
  ['CONCERN', toBroker('main')],
  ['UNKNOWN', { uri: 'http://10.1.2.3' }],
])('where events go is %s for %j', (assessment, sink) => {
  const snapshot = snapshotOf(
    source('PingSource', { sink }),
    service('inbox'),
    service('alias', { type: 'ExternalName', externalName: 'example.com' }),
    broker('main', { delivery: { deadLetterSink: toBroker('failed') } }),
    broker('failed'),
    trigger('inside', {}),
    trigger('outside', { broker: 'failed', subscriber: { uri: 'https://example.com' } }),
  );
  expect(reportIn(snapshot).exposure.assessment).toBe(assessment);
});
