import { z } from 'zod';
import { type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { endpointsOf } from '../../features/workloads/endpoints.ts';
import type { WorkloadGraph } from '../../features/workloads/graph/graph.ts';
import { neighbourhoodOf } from '../../features/workloads/graph/picture.ts';
import { HEALTH_LEVELS, statusOf } from '../../features/workloads/graph/status.ts';
import { LINK_TYPES, PRESENCES, ROLES, type Vertex, vertexOf } from '../../features/workloads/graph/vertices.ts';
import { selectPods } from '../../features/workloads/label-index.ts';
import { gapsIn, type ListFilter, listObjects } from '../../features/workloads/listing.ts';
import { previewApplication } from '../../features/workloads/oam/preview.ts';
import { podsOfWorkload, topLevelWorkloadOf, workloadByPodIn } from '../../features/workloads/ownership.ts';
import { describePodState, nodeNameOf } from '../../features/workloads/pods.ts';
import { selectPodless } from '../../features/workloads/selectors/candidates.ts';
import { MISS_CAUSES, type NearMiss, nearMisses } from '../../features/workloads/selectors/near-misses.ts';
import { selectionsOf } from '../../features/workloads/selectors/selected-by.ts';
import { podsOfService, reachOf, serviceSelectorOf, servicesOfWorkload } from '../../features/workloads/services.ts';
import { OFFER_TYPES } from '../../features/workloads/wiring/offer.ts';
import { offersFor } from '../../features/workloads/wiring/offers.ts';
import { formatSelector, type Selector } from '../../model/kube/selector.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { gapsShape, presentGaps } from '../core/gaps.ts';
import { fixJson, kubeObjectJson, objectRefJson, presentFix } from '../core/json.ts';

export const statusJson = z.object({ health: z.enum(HEALTH_LEVELS), text: z.string() }).meta({ id: 'WorkloadStatus' });
const namesJson = z.array(z.string());

export const listJson = z.object({
  workloads: z.array(z.object({ ...objectRefJson.shape, status: statusJson, pods: namesJson, services: namesJson })),
  services: z.array(
    z.object({
      namespace: z.string(),
      name: z.string(),
      selector: z.string().optional(),
      status: statusJson,
      pods: namesJson,
      readyPods: namesJson.describe('The pods that receive traffic.'),
      workloads: z.array(objectRefJson),
    }),
  ),
  applications: z.array(z.object({ ...objectRefJson.shape, status: statusJson })),
  ...gapsShape,
});

export function presentList(snapshot: Snapshot, filter: ListFilter): z.infer<typeof listJson> {
  const graph = workloadGraphOf(snapshot);
  const statusOfObject = (object: KubeObject): z.infer<typeof statusJson> => statusOf(graph, vertexOf(object));
  const stored = listObjects(snapshot, 'WORKLOADS', filter).filter((each) => topLevelWorkloadOf(snapshot, each));
  return {
    workloads: stored.map((workload) => ({
      ...refOf(workload),
      status: statusOfObject(workload),
      pods: namesOf(podsOfWorkload(snapshot, workload)),
      services: namesOf(servicesOfWorkload(snapshot, workload)),
    })),
    services: listObjects(snapshot, 'SERVICES', filter).map((service) => ({
      namespace: namespaceOf(service),
      name: service.metadata.name,
      selector: formatSelector(serviceSelectorOf(service) ?? []) || undefined,
      status: statusOfObject(service),
      pods: namesOf(podsOfService(snapshot, service)),
      readyPods: namesOf(endpointsOf(snapshot, service).flatMap(({ pod, ready }) => (ready && pod) || [])),
      workloads: reachOf(snapshot, service).map(({ workload }) => refOf(workload)),
    })),
    applications: listObjects(snapshot, 'APPLICATIONS', filter).map((application) => ({
      ...refOf(application),
      status: statusOfObject(application),
    })),
    ...presentGaps(
      (['WORKLOADS', 'SERVICES', 'PODS'] as const).flatMap((each) => gapsIn(snapshot, each, filter.namespace)),
    ),
  };
}

const nearMissJson = z
  .object({
    cause: z.enum(MISS_CAUSES),
    message: z.string(),
    podCount: z.int(),
    workloads: z.array(objectRefJson),
    suggestion: z.string().optional().describe('The selector, changed so that it would match.'),
    likely: z.boolean().describe('Whether it looks like a slip.'),
  })
  .meta({ id: 'LabelNearMiss' });

export const selectionJson = z.object({
  pods: z.array(
    z.object({
      namespace: z.string(),
      name: z.string(),
      status: z.string(),
      node: z.string().optional(),
      workload: objectRefJson.optional(),
    }),
  ),
  templates: z.array(objectRefJson).describe('Workloads that have no pods, and whose templates match.'),
  nearMisses: z.array(nearMissJson),
  ...gapsShape,
});

export function presentSelection(
  snapshot: Snapshot,
  namespace: string | undefined,
  selector: Selector,
): z.infer<typeof selectionJson> {
  return {
    pods: selectPods(snapshot, namespace, selector).map((pod) => {
      const { namespace = '', name } = pod.metadata;
      const workload = workloadByPodIn(snapshot, namespace).get(pod);
      return {
        namespace,
        name,
        status: describePodState(pod),
        node: nodeNameOf(pod),
        workload: workload && refOf(workload),
      };
    }),
    templates: selectPodless(snapshot, namespace, selector).map(refOf),
    nearMisses: nearMisses(snapshot, namespace, selector).map(presentNearMiss),
    ...presentGaps(gapsIn(snapshot, 'PODS', namespace)),
  };
}

export const graphJson = z.object({
  vertices: z
    .array(
      z.object({
        id: z.string(),
        role: z.enum(ROLES),
        object: objectRefJson,
        presence: z.enum(PRESENCES),
        note: z.string().optional(),
        status: statusJson,
      }),
    )
    .describe('The one asked for, all that it leads to, and all that leads there.'),
  links: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      type: z.enum(LINK_TYPES),
      reason: z.string(),
      problem: z.string().optional(),
    }),
  ),
  nearMisses: z.array(nearMissJson).describe('For a Service.'),
  selectedBy: z
    .array(z.object({ object: objectRefJson, selector: z.string(), effect: z.string() }))
    .describe('For a pod.'),
});

