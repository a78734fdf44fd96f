// Which routes a rollout's controller writes to.
import { perObject } from '../../../common/collections.ts';
import { Field, type Origin } from '../../../common/field.ts';
import {
  controllerOf,
  describeObject,
  type KindId,
  type KubeObject,
  keyOf,
  kindIdOf,
  namespaceOf,
} from '../../../common/object.ts';
import { flaggerNamesOf } from '../../model/kube/flagger-names.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { ROLLOUT_KINDS, type Rollout, readRollout } from './rollouts.ts';

export interface SteeredRoute {
  readonly rollout: Rollout;
  /** Where the rollout names it. */
  readonly origin: Field;
  readonly kind: KindId;
  readonly namespace: string;
  readonly name: string;
  /** The controller sets its `WEIGHTS`, makes a canary `COPY` of it, or writes the `WHOLE` of it. */
  readonly writes: 'WEIGHTS' | 'COPY' | 'WHOLE';
}

const TRAEFIK_SERVICE = 'TraefikService.traefik.io';
const TCP_ROUTE = 'TCPRoute.gateway.networking.k8s.io';
const OPENSHIFT_ROUTE = 'Route.route.openshift.io';
const MADE_BY_FLAGGER = [Kind.VirtualService, Kind.HttpRoute, TRAEFIK_SERVICE];

export const STEERED_KINDS: readonly KindId[] = [
  ...MADE_BY_FLAGGER,
  Kind.Ingress,
  Kind.GrpcRoute,
  TCP_ROUTE,
  OPENSHIFT_ROUTE,
];

export const routesSteeredBy = perObject((object: KubeObject): readonly SteeredRoute[] => {
  const rollout = readRollout(object);
  if (!rollout) return [];
  const named = (
    kind: KindId,
    writes: SteeredRoute['writes'],
    fields: readonly Field[],
    home = namespaceOf(object),
  ): SteeredRoute[] =>
    fields
      .flatMap((field) => (Array.isArray(field.value) ? field.items() : field))
      .map((field) => (field.record() ? field.at('name') : field))
      .flatMap((origin) => {
        const written = origin.text();
        // Only a VirtualService may be written `name.namespace`.
        const [name, namespace = home] = kind === Kind.VirtualService ? (written?.split('.') ?? []) : [written];
        return name ? { rollout, origin, kind, namespace, name, writes } : [];
      });
  if (rollout.controller === 'Flagger') {
    const spec = Field.of(object, 'spec');
    const origin = spec.at('service');
    const own = {
      rollout,
      origin,
      namespace: namespaceOf(object),
      name: flaggerNamesOf(object).apex,
      writes: 'WHOLE',
    } as const;
    return [
      ...named(Kind.Ingress, 'COPY', [spec.at('ingressRef')]),
      ...MADE_BY_FLAGGER.map((kind) => ({ ...own, kind })),
    ];
  }
  const routing = Field.of(object, 'spec', 'strategy', 'canary', 'trafficRouting');
  const at = (field: Field, ...keys: string[]): Field[] => keys.map((key) => field.at(key));
  const [gateway, openShift] = ['gatewayAPI', 'openshift'].map((it) =>
    routing.at('plugins', `argoproj-labs/${it}`),
  ) as [Field, Field];
  const gatewayHome = gateway.at('namespace').text();
  return [
    ...named(Kind.VirtualService, 'WEIGHTS', at(routing.at('istio'), 'virtualService', 'virtualServices')),
    ...named(Kind.Ingress, 'COPY', at(routing.at('nginx'), 'stableIngress', 'stableIngresses')),
    ...named(Kind.Ingress, 'WEIGHTS', at(routing.at('alb'), 'ingress', 'ingresses')),
    ...named(TRAEFIK_SERVICE, 'WEIGHTS', at(routing.at('traefik'), 'weightedTraefikServiceName')),
    ...named(Kind.HttpRoute, 'WEIGHTS', at(gateway, 'httpRoute', 'httpRoutes'), gatewayHome),
    ...named(Kind.GrpcRoute, 'WEIGHTS', at(gateway, 'grpcRoute', 'grpcRoutes'), gatewayHome),
    ...named(TCP_ROUTE, 'WEIGHTS', at(gateway, 'tcpRoute', 'tcpRoutes'), gatewayHome),
    ...named(OPENSHIFT_ROUTE, 'WEIGHTS', at(openShift, 'routes'), openShift.at('namespace').text()),
  ];
});

export function steeringOf(snapshot: Snapshot, route: KubeObject): SteeredRoute | undefined {
  const owner = controllerOf(route);
  const named = steeredRoutesIn(snapshot).get(keyOf(route));
  // Flagger makes only one of the kinds, so a route of that name may be somebody else's.
  const isOthers =
    named?.writes === 'WHOLE' &&
    owner?.kind !== 'Canary' &&
    !JSON.stringify(route.spec ?? {}).includes(`"${named.rollout.stable}`);
  if (named && !isOthers) return named;
  const maker =
    owner && ROLLOUT_KINDS.includes(kindIdOf(owner)) && snapshot.get(kindIdOf(owner), namespaceOf(route), owner.name);
  const rollout = maker && STEERED_KINDS.includes(kindIdOf(route)) && readRollout(maker);
  return rollout
    ? {
        rollout,
        origin: Field.of(maker, 'spec'),
        kind: kindIdOf(route),
        namespace: namespaceOf(route),
        name: route.metadata.name,
        writes: 'WHOLE',
      }
    : undefined;
}

/** For a trace that passes these routes. */
export function steeringNotes(snapshot: Snapshot, routes: readonly KubeObject[]): { origin: Origin; reason: string }[] {
  return [...new Set(routes)].flatMap((route) => {
    const steered = steeringOf(snapshot, route);
    if (!steered) return [];
    const { object, controller, canary } = steered.rollout;
    const shares = steered.rollout.steps.map(({ canaryPercent }) => `${canaryPercent}%`).join(', ');
    const reason = `${controller} steers ${describeObject(route)}. While ${describeObject(object)} brings in a new version, ${canary} gets ${shares} in turn.`;
    return { origin: steered.origin, reason };
  });
}

export const steeredRoutesIn = derive(
  (snapshot: Snapshot): ReadonlyMap<string, SteeredRoute> =>
    new Map(
      ROLLOUT_KINDS.flatMap((kind) => snapshot.list(kind))
        .flatMap(routesSteeredBy)
        .map((it) => [`${it.kind}/${it.namespace}/${it.name}`, it]),
    ),
);
