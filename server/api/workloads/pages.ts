import type { KubeObject } from '../../../common/object.ts';
import { type Page, type PageRequest, pageOf } from '../../answers/paging.ts';
import type { WorkloadGraph } from '../../features/workloads/graph/graph.ts';
import { type Vertex, vertexOf } from '../../features/workloads/graph/vertices.ts';
import type { WorkloadVertexPageMapper } from './mappers.ts';

export function pageInGraph<Item>(
  graph: WorkloadGraph,
  all: readonly Item[],
  request: PageRequest,
): Page<Item & { readonly graph: WorkloadGraph }> {
  const page = pageOf(all, request);
  return { ...page, items: page.items.map((item) => ({ ...item, graph })) };
}

export function vertexPage(
  graph: WorkloadGraph,
  all: readonly Vertex[],
  request: PageRequest,
): WorkloadVertexPageMapper {
  return { ...pageInGraph(graph, all, request), all: all.map(({ ref }) => ref) };
}

/** Only the objects on the page become vertices, as the list may hold every pod of a cluster. */
export function objectPage(
  graph: WorkloadGraph,
  all: readonly KubeObject[],
  request: PageRequest,
): WorkloadVertexPageMapper {
  const page = pageOf(all, request);
  return { ...page, items: page.items.map((object) => ({ ...vertexOf(object), graph })), all };
}
