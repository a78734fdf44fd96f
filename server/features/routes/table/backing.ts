import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { counted } from '../../../../common/text.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatSelector, type Selector, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { deriveSummary } from '../../../model/snapshot/derive.ts';
import { isChangedByDraft } from '../../../model/snapshot/draft.ts';
import { whyPodsMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { appliedRules, subsetNamed } from '../../mesh/destination-rules.ts';
import { type MeshPod, meshPodOf, NODE_LABELS } from '../../mesh/pods.ts';
import type { Viewpoint } from '../../mesh/visibility.ts';
import { endpointsOf } from '../../workloads/endpoints.ts';
import { expectedOwnersOf } from '../../workloads/expected.ts';
import { isTemplateOnly } from '../../workloads/graph/status.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { podStateOf } from '../../workloads/pods.ts';
import {
  holdsPodsOrTemplates,
  namesOfPods,
  podsOfService,
  reachOf,
  seesAllPods,
  selectTemplates,
  serviceSelectorOf,
} from '../../workloads/services.ts';
import { desiredReplicas } from '../../workloads/workload-kinds.ts';

/** What is behind a Service, or behind one of its Istio subsets. */
export interface Backing {
  /** `EXPECTED` has no pods to judge by, but something that makes them. */
  readonly state: 'READY' | 'EXPECTED' | 'UNREADY' | 'EMPTY' | 'UNKNOWN';
  /** A sentence that says why no pod answers, or why that is not known. Empty for READY and EXPECTED. */
  readonly reason: string;
  /** For UNKNOWN: something that is not rendered may make its pods, so they are not merely kept elsewhere. */
  readonly inDoubt?: boolean;
  readonly pods: readonly KubeObject[];
  readonly endpoints: readonly { readonly pod: KubeObject | undefined; readonly ready: boolean }[];
  /** The workloads that it reaches by their templates alone. */
  readonly podless: readonly KubeObject[];
}

function subsetSelector(
  snapshot: Snapshot,
  service: KubeObject,
  subset: string | undefined,
  viewpoint: Viewpoint | undefined,
): Selector {
  if (!subset) return selectorOfLabels({});
  const namespace = namespaceOf(service);
  const rules = appliedRules(snapshot, viewpoint, hostOfService(service), namespace);
  return selectorOfLabels(subsetNamed(rules, subset)?.at('labels').textMap() ?? {});
}

export function backingOf(snapshot: Snapshot, service: KubeObject, subset?: string, viewpoint?: Viewpoint): Backing {
  const namespace = namespaceOf(service);
  const narrowing = subsetSelector(snapshot, service, subset, viewpoint);
  const byNode = narrowing.filter(({ key }) => NODE_LABELS.includes(key));
  const byPod = narrowing.filter((term) => !byNode.includes(term));
  const labelsOf = (pod: KubeObject): Labels | undefined =>
    (byNode.length > 0 ? meshPodOf(snapshot, pod) : pod.metadata)?.labels;
  const own = serviceSelectorOf(service);
  const endpoints = endpointsOf(snapshot, service).filter(
    ({ pod }) => !pod || (podStateOf(pod) !== 'FINISHED' && selects(narrowing, labelsOf(pod))),
  );
  const pods = endpoints.flatMap(({ pod }) => pod ?? []);
  const matched = new Set(
    own ? selectTemplates(snapshot, namespace, [...own, ...byPod]).map(({ workload }) => workload) : [],
  );
  const podless = reachOf(snapshot, service).flatMap((reach) =>
    reach.pods.length === 0 && matched.has(reach.workload) ? reach.workload : [],
  );
  const backing = (state: Backing['state'], reason = ''): Backing => ({ state, reason, pods, endpoints, podless });
  const name = `${subset ? `subset ${subset} of ` : ''}${describeObject(service)}`;

  if (endpoints.some(({ ready }) => ready)) return backing('READY');
  const isUnplaced = (pod: KubeObject): boolean =>
    selects(byPod, pod.metadata.labels) && !meshPodOf(snapshot, pod)?.isPlaced;
  if (byNode.length > 0 && (podless.length > 0 || podsOfService(snapshot, service).some(isUnplaced))) {
    return { ...backing('UNKNOWN', `The ${name} goes by its pods' Nodes, which are not known.`), inDoubt: true };
  }
  const isComing = (workload: KubeObject): boolean =>
    isTemplateOnly(snapshot, workload) && desiredReplicas(workload) !== 0;
  const hasNoStatus = pods.some((pod) => podStateOf(pod) === 'UNKNOWN');
  if (hasNoStatus || podless.some(isComing) || expectedOwnersOf(snapshot, service).length > 0)
    return backing('EXPECTED');
  if (endpoints.length > 0) {
    const note = endpoints[0]?.note;
    return backing(
      'UNREADY',
      `The ${name} has ${counted(endpoints.length, 'endpoint')}, and none takes traffic (${note}).`,
    );
  }
  if (!own) return backing('UNKNOWN', `The ${name} selects no pods itself, so what answers is not known.`);
  const maker = podless.length === 0 && whyPodsMayExist(snapshot, namespace, namesOfPods(service));
  if (maker)
    return { ...backing('UNKNOWN', `No pod of the ${name} is among the objects, but ${maker}.`), inDoubt: true };
  if (!seesAllPods(snapshot, namespace) || !keepsWorkloadsHere(snapshot, service)) {
    return backing('UNKNOWN', `The pods of the ${name} are not among the objects.`);
  }
  return backing('EMPTY', `The ${name} has no pods: none has ${formatSelector([...own, ...narrowing])}.`);
}

/** The pods that would take requests. Those of a workload that the draft changes are judged by its new template. */
export function comingPods(snapshot: Snapshot, { endpoints, podless }: Backing): MeshPod[] {
  const ready = endpoints.filter((it) => it.ready);
  const pods = (ready.length > 0 ? ready : endpoints).flatMap(({ pod }) => {
    const workload = pod && topLevelWorkloadOf(snapshot, pod);
    return (workload && isChangedByDraft(snapshot, workload) ? workload : pod) ?? [];
  });
  return [...new Set([...pods, ...podless])].flatMap((object) => meshPodOf(snapshot, object) ?? []);
}

/** A folder may keep a namespace's workloads elsewhere. Not so a cluster, nor a folder that had them before the draft. */
function keepsWorkloadsHere(snapshot: Snapshot, { metadata: { namespace = '', uid } }: KubeObject): boolean {
  return (
    holdsPodsOrTemplates(snapshot, namespace) ||
    (uid !== undefined && snapshot.namespacesWith(Kind.Pod).length > 0) ||
    holdsPodsOrTemplates(snapshot.beforeDraft(), namespace)
  );
}

/** Whether a Service is known to have no endpoint that takes traffic. Pods that are not in view are taken to be there. */
export const lacksEndpoints = deriveSummary((snapshot, namespace: string, name: string): boolean => {
  const service = snapshot.get(Kind.Service, namespace, name);
  if (!service || Field.of(service, 'spec', 'type').text() === 'ExternalName') return false;
  return ['EMPTY', 'UNREADY'].includes(backingOf(snapshot, service).state);
});
