import type { KubeObject } from '../../../../common/object.ts';
import type { Selector } from '../../../model/kube/selector.ts';
import { topLevelWorkloadOf } from '../ownership.ts';
import { reachOf, serviceSelectorOf, servicesOfWorkload } from '../services.ts';
import { isWorkload, workloadSelectorOf } from '../workload-kinds.ts';
import type { WorkloadGraph } from './graph.ts';
import type { Vertex } from './vertices.ts';

/** The top-level workloads that a vertex belongs to, reaches or is made of. */
export function workloadsOf(graph: WorkloadGraph, vertex: Vertex): KubeObject[] {
  const { snapshot } = graph;
  const { object, role } = vertex;
  if (object && role === 'SERVICE') return reachOf(snapshot, object).map(({ workload }) => workload);
  if (object && role === 'POD') return [topLevelWorkloadOf(snapshot, object) ?? []].flat();
  const workloads = graph
    .walk([vertex], 'outgoing', ({ type, to }) => (type === 'INCLUDES' || type === 'OWNS') && to.role !== 'POD')
    .flatMap((each) => (each.object && isWorkload(each.object) ? each.object : []))
    .map((workload) => topLevelWorkloadOf(snapshot, workload) ?? workload);
  return [...new Set(workloads)];
}

/** The Services that select a pod or reach a workload. */
export function servicesOf(graph: WorkloadGraph, vertex: Vertex): KubeObject[] {
  const direct = graph.links(vertex, 'incoming').flatMap(({ from }) => (from.role === 'SERVICE' && from.object) || []);
  if (vertex.role === 'POD' || vertex.role === 'SERVICE') return direct;
  const throughPods = workloadsOf(graph, vertex).flatMap((workload) => servicesOfWorkload(graph.snapshot, workload));
  return [...new Set([...direct, ...throughPods])];
}

export function selectorOf({ object, role }: Vertex): Selector | undefined {
  if (!object || role === 'SERVICE') return object && serviceSelectorOf(object);
  const read = isWorkload(object) ? workloadSelectorOf(object) : undefined;
  return read && 'selector' in read ? read.selector : undefined;
}
