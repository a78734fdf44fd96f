import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { counted } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { readinessOf } from '../../../model/kube/readiness.ts';
import { isComplete } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { endpointsOf } from '../endpoints.ts';
import { expectedOwnersOf } from '../expected.ts';
import { podsOfWorkload } from '../ownership.ts';
import { describePodState, isPodReady, type PodState, podStateOf } from '../pods.ts';
import { revisionsOf } from '../revisions.ts';
import { holdsPodsOrTemplates, reachOf, seesAllPods, serviceSelectorOf } from '../services.ts';
import { desiredReplicas, isBatchWorkload, isWorkload } from '../workload-kinds.ts';
import type { WorkloadGraph } from './graph.ts';
import type { Presence, Vertex } from './vertices.ts';

export const HEALTH_LEVELS = ['OK', 'WARNING', 'ERROR', 'NEUTRAL'] as const;
export type Health = (typeof HEALTH_LEVELS)[number];

export interface Status {
  readonly health: Health;
  /** A few words: `2 of 3 ready`. */
  readonly text: string;
}

const NO_STATUS: Status = { health: 'NEUTRAL', text: '' };
const PODS_UNREADABLE: Status = { health: 'NEUTRAL', text: 'Pods not read' };

const ABSENT: Readonly<Record<Presence, Status>> = {
  PRESENT: NO_STATUS,
  IMPLIED: NO_STATUS,
  PREDICTED: { health: 'NEUTRAL', text: 'Would be made' },
  MISSING: { health: 'ERROR', text: 'Not found' },
  UNREADABLE: { health: 'NEUTRAL', text: 'Not read' },
};

const POD_HEALTH: Readonly<Record<PodState, Health>> = {
  READY: 'OK',
  NOT_READY: 'ERROR',
  PENDING: 'WARNING',
  TERMINATING: 'NEUTRAL',
  FINISHED: 'NEUTRAL',
  UNKNOWN: 'NEUTRAL',
};

export function statusOf(graph: WorkloadGraph, vertex: Vertex): Status {
  const { object, presence, role } = vertex;
  if (presence !== 'PRESENT' && presence !== 'IMPLIED') return ABSENT[presence];
  if (object && role === 'POD') return { health: podHealthOf(object), text: describePodState(object) };
  if (object && role === 'SERVICE') return serviceStatus(graph.snapshot, object);
  if (object && role === 'AUTOSCALER') return autoscalerStatus(object);
  if (object && isWorkload(object)) return workloadStatus(graph.snapshot, object);
  const isAboveWorkloads = role === 'APPLICATION' || role === 'COMPONENT' || role === 'REVISION' || role === 'WORKLOAD';
  const pods = isAboveWorkloads ? graph.podsOf(vertex).flatMap((pod) => pod.object ?? []) : [];
  if (pods.length > 0) return statusOfPods(pods);
  const state = object && readinessOf(object).state;
  if (state === 'READY') return { health: 'OK', text: 'Ready' };
  if (state === 'NOT_READY' || state === 'PENDING') {
    return { health: state === 'PENDING' ? 'WARNING' : 'ERROR', text: 'Not ready' };
  }
  return role === 'APPLICATION' || role === 'WORKLOAD' ? { health: 'NEUTRAL', text: 'No pods' } : NO_STATUS;
}

export function podHealthOf(pod: KubeObject): Health {
  return POD_HEALTH[podStateOf(pod)];
}

export function statusOfPods(pods: readonly KubeObject[]): Status {
  const running = pods.filter((pod) => podStateOf(pod) !== 'FINISHED');
  if (running.length === 0) return { health: 'NEUTRAL', text: `${pods.length} finished` };
  if (running.every((pod) => podStateOf(pod) === 'UNKNOWN')) return { health: 'NEUTRAL', text: 'No status' };
  if (running.every((pod) => podStateOf(pod) === 'TERMINATING')) return { health: 'NEUTRAL', text: 'Terminating' };
  return readyCount(running.filter(isPodReady).length, running.length);
}

