import type { WorkloadGraph } from '../../features/workloads/graph/graph.ts';
import type { Vertex } from '../../features/workloads/graph/vertices.ts';
import { type Page, type PageRequest, pageOf } from '../paging.ts';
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
  return { ...pageInGraph(graph, all, request), all };
}
