import { perObject } from '../../../common/collections.ts';
import { Field, type Origin, valueAt } from '../../../common/field.ts';
import { describeObject, isRecord, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import { derive, deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Kubelet } from './compose.ts';
import type { LimitsName } from './limits.ts';
import { readNodeFile, withoutTrailingDot } from './node-file.ts';
import { isAddress } from './syntax.ts';
import { judgeKubelet, type Support } from './versions.ts';

/** From most to least certain. A guess rests on an object that usually agrees with the kubelet; an assumption on none. */
export const CERTAINTIES = ['GIVEN', 'DISCOVERED', 'GUESSED', 'ASSUMED'] as const;
export type Certainty = (typeof CERTAINTIES)[number];

export interface Input<Value> {
  readonly value: Value;
  readonly certainty: Certainty;
  readonly explanation: string;
  readonly origin?: Origin;
}

/** The kubelet's DNS settings, each with where it was learnt and how certain it is. */
export interface KubeletInputs {
  readonly clusterDNS: Input<readonly string[]>;
  readonly clusterDomain: Input<string>;
  readonly resolvConf: Input<string>;
  readonly limits: Input<LimitsName>;
}

const SYSTEM_NAMESPACE = 'kube-system';
const KUBEADM_DNS_ADDRESS = '10.96.0.10';
const USUAL_DOMAIN = 'cluster.local';

/** For a pod on `nodeName`, or with none for a pod that may land on any node. Never needs `nodes/proxy`. */
export const kubeletInputs = derive(
  (snapshot: Snapshot, nodeName: string | undefined): KubeletInputs => ({
    clusterDNS: givenAddresses(snapshot.setting('clusterDNS')) ?? discoverClusterDNS(snapshot),
    clusterDomain: given(snapshot.setting('clusterDomain')) ?? discoverClusterDomain(snapshot),
    resolvConf:
      given(snapshot.setting('resolvConf')) ??
      assumed('', 'No API object holds the nodes’ resolv.conf, so it is taken to be empty.'),
    limits: given(snapshot.setting('dnsLimits')) ?? discoverLimits(snapshot, nodeName),
  }),
);

export const kubeletOf = perObject(
  ({ clusterDNS, clusterDomain, resolvConf, limits }: KubeletInputs): Kubelet => ({
    clusterDNS: clusterDNS.value,
    clusterDomain: clusterDomain.value,
    nodeFile: readNodeFile(resolvConf.value),
    limits: limits.value,
  }),
);

export function listKubeletInputs(inputs: KubeletInputs): (Input<unknown> & { readonly setting: string })[] {
  return Object.entries(inputs).map(([setting, input]: [string, Input<unknown>]) => ({ setting, ...input }));
}

export function isKnown(input: Input<unknown>): boolean {
  return input.certainty !== 'ASSUMED';
}

export function expandedDnsGate(snapshot: Snapshot): boolean | undefined {
  const gate = valueAt(kubeadmConfig(snapshot)?.settings, ['featureGates', 'ExpandedDNSConfig']);
  return typeof gate === 'boolean' ? gate : undefined;
}

/** The addresses of the cluster's own DNS Service, whatever the kubelet hands out. */
export function dnsServiceAddresses(snapshot: Snapshot): string[] {
  const address = dnsServiceAddress(snapshot)?.text();
  return address ? [address] : [];
}

function discoverClusterDNS(snapshot: Snapshot): Input<readonly string[]> {
  const config = kubeadmConfig(snapshot);
  const addresses = config?.settings.clusterDNS;
  if (config && Array.isArray(addresses)) return fromKubeadm(addresses.map(String), config.origin);

  const origin = dnsServiceAddress(snapshot);
  if (!origin) return assumed([KUBEADM_DNS_ADDRESS], `kubeadm’s default; ${whyNoKubeadmConfig(snapshot)}.`);
  const caveat = snapshot.get(Kind.DaemonSet, SYSTEM_NAMESPACE, 'node-local-dns')
    ? 'This cluster runs node-local-dns, so pods may be given its address instead.'
    : 'A node-local cache would make it wrong.';
  const explanation = `The address of ${describeObject(origin.object)}. ${caveat}`;
  return { value: dnsServiceAddresses(snapshot), certainty: 'GUESSED', explanation, origin };
}

function discoverClusterDomain(snapshot: Snapshot): Input<string> {
  const config = kubeadmConfig(snapshot);
  const domain = config?.settings.clusterDomain;
  if (config && typeof domain === 'string') return fromKubeadm(domain, config.origin);

  const coredns = snapshot.get(Kind.ConfigMap, SYSTEM_NAMESPACE, 'coredns');
  const origin = coredns && Field.of(coredns, 'data', 'Corefile');
  const zone = clusterZoneOf(origin?.text() ?? '');
  if (!origin || !zone) return assumed(USUAL_DOMAIN, `The usual domain; ${whyNoKubeadmConfig(snapshot)}.`);
  const explanation = `The zone that CoreDNS serves, by ${describeObject(origin.object)}.`;
  return { value: zone, certainty: 'GUESSED', explanation, origin };
}

function discoverLimits(snapshot: Snapshot, nodeName: string | undefined): Input<LimitsName> {
  const supports = kubeletSupports(snapshot, nodeName);
  const [support] = supports;
  if (supports.length > 1) {
    return assumed('EXPANDED', 'The nodes’ kubelet versions do not agree, so it depends on where the pod lands.');
  }
  if (support === undefined || support === 'UNKNOWN') {
    return assumed('EXPANDED', 'No kubelet version is known. From Kubernetes 1.28 these limits always apply.');
  }
  const nodes = nodeName ? `Node ${nodeName}` : 'every node';
  const value = support === 'SUPPORTED' ? 'EXPANDED' : 'LEGACY';
  return { value, certainty: 'DISCOVERED', explanation: `By the kubelet version of ${nodes}.` };
}

/** Returns strings and not Nodes, so that a node's heartbeat does not invalidate every result built on this. */
const kubeletSupports = deriveSummary((snapshot: Snapshot, nodeName: string | undefined): readonly Support[] => {
  const nodes = nodeName ? [snapshot.get(Kind.Node, undefined, nodeName)] : snapshot.list(Kind.Node);
  const gate = expandedDnsGate(snapshot);
  return [...new Set(nodes.map((node) => (node ? judgeKubelet(node, gate).support : 'UNKNOWN')))];
});

interface KubeadmConfig {
  readonly settings: JsonRecord;
  readonly origin: Origin;
}

/** Until 1.23 kubeadm put the version in the name, and left the older ones behind. */
function kubeadmConfigMap(snapshot: Snapshot): KubeObject | undefined {
  return (
    snapshot.get(Kind.ConfigMap, SYSTEM_NAMESPACE, 'kubelet-config') ??
    snapshot
      .list(Kind.ConfigMap, SYSTEM_NAMESPACE)
      .findLast(({ metadata }) => /^kubelet-config-1\.\d\d$/.test(metadata.name))
  );
}

function kubeadmConfig(snapshot: Snapshot): KubeadmConfig | undefined {
  const configMap = kubeadmConfigMap(snapshot);
  return configMap && readKubeadmConfig(configMap);
}

const readKubeadmConfig = perObject((configMap: KubeObject): KubeadmConfig | undefined => {
  const origin = Field.of(configMap, 'data', 'kubelet');
  const parsed = parseEmbeddedYaml(origin.text() ?? '');
  return 'value' in parsed && isRecord(parsed.value) ? { settings: parsed.value, origin } : undefined;
});

function whyNoKubeadmConfig(snapshot: Snapshot): string {
  const configMap = kubeadmConfigMap(snapshot);
  if (configMap) {
    return `${describeObject(configMap)} ${readKubeadmConfig(configMap) ? 'does not set it' : 'cannot be read as YAML'}`;
  }
  const coverage = snapshot.coverage(Kind.ConfigMap, SYSTEM_NAMESPACE);
  return isComplete(coverage)
    ? `there is no ConfigMap ${SYSTEM_NAMESPACE}/kubelet-config`
    : explainCoverage(coverage, Kind.ConfigMap, SYSTEM_NAMESPACE);
}

function dnsServiceAddress(snapshot: Snapshot): Field | undefined {
  const service = snapshot.get(Kind.Service, SYSTEM_NAMESPACE, 'kube-dns');
  const address = service && Field.of(service, 'spec', 'clusterIP');
  return address?.text() && address.text() !== 'None' ? address : undefined;
}

/** The first forward zone of the `kubernetes` plugin: `kubernetes cluster.local in-addr.arpa ip6.arpa {`. */
function clusterZoneOf(corefile: string): string | undefined {
  const zones = /^[ \t]*kubernetes[ \t]+([^{#\n]*)/m.exec(corefile)?.[1]?.split(/\s+/) ?? [];
  return zones.map(withoutTrailingDot).find((zone) => /^[\w.-]+$/.test(zone) && !zone.endsWith('.arpa'));
}

function given<Value>(value: Value | undefined): Input<Value> | undefined {
  return value === undefined ? undefined : { value, certainty: 'GIVEN', explanation: 'As you gave it.' };
}

function givenAddresses(texts: readonly string[] | undefined): Input<readonly string[]> | undefined {
  const ignored = texts?.filter((text) => !isAddress(text)).map((text) => `"${text}"`) ?? [];
  const input = given(texts?.filter(isAddress));
  if (!input || ignored.length === 0) return input;
  return {
    ...input,
    explanation: `As you gave it, but the kubelet ignores what is no IP address: ${listed(ignored)}.`,
  };
}

function assumed<Value>(value: Value, explanation: string): Input<Value> {
  return { value, certainty: 'ASSUMED', explanation };
}

function fromKubeadm<Value>(value: Value, origin: Origin): Input<Value> {
  const explanation = `From ${describeObject(origin.object)}. A node may override it.`;
  return { value, certainty: 'DISCOVERED', explanation, origin };
}
