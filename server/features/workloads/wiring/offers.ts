import { Kind } from '../../../model/kinds.ts';
import { type KubeObject, kindIdOf } from '../../../model/object.ts';
import type { WorkloadGraph } from '../graph/graph.ts';
import type { Vertex } from '../graph/vertices.ts';
import { controllersAbove, topLevelWorkloadOf } from '../ownership.ts';
import { isWorkload } from '../workload-kinds.ts';
import { autoscalerOffer } from './autoscaler.ts';
import type { Offer } from './offer.ts';
import { knativeRouteOffer, routeOffer } from './route.ts';
import { pinnedServiceOffers, serviceOffer } from './service.ts';

/** What can be put in front of a workload, or of the workloads of an OAM component. `host` is for the route. */
export function offersFor(graph: WorkloadGraph, vertex: Vertex, host?: string): Offer[] {
  const { snapshot } = graph;
  const chain = vertex.object ? [vertex.object, ...controllersAbove(snapshot, vertex.object)] : [];
  const knative = chain.find(
    (each) => kindIdOf(each) === Kind.KnativeRevision || kindIdOf(each) === Kind.KnativeService,
  );
  // Knative makes the Services and does the scaling itself.
  if (knative) return vertex.role === 'POD' ? [] : [knativeRouteOffer(snapshot, knative, host)];
  return workloadsAt(graph, vertex).flatMap((workload) => [
    serviceOffer(snapshot, workload),
    autoscalerOffer(snapshot, workload),
    routeOffer(snapshot, workload, host),
    ...pinnedServiceOffers(snapshot, workload),
  ]);
}

function workloadsAt(graph: WorkloadGraph, vertex: Vertex): KubeObject[] {
  if (vertex.role !== 'WORKLOAD' && vertex.role !== 'COMPONENT' && vertex.role !== 'REVISION') return [];
  const workloads = graph
    .walk([vertex], 'outgoing', ({ type, to }) => (type === 'INCLUDES' || type === 'OWNS') && to.role !== 'POD')
    .flatMap(({ object }) =>
      object && isWorkload(object) ? (topLevelWorkloadOf(graph.snapshot, object) ?? object) : [],
    );
  return [...new Set(workloads)];
}
