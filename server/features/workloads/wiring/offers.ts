import { kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { WorkloadGraph } from '../graph/graph.ts';
import { workloadsOf } from '../graph/related.ts';
import type { Vertex } from '../graph/vertices.ts';
import { controllersAbove } from '../ownership.ts';
import { autoscalerOffer } from './autoscaler.ts';
import type { Offer } from './offer.ts';
import { knativeRouteOffer, routeOffer } from './route.ts';
import { pinnedServiceOffers, serviceOffer } from './service.ts';

/** What can be put in front of a workload, or of the workloads of an OAM component. `host` is for the route. */
export function offersFor(graph: WorkloadGraph, vertex: Vertex, host?: string): Offer[] {
  if (vertex.role !== 'WORKLOAD' && vertex.role !== 'COMPONENT' && vertex.role !== 'REVISION') return [];
  const { snapshot } = graph;
  const chain = vertex.object ? [vertex.object, ...controllersAbove(snapshot, vertex.object)] : [];
  const knative = chain.find(
    (each) => kindIdOf(each) === Kind.KnativeRevision || kindIdOf(each) === Kind.KnativeService,
  );
  // Knative makes the Services and does the scaling itself.
  if (knative) return [knativeRouteOffer(snapshot, knative, host)];
  return workloadsOf(graph, vertex).flatMap((workload) => [
    serviceOffer(snapshot, workload),
    autoscalerOffer(snapshot, workload),
    routeOffer(snapshot, workload, host),
    ...pinnedServiceOffers(snapshot, workload),
  ]);
}
