import { type KindId, namespacedName } from '../../../../../common/object.ts';
import { serviceHost } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { RouteApi, RouteKind } from '../../table/extension-points.ts';
import { MIDDLEWARE_KINDS } from '../traefik/names.ts';
import { hostnamesOf, listenersOf, parentRefsOf } from './attachment.ts';
import { checkAttachment } from './checks.ts';
import { claimOnRoutes, gatewayClaims } from './claims.ts';
import { readHttpRoute } from './http-route.ts';
import { controllerNameOf, obstaclesAtListener } from './obstacles.ts';
import { GUARD_POLICY_KINDS } from './policies.ts';
import { gatewayApiTables, gatewayEntry } from './tables.ts';

/** Without `rulesOf`, a route of this kind attaches to its listeners, and makes their hosts unknown. */
export function gatewayRoute(kind: KindId, rulesOf?: RouteKind['rulesOf']): RouteKind {
  return {
    kind,
    api: 'GATEWAY_API',
    hostsOf: (route) =>
      parentRefsOf(route).flatMap((parent) =>
        parent.kind === Kind.Service ? serviceHost(parent) : hostnamesOf(route),
      ),
    ...(rulesOf && { rulesOf, claims: [claimOnRoutes(kind)], checks: [checkAttachment] }),
  };
}

export const httpRoute = gatewayRoute(Kind.HttpRoute, readHttpRoute);
export const grpcRoute = gatewayRoute(Kind.GrpcRoute);
export const tlsRoute = gatewayRoute(Kind.TlsRoute);

export const gatewayApi: RouteApi = {
  name: 'GATEWAY_API',
  analyses: [Kind.Gateway, Kind.ReferenceGrant],
  reads: [Kind.GatewayClass, Kind.Namespace, ...MIDDLEWARE_KINDS, ...GUARD_POLICY_KINDS],
  writeStages: { BINDINGS: [Kind.GatewayClass], GATEWAYS: [Kind.Gateway, Kind.ReferenceGrant] },
  claims: gatewayClaims,
  tablesOf: gatewayApiTables,
  entryPointsIn: (snapshot) => snapshot.list(Kind.Gateway).map(namespacedName).map(gatewayEntry),
  controllerOf: (snapshot, { gateway }) => [controllerNameOf(snapshot, gateway)],
  obstaclesAt: obstaclesAtListener,
  gatewayHostsOf: (snapshot, route) =>
    parentRefsOf(route)
      .flatMap(({ kind, namespace, name }) => (kind === Kind.Gateway && snapshot.get(kind, namespace, name)) || [])
      .flatMap((gateway) => listenersOf(gateway).map(({ hostname }) => hostname)),
};
