import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runChecks } from '../../model/checks.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { markTrimmed } from '../../model/snapshot/trimmed.ts';
import { snapshotOf, withDraft } from '../../model/testing.ts';
import { auditDns } from './audit.ts';
import { dnsChanges } from './changes.ts';
import { dnsChecks } from './checks.ts';
import { deployment, domains, KUBELET, node, pod } from './testing.ts';

const check = (snapshot: Snapshot) => runChecks(dnsChecks, snapshot);
const codesIn = (snapshot: Snapshot) => check(snapshot).map(({ code }) => code.replace('dns/', ''));
const owned = { ownerReferences: [{ apiVersion: 'apps/v1', kind: 'DaemonSet', name: 'web', controller: true }] };

test.each([
  ['host-network-policy', { hostNetwork: true }, {}],
  ['invalid-policy', { dnsPolicy: 'clusterfirst' }, {}],
  ['invalid-search', { dnsConfig: { searches: ['Corp.test'] } }, {}],
  ['invalid-type', { dnsConfig: { options: [{ name: 'ndots', value: 2 }] } }, {}],
  ['nameserver-leading-zeros', { dnsConfig: { nameservers: ['10.0.0.010'] } }, {}],
  [
    'searches-truncated',
    { dnsConfig: { searches: ['own.test'] } },
    { ...KUBELET, dnsLimits: 'LEGACY', resolvConf: 'search a b c' },
  ],
] as const)('%s is cured by each of its fixes', (code, spec, settings) => {
  const snapshot = snapshotOf(deployment(spec)).withSettings(settings);
  expect(codesIn(snapshot)).toEqual([code]);
  const fixes = check(snapshot).flatMap((finding) => finding.fixes);
  expect(fixes).not.toEqual([]);
  for (const fix of fixes) expect(codesIn(snapshot.edit(fix.objects))).toEqual([]);
});

test.each([
  ['nameservers-truncated', { dnsConfig: { nameservers: ['::1', '::2', '::3'] } }, { clusterDNS: ['10.96.0.10'] }],
  ['no-cluster-dns', {}, { clusterDNS: [] }],
  ['loopback-nameserver', { dnsPolicy: 'Default' }, { resolvConf: 'nameserver 127.0.0.53' }],
  ['musl-search-too-long', { dnsPolicy: 'Default', dnsConfig: { searches: ['a'.repeat(248)] } }, { resolvConf: '' }],
  ['resolv-conf-unreadable', {}, { resolvConf: 'nameserver' }],
])('%s is raised only where the kubelet’s settings are known', (code, spec, settings) => {
  expect(codesIn(snapshotOf(pod(spec)))).toEqual([]);
  expect(codesIn(snapshotOf(pod(spec)).withSettings(settings))).toEqual([code]);
});

test('a template’s fault is reported once, and an old runtime on the pod that it stops', () => {
  const spec = { dnsConfig: { searches: domains(4) } };
  const snapshot = snapshotOf(
    deployment(spec, 'DaemonSet'),
    pod({ ...spec, nodeName: 'old' }, owned),
    node('old', 'containerd://1.5.5'),
    node('new', 'cri-o://1.30.1'),
  );
  expect(check(snapshot).map(({ code, origin }) => `${code} ${origin.object.kind}`)).toEqual([
    'dns/needs-expanded-config DaemonSet',
    'dns/runtime-too-old Pod',
  ]);
  expect(auditDns(snapshot)).toMatchObject({
    dependents: [{ object: { kind: 'DaemonSet' }, legacy: { lost: ['d3.test'] }, refusedByLegacyApi: false }],
    nodes: [{ support: 'UNSUPPORTED', pods: [{ kind: 'Pod' }] }],
    nodeCount: 2,
  });
});

test('no fix would write back a pod of which only part is held', () => {
  const snapshot = snapshotOf(pod({ hostNetwork: true }));
  snapshot.list('Pod').forEach(markTrimmed);
  expect(check(snapshot).map(({ fixes }) => fixes)).toEqual([[]]);
});

test('a change says whether pods restart, and writing out the default is none', () => {
  const restarts = (make: (spec: object) => string, dnsPolicy = 'Default') => {
    const before = snapshotOf(make({}));
    return dnsChanges(before, withDraft(before, make({ dnsPolicy }))).map(({ restart }) => restart.type);
  };
  expect(restarts(deployment)).toEqual(['ROLLOUT']);
  expect(restarts((spec) => deployment(spec, 'DaemonSet', { updateStrategy: { type: 'OnDelete' } }))).toEqual([
    'NEW_PODS_ONLY',
  ]);
  expect(restarts(pod)).toEqual(['MUST_RECREATE']);
  expect(restarts(deployment, 'ClusterFirst')).toEqual([]);
});

test('values of any type are reported, never thrown on', () => {
  const anything = fc.jsonValue({ maxDepth: 2 });
  const config = fc.oneof(anything, fc.record({ nameservers: anything, searches: anything, options: anything }));
  const isChecked = fc.property(anything, config, (dnsPolicy, dnsConfig) =>
    check(snapshotOf(pod({ dnsPolicy, dnsConfig })).withSettings(KUBELET)).every(({ message }) =>
      message.includes('shop/app'),
    ),
  );
  fc.assert(isChecked, { seed: 7 });
});
