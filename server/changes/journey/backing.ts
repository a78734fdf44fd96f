import { serviceHost } from '../../features/routes/table/hosts.ts';
import { findSubset } from '../../features/routes/table/istio/subsets.ts';
import { endpointsOf } from '../../features/workloads/endpoints.ts';
import { expectedOwnersOf } from '../../features/workloads/expected.ts';
import { isTemplateOnly } from '../../features/workloads/graph/status.ts';
import { podStateOf } from '../../features/workloads/pods.ts';
import {
  holdsPodsOrTemplates,
  reachOf,
  seesAllPods,
  selectTemplates,
  serviceSelectorOf,
} from '../../features/workloads/services.ts';
import { desiredReplicas } from '../../features/workloads/workload-kinds.ts';
import { describeObject, type KubeObject } from '../../model/object.ts';
import { formatSelector, type Selector, selectorOfLabels, selects } from '../../model/selector.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { counted } from '../../model/text.ts';

/** What is behind a Service, or behind one of its Istio subsets. */
export interface Backing {
  /** `EXPECTED` has no pods to judge by, but something that makes them. */
  readonly state: 'READY' | 'EXPECTED' | 'UNREADY' | 'EMPTY' | 'UNKNOWN';
  /** A sentence, for the last three. */
  readonly reason: string;
  readonly pods: readonly KubeObject[];
  readonly readyCount: number;
  /** The workloads that it reaches by their templates alone. */
  readonly podless: readonly KubeObject[];
}

export function subsetSelector(snapshot: Snapshot, { metadata }: KubeObject, subset: string | undefined): Selector {
  const host = serviceHost({ namespace: metadata.namespace ?? '', name: metadata.name });
  return selectorOfLabels((subset && findSubset(snapshot, host, subset)?.at('labels').textMap()) || {});
}

export function backingOf(snapshot: Snapshot, service: KubeObject, subset?: string): Backing {
  const namespace = service.metadata.namespace ?? '';
  const narrowing = subsetSelector(snapshot, service, subset);
  const own = serviceSelectorOf(service);
  const endpoints = endpointsOf(snapshot, service).filter(
    ({ pod }) => !pod || (podStateOf(pod) !== 'FINISHED' && selects(narrowing, pod.metadata.labels)),
  );
  const pods = endpoints.flatMap(({ pod }) => pod ?? []);
  const matched = new Set(
    own ? selectTemplates(snapshot, namespace, [...own, ...narrowing]).map(({ workload }) => workload) : [],
  );
  const podless = reachOf(snapshot, service).flatMap((reach) =>
    reach.pods.length === 0 && matched.has(reach.workload) ? reach.workload : [],
  );
  const readyCount = endpoints.filter(({ ready }) => ready).length;
  const backing = (state: Backing['state'], reason = ''): Backing => ({ state, reason, pods, readyCount, podless });
  const name = `${subset ? `subset ${subset} of ` : ''}${describeObject(service)}`;

  if (readyCount > 0) return backing('READY');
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
  if (!seesAllPods(snapshot, namespace) || !holdsPodsOrTemplates(snapshot, namespace)) {
    return backing('UNKNOWN', `The pods of the ${name} are not among the objects.`);
  }
  return backing('EMPTY', `The ${name} has no pods: none has ${formatSelector([...own, ...narrowing])}.`);
}
