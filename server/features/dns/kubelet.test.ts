import { expect, test } from 'vitest';
import { objectsOf, snapshotOf } from '../../model/testing.ts';
import { kubeletInputs } from './kubelet.ts';
import { kubeletReports } from './pod-dns.ts';
import { dnsIn, node, pod } from './testing.ts';
import { judgeRuntime } from './versions.ts';

const configMap = (name: string, data: object) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'kube-system' }, data });
const kubeadm = configMap('kubelet-config', { kubelet: 'clusterDNS: [169.254.20.10]\nclusterDomain: k8s.test' });
const hints = [
  '{apiVersion: v1, kind: Service, metadata: {name: kube-dns, namespace: kube-system}, spec: {clusterIP: 10.0.0.10}}',
  configMap('coredns', { Corefile: '.:53 {\n  # kubernetes old.test\n  kubernetes in-addr.arpa zone.test. {\n  }\n}' }),
];

test('prefers what is given, then kubeadm’s configuration, then a guess', () => {
  expect(kubeletInputs(snapshotOf(kubeadm, ...hints).withSettings({ clusterDomain: '' }), undefined)).toMatchObject({
    clusterDNS: { value: ['169.254.20.10'], certainty: 'DISCOVERED' },
    clusterDomain: { value: '', certainty: 'GIVEN' },
    resolvConf: { certainty: 'ASSUMED' },
  });
  expect(kubeletInputs(snapshotOf(...hints), undefined)).toMatchObject({
    clusterDNS: { value: ['10.0.0.10'], certainty: 'GUESSED' },
    clusterDomain: { value: 'zone.test', certainty: 'GUESSED' },
  });
});

test('says why it had to assume', () => {
  const why = (snapshot = snapshotOf('')) => kubeletInputs(snapshot, undefined).clusterDNS.explanation;
  expect(why(snapshotOf(configMap('kubelet-config', { kubelet: '[' })))).toContain('cannot be read as YAML');
  expect(why(snapshotOf('').withCoverage(() => 'FORBIDDEN'))).toContain('may not be listed');
});

test('takes the limits from the kubelet’s version and gate', () => {
  const nodes = [node('old', '', 'v1.25.3-gke.1'), node('new', '', 'v1.26.0')];
  const gate = configMap('kubelet-config', { kubelet: 'featureGates: {ExpandedDNSConfig: true}' });
  expect(kubeletInputs(snapshotOf(...nodes), 'old').limits).toMatchObject({ value: 'LEGACY', certainty: 'DISCOVERED' });
  expect(kubeletInputs(snapshotOf(...nodes), undefined).limits).toMatchObject({
    value: 'EXPANDED',
    certainty: 'ASSUMED',
  });
  expect(kubeletInputs(snapshotOf(...nodes, gate), 'old').limits.value).toBe('EXPANDED');
});

test.each([
  ['UNSUPPORTED', ['containerd://1.5.5', 'containerd://1.4.13~ds1', 'cri-o://1.21.4-2.el8', 'containerd://1.4']],
  ['SUPPORTED', ['containerd://1.5.6', 'containerd://1.5.6-k3s1', 'containerd://1.10.0+azure', 'cri-o://1.22.0']],
  [
    'UNKNOWN',
    ['containerd://', 'containerd://1.5', 'containerd://1a2b3c', 'containerd://0.0.0+unknown', 'docker://20.10.7', ''],
  ],
])('runtimes that are %s', (support, versions) => {
  const judged = versions.flatMap((version) => objectsOf(node('n', version)).map((each) => judgeRuntime(each).support));
  expect(judged).toEqual(versions.map(() => support));
});

test('quotes what the kubelet reported about this very pod', () => {
  const event = (uid: string) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: uid, namespace: 'shop' },
      reason: 'DNSConfigForming',
      message: `about ${uid}`,
      involvedObject: { kind: 'Pod', name: 'app', uid },
    });
  const snapshot = snapshotOf(pod({}, { uid: 'now' }), event('now'), event('earlier'));
  expect(kubeletReports(snapshot, dnsIn(snapshot).spec.field.object)).toEqual(['about now']);
});
