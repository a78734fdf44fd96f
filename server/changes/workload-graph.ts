import { backendUsesOf } from '../features/routes/backend-uses.ts';
import { knativeServiceNamed } from '../features/routes/knative/implied.ts';
import { writtenOrigin } from '../features/routes/table/authorship.ts';
import { ROUTE_KINDS } from '../features/routes/table/route-objects.ts';
import type { ServiceName } from '../features/routes/table/types.ts';
import { WorkloadGraph } from '../features/workloads/graph/graph.ts';
import { type Link, type Vertex, vertexFor, vertexOf } from '../features/workloads/graph/vertices.ts';
import { perObject, uniqueBy } from '../model/collections.ts';
import { derive } from '../model/derive.ts';
import { formatPath } from '../model/field.ts';
import { Kind } from '../model/kinds.ts';
import { controllerOf } from '../model/object.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { listed } from '../model/text.ts';

/** The workload graph, with the routes that lead to its Services. */
export const workloadGraphOf = perObject(
  (snapshot: Snapshot) => new WorkloadGraph(snapshot, () => routeLinks(snapshot)),
);

/** A backend's Service or, where that is one which Knative makes, the Knative object that it stands for. */
export function backendVertex(snapshot: Snapshot, { namespace, name }: ServiceName): Vertex {
  const service = snapshot.get(Kind.Service, namespace, name);
  const isKnatives = !service || controllerOf(service)?.apiVersion.startsWith('serving.knative.dev/');
  const knative = isKnatives ? knativeServiceNamed(snapshot, namespace, name) : undefined;
  return knative
    ? vertexOf(knative.object)
    : vertexFor(snapshot, { apiVersion: 'v1', kind: 'Service', namespace, name });
}

const routeLinks = derive((snapshot: Snapshot): Link[] => {
  const links = ROUTE_KINDS.flatMap((kind) => snapshot.list(kind))
    .flatMap(backendUsesOf)
    .flatMap((use): Link[] => {
      const { object, path } = writtenOrigin(snapshot, use.origin);
      const [from, to] = [vertexOf(object), backendVertex(snapshot, use)];
      // A Knative Service reaches its Revisions by owning them.
      if (from.role !== 'ROUTE') return [];
      const place = path.length > 0 ? formatPath(path) : 'It';
      return [
        {
          from,
          to,
          type: 'ROUTES_TO',
          reason: `${place} sends requests for ${listed(use.hosts, 'and', 3)} to ${use.name}.`,
        },
      ];
    });
  return uniqueBy(links, ({ from, to }) => `${from.id} ${to.id}`);
});
