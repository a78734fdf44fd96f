import { type KindId, type KubeObject, namespacedName } from '../../../../../common/object.ts';
import { onEach } from '../../../../model/checks.ts';
import { kindsOf } from '../../../../model/feature.ts';
import { serviceHost } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { RouteApi, RouteKind } from '../../table/extension-points.ts';
import { MIDDLEWARE_KINDS } from '../traefik/names.ts';
import { hostnamesOf, parentRefsOf, usesDefaultGateways } from './attachment.ts';
import { checkAttachment, checkListeners, checkParentServices, regexCheckFor } from './checks.ts';
import { claimOnRoutes, gatewayClaims, grantsOnlyBackends } from './claims.ts';
import { controllerNameOf, gatewaysOf, LISTENING_KINDS, listenersAt } from './gateways.ts';
import { readHttpRoute } from './http-route.ts';
import type { Implementation } from './implementation.ts';
import { obstaclesAtListener } from './obstacles.ts';
import { readConnectionRoute, readGrpcRoute } from './other-routes.ts';
import { GUARD_POLICY_KINDS } from './policies.ts';
import { gatewayApiTables, gatewayEntry } from './tables.ts';

function gatewayRoute(kind: KindId, rulesOf: NonNullable<RouteKind['rulesOf']>): RouteKind {
  return {
    kind,
    api: 'GATEWAY_API',
    hostsOf,
    rulesOf,
    claims: [claimOnRoutes(kind)],
    checks: [checkAttachment, checkParentServices],
  };
}

export const httpRoute = gatewayRoute(Kind.HttpRoute, readHttpRoute);
export const grpcRoute = gatewayRoute(Kind.GrpcRoute, readGrpcRoute);
export const tlsRoute = gatewayRoute(Kind.TlsRoute, readConnectionRoute);
export const tcpRoute = gatewayRoute(Kind.TcpRoute, readConnectionRoute);

/** A Gateway of any other controller follows the specification. */
export function gatewayApiWith(implementations: readonly Implementation[]): RouteApi {
  return {
    name: 'GATEWAY_API',
    analyses: [
      Kind.GatewayClass,
      ...LISTENING_KINDS,
      Kind.ReferenceGrant,
      ...implementations.flatMap(({ analyses = [] }) => analyses),
    ],
    reads: [Kind.Namespace, ...MIDDLEWARE_KINDS, ...GUARD_POLICY_KINDS, ...implementations.flatMap(kindsOf)],
    writeStages: { BINDINGS: [Kind.GatewayClass], GATEWAYS: [...LISTENING_KINDS, Kind.ReferenceGrant] },
    claims: [...gatewayClaims, ...implementations.flatMap(({ claims = [] }) => claims)],
    catalogue: Object.assign({}, ...implementations.map(({ catalogue }) => catalogue)),
    checks: [
      onEach(LISTENING_KINDS, [checkListeners]),
      onEach([Kind.HttpRoute, Kind.GrpcRoute], [regexCheckFor(implementations)]),
      ...implementations.flatMap(({ checks = [] }) => checks),
    ],
    tablesOf: (snapshot, host, routes) => gatewayApiTables(snapshot, host, routes, implementations),
    entryPointsIn: (snapshot) => snapshot.list(Kind.Gateway).map(namespacedName).map(gatewayEntry),
    controllerOf: (snapshot, { gateway }) => [controllerNameOf(snapshot, gateway)],
    obstaclesAt: obstaclesAtListener,
    gatewayHostsOf: (snapshot, route) =>
      gatewaysOf(snapshot, route).flatMap((gateway) => listenersAt(snapshot, gateway).map(({ hostname }) => hostname)),
    sharedSettingsIn: (snapshot) => [
      snapshot
        .list(Kind.ReferenceGrant)
        .flatMap((grant) => (grantsOnlyBackends(grant) ? [] : [namespacedName(grant), grant.spec])),
      ...implementations.map((it) => it.sharedSettingsIn?.(snapshot) ?? null),
    ],
  };
}

function hostsOf(route: KubeObject): string[] {
  return [
    ...parentRefsOf(route).flatMap((parent) =>
      parent.kind === Kind.Service ? serviceHost(parent) : hostnamesOf(route),
    ),
    ...(usesDefaultGateways(route) ? hostnamesOf(route) : []),
  ];
}
