import { perObject, uniqueBy } from '../../../common/collections.ts';
import { formatPath } from '../../../common/field.ts';
import { controllerOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../knative/implied.ts';
import { WorkloadGraph } from '../workloads/graph/graph.ts';
import { type Link, type Vertex, vertexFor, vertexOf } from '../workloads/graph/vertices.ts';
import { backendUsesOf } from './lookup/backend-uses.ts';
import { ROUTE_KINDS } from './lookup/route-objects.ts';
import { writtenOrigin } from './table/authorship.ts';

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
