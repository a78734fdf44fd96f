import type { Settings } from '../../model/snapshot/settings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { snapshotOf } from '../../model/testing.ts';
import { findDnsSpec } from './owners.ts';
import { podDnsOf } from './pod-dns.ts';

export const KUBELET: Settings = { clusterDNS: ['10.96.0.10'], clusterDomain: 'cluster.local', resolvConf: '' };

export const domains = (count: number) => Array.from({ length: count }, (_, index) => `d${index}.test`);

export const pod = (spec: object, metadata = {}) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'app', namespace: 'shop', ...metadata }, spec });

export const deployment = (spec: object, kind = 'Deployment', outer = {}) =>
  JSON.stringify({
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'web', namespace: 'shop' },
    spec: { ...outer, template: { spec } },
  });

export const node = (name: string, containerRuntimeVersion: string, kubeletVersion = 'v1.34.0') =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name },
    status: { nodeInfo: { containerRuntimeVersion, kubeletVersion } },
  });

export const dnsIn = (snapshot: Snapshot) =>
  podDnsOf(snapshot, findDnsSpec(snapshot, { kind: 'Pod', namespace: 'shop', name: 'app' }));

export const dnsOf = (spec: object, settings: Settings = {}) =>
  dnsIn(snapshotOf(pod(spec)).withSettings({ ...KUBELET, ...settings }));