function readyCount(ready: number, wanted: number): Status {
  const text = `${ready} of ${wanted} ready`;
  if (ready >= wanted) return { health: 'OK', text };
  return { health: ready === 0 ? 'ERROR' : 'WARNING', text };
}

/** Whether a workload is known only by its template, unlike a live one whose pods are gone. */
export function isTemplateOnly(snapshot: Snapshot, workload: KubeObject): boolean {
  const hasRun = Field.of(workload, 'status').entries().length > 0;
  // A folder exported from a cluster may have workloads with a status, and leave out the pods.
  const holdsPods = snapshot.namespacesWith(Kind.Pod).length > 0;
  return !(hasRun && holdsPods) && podsOfWorkload(snapshot, workload).length === 0;
}

function workloadStatus(snapshot: Snapshot, workload: KubeObject): Status {
  const pods = podsOfWorkload(snapshot, workload);
  const wanted = desiredReplicas(workload);
  if (pods.length === 0) {
    if (wanted === 0) return { health: 'NEUTRAL', text: 'Scaled to zero' };
    if (!isComplete(snapshot.coverage(Kind.Pod, workload.metadata.namespace))) return PODS_UNREADABLE;
    if (isTemplateOnly(snapshot, workload)) return { health: 'NEUTRAL', text: 'Template only' };
    return wanted === undefined ? { health: 'NEUTRAL', text: 'No pods' } : readyCount(0, wanted);
  }
  if (isBatchWorkload(workload) || !wanted) return statusOfPods(pods);
  const status = readyCount(pods.filter(isPodReady).length, wanted);
  const running = revisionsOf(snapshot, workload).filter((each) =>
    each.pods.some((pod) => podStateOf(pod) !== 'FINISHED'),
  );
  if (running.length < 2 || kindIdOf(workload) === Kind.ReplicaSet) return status;
  return {
    health: status.health === 'ERROR' ? 'ERROR' : 'WARNING',
    text: `${status.text}, ${running.length} revisions`,
  };
}

function serviceStatus(snapshot: Snapshot, service: KubeObject): Status {
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName') return { health: 'NEUTRAL', text: 'External name' };
  const endpoints = endpointsOf(snapshot, service).filter(({ pod }) => !pod || podStateOf(pod) !== 'FINISHED');
  if (endpoints.length > 0) {
    const hasNoStatus = endpoints.every(({ pod }) => pod && podStateOf(pod) === 'UNKNOWN');
    if (hasNoStatus) return { health: 'NEUTRAL', text: counted(endpoints.length, 'pod') };
    return readyCount(endpoints.filter(({ ready }) => ready).length, endpoints.length);
  }
  const namespace = namespaceOf(service);
  if (!serviceSelectorOf(service)) return { health: 'NEUTRAL', text: 'No selector' };
  if (!seesAllPods(snapshot, namespace)) return PODS_UNREADABLE;
  const workloads = reachOf(snapshot, service).map(({ workload }) => workload);
  const isByTemplate = workloads.every((workload) => isTemplateOnly(snapshot, workload));
  if (workloads.length > 0 && workloads.every((workload) => desiredReplicas(workload) === 0)) {
    return { health: 'WARNING', text: 'Scaled to zero' };
  }
  if (!isByTemplate) return { health: 'ERROR', text: 'No pods' };
  if (workloads.length + expectedOwnersOf(snapshot, service).length > 0)
    return { health: 'NEUTRAL', text: 'Matches a template' };
  return holdsPodsOrTemplates(snapshot, namespace)
    ? { health: 'ERROR', text: 'Selects nothing' }
    : { health: 'NEUTRAL', text: 'No pods here' };
}

function autoscalerStatus(autoscaler: KubeObject): Status {
  const spec = Field.of(autoscaler, 'spec');
  const [min, max] = [spec.at('minReplicas').number() ?? 1, spec.at('maxReplicas').number()];
  return max === undefined ? NO_STATUS : { health: 'NEUTRAL', text: `${min} to ${max} replicas` };
}
