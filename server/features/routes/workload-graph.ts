import { perObject, uniqueBy } from '../../../common/collections.ts';
import { Field, formatPath } from '../../../common/field.ts';
import { controllerOf, namespaceOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../knative/implied.ts';
import { controlledBy } from '../knative/ownership.ts';
import { describeSteps } from '../rollouts/rollouts.ts';
import { steeredRoutesIn, steeringOf } from '../rollouts/steered-routes.ts';
import { WorkloadGraph } from '../workloads/graph/graph.ts';
import { type Link, type Vertex, vertexFor, vertexOf } from '../workloads/graph/vertices.ts';
import { readTypedReference } from '../workloads/oam/definitions.ts';
import { TRAEFIK_SERVICE_KINDS } from './apis/traefik/names.ts';
import { backendUsesOf } from './lookup/backend-uses.ts';
import { objectsDelegatingTo } from './lookup/route-index.ts';
import { ROUTE_KINDS, routeKindOf } from './lookup/route-objects.ts';
import { KINDS_WITH_FOREIGN_BACKENDS, ownBackendsOf } from './other-servers/foreign-backends.ts';
import { writtenOrigin } from './table/authorship.ts';

/** The workload graph, with the routes that lead to its Services. */
export const workloadGraphOf = perObject(
  (snapshot: Snapshot) => new WorkloadGraph(snapshot, () => linksOfRouting(snapshot)),
);

/** Remembered as one list, since the graph indexes each list that it is given. */
const linksOfRouting = derive((snapshot: Snapshot): Link[] =>
  [routeLinks, delegationLinks, foreignLinks, rolloutLinks, canaryLinks].flatMap((links) => links(snapshot)),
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
          reason: `${place} sends requests for ${listed(use.hosts, 'and', 3) || 'the routes that lead here'} to ${use.name}.`,
        },
      ];
    });
  return uniqueBy(links, ({ from, to }) => `${from.id} ${to.id}`);
});

/** From a route to the TraefikServices that it names, and from those to further ones. */
function delegationLinks(snapshot: Snapshot): Link[] {
  return TRAEFIK_SERVICE_KINDS.flatMap((kind) => snapshot.list(kind)).flatMap((service) =>
    objectsDelegatingTo(snapshot, { namespace: namespaceOf(service), name: service.metadata.name })
      .filter((route) => routeKindOf(route)?.api === 'TRAEFIK')
      .map((route) => ({
        from: vertexOf(route),
        to: vertexOf(service),
        type: 'ROUTES_TO',
        reason: `It sends requests to ${service.metadata.name}.`,
      })),
  );
}

function foreignLinks(snapshot: Snapshot): Link[] {
  const links = KINDS_WITH_FOREIGN_BACKENDS.flatMap((kind) => snapshot.list(kind)).flatMap((route) =>
    ownBackendsOf(snapshot, route).map(
      (backend): Link => ({
        from: vertexOf(route),
        to: backendVertex(snapshot, backend),
        type: 'ROUTES_TO',
        reason: `${formatPath(backend.origin.path)} names ${backend.name}. Which requests go there is not modelled.`,
      }),
    ),
  );
  return uniqueBy(links, ({ from, to }) => `${from.id} ${to.id}`);
}

/** From a Flagger Canary to its target and its Services. The primary workload is linked as any owned workload is. */
const canaryLinks = derive((snapshot: Snapshot): Link[] =>
  snapshot.list(Kind.FlaggerCanary).flatMap((canary) => {
    const from = vertexOf(canary);
    const owned = controlledBy(snapshot, canary, Kind.Service).map(
      (service): Link => ({
        from,
        to: vertexOf(service),
        type: 'OWNS',
        reason: `Flagger makes it for Canary ${canary.metadata.name}.`,
      }),
    );
    const target = readTypedReference(Field.of(canary, 'spec', 'targetRef'));
    if (!target) return owned;
    const reason = `spec.targetRef names ${target.kind} ${target.name}.`;
    return [{ from, to: vertexFor(snapshot, target), type: 'APPLIES_TO', reason }, ...owned];
  }),
);

/** Links run towards pods, so this one leads from the route to the rollout that steers it. */
function rolloutLinks(snapshot: Snapshot): Link[] {
  return [...steeredRoutesIn(snapshot).values()].flatMap(({ kind, namespace, name, rollout }) => {
    const route = snapshot.get(kind, namespace, name);
    if (!route || !steeringOf(snapshot, route)) return [];
    const reason = `${rollout.controller} steers the route, and gives a new version ${describeSteps(rollout)}.`;
    return { from: vertexOf(route), to: vertexOf(rollout.object), type: 'ROUTES_TO', reason };
  });
}