export function presentGraph(graph: WorkloadGraph, focus: Vertex): z.infer<typeof graphJson> {
  const { snapshot } = graph;
  const { object, role } = focus;
  const vertices = neighbourhoodOf(graph, focus);
  const ids = new Set(vertices.map(({ id }) => id));
  const selector = object && role === 'SERVICE' ? serviceSelectorOf(object) : undefined;
  return {
    vertices: vertices.map((vertex) => {
      const { id, role, ref, presence, note } = vertex;
      return { id, role, object: ref, presence, note, status: statusOf(graph, vertex) };
    }),
    links: vertices
      .flatMap((vertex) => graph.links(vertex, 'outgoing'))
      .filter(({ to }) => ids.has(to.id))
      .map((link) => ({ ...link, from: link.from.id, to: link.to.id })),
    nearMisses: nearMisses(snapshot, focus.ref.namespace, selector ?? []).map(presentNearMiss),
    selectedBy: (object && role === 'POD' ? selectionsOf(snapshot, object) : []).map((selection) => ({
      object: refOf(selection.field.object),
      selector: formatSelector(selection.selector),
      effect: selection.effect,
    })),
  };
}

export const offersJson = z.object({
  offers: z
    .array(z.object({ type: z.enum(OFFER_TYPES), workload: objectRefJson, ...fixJson.shape }))
    .describe('An offer with no objects cannot be had, and its description says why.'),
});

export function presentOffers(graph: WorkloadGraph, vertex: Vertex, host?: string): z.infer<typeof offersJson> {
  return {
    offers: offersFor(graph, vertex, host).map((offer) => ({
      type: offer.type,
      workload: refOf(offer.workload),
      ...presentFix(offer),
    })),
  };
}

export const previewJson = z.object({
  components: z.array(
    z.object({
      application: objectRefJson,
      component: z.string(),
      objects: z.array(kubeObjectJson).describe('The workload, then its traits.'),
      problem: z.string().optional().describe('Why nothing would be made, or nothing can be said.'),
    }),
  ),
});

export function presentPreview(snapshot: Snapshot, applications: readonly KubeObject[]): z.infer<typeof previewJson> {
  return {
    components: applications
      .flatMap((application) => previewApplication(snapshot, application))
      .map(({ entry, workload, traits, problem }) => ({
        application: refOf(entry.application),
        component: entry.name,
        objects: (workload ? [workload, ...traits] : []).map(maskSecrets),
        problem,
      })),
  };
}

function presentNearMiss({ pods, workloads, suggestion, ...miss }: NearMiss): z.infer<typeof nearMissJson> {
  return {
    ...miss,
    podCount: pods.length,
    workloads: workloads.map(refOf),
    suggestion: suggestion && formatSelector(suggestion),
  };
}

function namesOf(objects: readonly KubeObject[]): string[] {
  return objects.map(({ metadata }) => metadata.name);
}
