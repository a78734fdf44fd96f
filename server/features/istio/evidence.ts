// What a finding may take for certain about sidecars. It asks for more than a trace does, which states its assumptions.
import { type KubeObject, namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Selector, selects } from '../../model/kube/selector.ts';
import { derive, deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { gatewayProxies } from '../mesh/gateway-proxies.ts';
import { hasRun, isAmbient, type MeshPod, meshPodsIn, wouldBeInjected } from '../mesh/pods.ts';
import { matchesTemplate } from '../workloads/generated-keys.ts';
import { namespacesWithWorkloads } from '../workloads/ownership.ts';
import { serviceSelectorOf } from '../workloads/services.ts';
import type { PodTemplate } from '../workloads/templates.ts';

export function isIstioNamespace(namespace: string): boolean {
  return namespace.startsWith('istio-');
}

/**
 * Undefined where it is not known. A Namespace with no label says "no" only beside Istio's own installation: an
 * application's folder often leaves the label to the platform.
 */
export function isInjected(snapshot: Snapshot, namespace: string, template: PodTemplate): boolean | undefined {
  const answer = wouldBeInjected(snapshot, namespace, template);
  if (answer !== false) return answer;
  const asking = { ...template, labels: { ...template.labels, 'istio.io/rev': 'default' } };
  const isTurnedOff = wouldBeInjected(snapshot, namespace, asking) === false;
  return isTurnedOff || isAmbient(snapshot, namespace) || holdsInstallation(snapshot) ? false : undefined;
}

export function lacksSidecar(snapshot: Snapshot, { proxy, object, namespace, template }: MeshPod): boolean {
  const hasNone = proxy === 'NONE' || proxy === 'AMBIENT';
  return hasNone && (hasRun(object) || isInjected(snapshot, namespace, template) === false);
}

export function isSelected(selector: Selector, { object, labels }: MeshPod): boolean {
  return selects(selector, labels) || (object.kind !== 'Pod' && matchesTemplate(selector, labels));
}

export function podsBehind(snapshot: Snapshot, service: KubeObject): MeshPod[] {
  const selector = serviceSelectorOf(service);
  return selector ? meshPodsIn(snapshot, namespaceOf(service)).filter((pod) => isSelected(selector, pod)) : [];
}

export const sidecarsIn = derive((snapshot, namespace: string): readonly MeshPod[] =>
  meshPodsIn(snapshot, namespace).filter(({ proxy }) => proxy === 'SIDECAR'),
);

export function namespacesWithPods(snapshot: Snapshot): string[] {
  return sortedUnique([...namespacesWithWorkloads(snapshot), ...snapshot.namespacesWith(Kind.Pod)]);
}

export const namespacesWithSidecars = deriveSummary((snapshot: Snapshot): readonly string[] =>
  namespacesWithPods(snapshot).filter((namespace) => sidecarsIn(snapshot, namespace).length > 0),
);

const holdsInstallation = deriveSummary(
  (snapshot: Snapshot): boolean =>
    gatewayProxies(snapshot).some(({ namespace }) => isIstioNamespace(namespace)) ||
    namespacesWithPods(snapshot)
      .filter(isIstioNamespace)
      .flatMap((namespace) => meshPodsIn(snapshot, namespace))
      .some(({ object, labels }) => labels.app === 'istiod' || object.metadata.name.startsWith('istiod')),
);
