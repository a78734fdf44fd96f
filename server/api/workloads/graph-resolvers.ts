import { type KubeObject, refOf } from '../../../common/object.ts';
import type { Page, PageRequest } from '../../answers/paging.ts';
import { unhealthyFirst } from '../../answers/workloads/order.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { endpointsOf } from '../../features/workloads/endpoints.ts';
import type { Direction, WorkloadGraph } from '../../features/workloads/graph/graph.ts';
import { pictureAround } from '../../features/workloads/graph/picture.ts';
import { selectorOf, servicesOf, workloadsOf } from '../../features/workloads/graph/related.ts';
import { statusOf, statusOfPods } from '../../features/workloads/graph/status.ts';
import { type LinkType, vertexOf } from '../../features/workloads/graph/vertices.ts';
import { countKinds, gapsIn, listObjects } from '../../features/workloads/listing.ts';
import { previewApplication } from '../../features/workloads/oam/preview.ts';
import { templateOfWorkload } from '../../features/workloads/ownership.ts';
import { revisionsOf } from '../../features/workloads/revisions.ts';
import { nearMisses } from '../../features/workloads/selectors/near-misses.ts';
import { requireSelector } from '../../features/workloads/selectors/parse.ts';
import { selectionGaps, selectionsOf } from '../../features/workloads/selectors/selected-by.ts';
import { offersFor } from '../../features/workloads/wiring/offers.ts';
import { describeGap } from '../../model/gap.ts';
import { formatSelector } from '../../model/kube/selector.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { WorkloadLinkMapper, WorkloadVertexMapper } from './mappers.ts';
import { objectPage, pageInGraph, vertexPage } from './pages.ts';

export const graphResolvers: Resolvers = {
  State: {
    workloadVertices: async ({ snapshot }, { category, filter, problemsFirst, ...page }, { signal }) => {
      const objects = listObjects(snapshot, category, {
        namespace: filter?.namespace || undefined,
        kind: filter?.kind ?? undefined,
        text: filter?.text ?? undefined,
        selector: requireSelector(filter?.selector ?? ''),
      });
      const ordered = await unhealthyFirst({ snapshot, problemsFirst, signal }, category, objects);
      return objectPage(workloadGraphOf(snapshot), ordered, page);
    },
    workloadVertex: ({ snapshot }, { id }) => {
      const graph = workloadGraphOf(snapshot);
      const vertex = graph.vertex(id);
      return vertex && { ...vertex, graph };
    },
    workloadGaps: ({ snapshot }, { category, namespace }) =>
      gapsIn(snapshot, category, namespace || undefined).map(describeGap),
    workloadAnalysisGaps: ({ snapshot }, { category, namespace }) => gapsIn(snapshot, category, namespace || undefined),
  },
  WorkloadVertexPage: {
    kinds: ({ all }) => countKinds(all),
  },
  WorkloadVertex: {
    status: (vertex) => statusOf(vertex.graph, vertex),
    outgoing: (vertex, request) => linkPage(vertex, 'outgoing', request),
    incoming: (vertex, request) => linkPage(vertex, 'incoming', request),
    pods: (vertex, page) => vertexPage(vertex.graph, vertex.graph.podsOf(vertex), page),
    workloads: (vertex) => workloadsOf(vertex.graph, vertex).map((workload) => placed(vertex.graph, workload)),
    services: (vertex) => servicesOf(vertex.graph, vertex).map((service) => placed(vertex.graph, service)),
    node: ({ graph, ...vertex }) => {
      const link =
        vertex.role === 'POD' ? graph.links(vertex, 'outgoing').find(({ type }) => type === 'RUNS_ON') : null;
      return link && { ...link.to, graph };
    },
    selector: (vertex) => {
      const selector = selectorOf(vertex);
      return selector && formatSelector(selector);
    },
    templateLabels: ({ graph, object, role }) =>
      object && role !== 'POD' ? templateOfWorkload(graph.snapshot, object)?.labels : null,
    revisions: ({ graph, object, role }) => (object && role === 'WORKLOAD' ? revisionsOf(graph.snapshot, object) : []),
    endpoints: ({ graph, object, role }, page) =>
      pageInGraph(graph, object && role === 'SERVICE' ? endpointsOf(graph.snapshot, object) : [], page),
    nearMisses: (vertex) => {
      const service = vertex.role === 'SERVICE' ? vertex.object : undefined;
      const misses = service ? nearMisses(vertex.graph.snapshot, vertex.ref.namespace, selectorOf(vertex) ?? []) : [];
      return misses.map((miss) => ({ ...miss, service }));
    },
    selectedBy: ({ graph, object, role }) =>
      (object && role === 'POD' ? selectionsOf(graph.snapshot, object) : []).map(({ field, selector, effect }) => ({
        by: placed(graph, field.object),
        selector: formatSelector(selector),
        effect,
      })),
    selectedByGaps: ({ graph, object, role }) =>
      object && role === 'POD' ? selectionGaps(graph.snapshot, object) : [],
    offers: (vertex, { host }) => offersFor(vertex.graph, vertex, host ?? undefined),
    preview: ({ graph, object, role }) =>
      object && role === 'APPLICATION' ? previewApplication(graph.snapshot, object) : [],
    picture: (vertex, { unfolded }) => pictureAround(vertex.graph, vertex, unfolded ?? []),
  },
  WorkloadLink: {
    from: ({ from, graph }) => ({ ...from, graph }),
    to: ({ to, graph }) => ({ ...to, graph }),
  },
  WorkloadRevision: {
    label: ({ label }) => label && `${label.key}=${label.value}`,
    podCount: ({ pods }) => pods.length,
    status: ({ pods }) => statusOfPods(pods),
  },
  WorkloadEndpoint: {
    pod: ({ pod, graph }) => pod && placed(graph, pod),
  },
  WorkloadOffer: {
    workload: ({ workload }) => refOf(workload),
  },
  WorkloadComponentPreview: {
    component: ({ entry }) => entry.name,
  },
};

function placed(graph: WorkloadGraph, object: KubeObject): WorkloadVertexMapper {
  return { ...vertexOf(object), graph };
}

function linkPage(
  vertex: WorkloadVertexMapper,
  direction: Direction,
  { types, ...page }: PageRequest & { readonly types?: readonly LinkType[] | null },
): Page<WorkloadLinkMapper> {
  const links = vertex.graph.links(vertex, direction).filter(({ type }) => !types || types.includes(type));
  return pageInGraph(vertex.graph, links, page);
}
