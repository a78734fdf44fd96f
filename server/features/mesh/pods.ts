// Who gets a sidecar follows the injector: https://github.com/istio/istio/blob/86c9f01fd735/pkg/kube/inject/inject.go
import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf, type Labels, namespaceOf, refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelValue } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podsOfWorkload, templateOfWorkload, topLevelWorkloads } from '../workloads/ownership.ts';
import { nodeNameOf, podStateOf } from '../workloads/pods.ts';
import { type PodTemplate, podTemplateOf } from '../workloads/templates.ts';

export const TLS_MODE_LABEL = 'security.istio.io/tlsMode';
export const LOCALITY_LABELS = [
  'topology.kubernetes.io/region',
  'topology.kubernetes.io/zone',
  'topology.istio.io/subzone',
];
export const NODE_LABELS = [...LOCALITY_LABELS, 'kubernetes.io/hostname'];

export const INJECT = 'sidecar.istio.io/inject';
export const NEVER_INJECTED = ['kube-system', 'kube-public', 'kube-node-lease', 'local-path-storage'];

/** A Pod, or a workload's template, as Istio sees it. */
export interface MeshPod {
  readonly object: KubeObject;
  readonly template: PodTemplate;
  readonly namespace: string;
  /** With those that injection and the pod's Node add. */
  readonly labels: Labels;
  /** Whether the labels of `NODE_LABELS` are known, which needs a Node. */
  readonly isPlaced: boolean;
  /** `UNKNOWN` where its Namespace would decide, and is not in view. */
  readonly proxy: 'SIDECAR' | 'GATEWAY' | 'NONE' | 'AMBIENT' | 'UNKNOWN';
}

/** Undefined for an object that makes no pods. */
export function meshPodOf(snapshot: Snapshot, object: KubeObject): MeshPod | undefined {
  const template = templateOfWorkload(snapshot, object);
  if (!template) return undefined;
  const proxy = proxyOf(snapshot, object, template);
  const node = nodeLabelsOf(snapshot, object, template.labels);
  const injected = proxy === 'SIDECAR' && !hasRun(object) && { [TLS_MODE_LABEL]: 'istio' };
  const labels = { ...injected, ...node, ...template.labels };
  return { object, template, namespace: namespaceOf(object), labels, isPlaced: node !== undefined, proxy };
}

/** A namespace's Pods, and the templates of its workloads that have none. */
export const meshPodsIn = derive((snapshot, namespace: string): readonly MeshPod[] =>
  [
    ...snapshot.list(Kind.Pod, namespace).filter((pod) => podStateOf(pod) !== 'FINISHED'),
    ...topLevelWorkloads(snapshot, namespace).filter((workload) => podsOfWorkload(snapshot, workload).length === 0),
  ].flatMap((object) => meshPodOf(snapshot, object) ?? []),
);

/** Whether its annotations let connections to this port go past the sidecar. */
export function isKeptFromSidecar({ template }: MeshPod, port: number | undefined): boolean {
  const annotations = template.field.at('metadata', 'annotations').textMap();
  const portsIn = (which: string): string[] | undefined =>
    annotations[`traffic.sidecar.istio.io/${which}InboundPorts`]?.split(',').map((it) => it.trim());
  const isIncluded = portsIn('include')?.some((it) => it === '*' || it === `${port}`) ?? true;
  return !isIncluded || !!portsIn('exclude')?.includes(`${port}`);
}

/** A Pod that has been through admission, so that its own containers tell. */
export function hasRun(object: KubeObject): boolean {
  return kindIdOf(object) === Kind.Pod && Field.of(object, 'status').entries().length > 0;
}

export function proxyContainerOf({ spec }: PodTemplate): Field | undefined {
  return [...spec.at('containers').items(), ...spec.at('initContainers').items()].find(
    (container) => container.at('name').text() === 'istio-proxy',
  );
}

export const isGatewayProxy = perObject((object: KubeObject): boolean => {
  const template = podTemplateOf(object);
  const container = template && proxyContainerOf(template);
  if (!container) return false;
  const templates = template.field.at('metadata', 'annotations', 'inject.istio.io/templates').text() ?? '';
  const isInjectedAsOne = container.at('image').text() === 'auto' && templates.split(/\s*,\s*/).includes('gateway');
  return isInjectedAsOne || container.at('args').texts().includes('router');
});

/** Whether the injector would add a sidecar; undefined where the Namespace would decide, and is not in view. */
export function wouldBeInjected(snapshot: Snapshot, namespace: string, template: PodTemplate): boolean | undefined {
  const label = labelValue(template.labels, INJECT);
  const wish = label ?? template.field.at('metadata', 'annotations', INJECT).text();
  if (template.spec.at('hostNetwork').boolean() || NEVER_INJECTED.includes(namespace) || wish === 'false') return false;
  const asksItself = label === 'true' || 'istio.io/rev' in template.labels;
  const object = snapshot.get(Kind.Namespace, undefined, namespace);
  if (!object) return asksItself || undefined;
  const { labels = {} } = object.metadata;
  return 'istio-injection' in labels ? labels['istio-injection'] === 'enabled' : 'istio.io/rev' in labels || asksItself;
}

export function isAmbient(snapshot: Snapshot, namespace: string, podLabels?: Labels): boolean {
  const modeIn = (labels: Labels | undefined): string | undefined => labelValue(labels, 'istio.io/dataplane-mode');
  return (
    (modeIn(podLabels) ?? modeIn(snapshot.get(Kind.Namespace, undefined, namespace)?.metadata.labels)) === 'ambient'
  );
}

function proxyOf(snapshot: Snapshot, object: KubeObject, template: PodTemplate): MeshPod['proxy'] {
  if (isGatewayProxy(object)) return 'GATEWAY';
  const container = proxyContainerOf(template);
  if (container && container.at('image').text() !== 'auto') return 'SIDECAR';
  const isInjected = !hasRun(object) && wouldBeInjected(snapshot, namespaceOf(object), template);
  if (isInjected) return 'SIDECAR';
  if (isAmbient(snapshot, namespaceOf(object), template.labels)) return 'AMBIENT';
  return isInjected === undefined ? 'UNKNOWN' : 'NONE';
}

function nodeLabelsOf(snapshot: Snapshot, object: KubeObject, own: Labels): Labels | undefined {
  const name = refOf(object).kind === 'Pod' ? nodeNameOf(object) : undefined;
  const node = name === undefined ? undefined : snapshot.get(Kind.Node, undefined, name);
  const stated = labelValue(own, 'istio-locality')?.split('.');
  if (!node && !stated) return undefined;
  const locality = LOCALITY_LABELS.map((key, index) => [key, stated ? stated[index] : node?.metadata.labels?.[key]]);
  return Object.fromEntries([...locality, ['kubernetes.io/hostname', name]].filter(([, value]) => value));
}
