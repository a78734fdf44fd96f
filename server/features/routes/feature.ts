import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { DEPLOYING_KINDS } from '../../model/snapshot/presence.ts';
import { knativeFeature } from '../knative/feature.ts';
import { workloadsFeature } from '../workloads/feature.ts';
import { routeCatalogue } from './catalogue.ts';
import { routeChecks } from './checks.ts';
import { routeClaims } from './claims.ts';
import { requestsEffect } from './compare/effect.ts';
import { FOREIGN_ROUTE_KINDS, POLICY_KINDS } from './foreign-kinds.ts';
import { ROUTE_KINDS } from './table/route-objects.ts';

export const routesFeature: Feature = {
  name: 'routes',
  analyses: [
    ...ROUTE_KINDS,
    Kind.IngressClass,
    Kind.Gateway,
    Kind.ReferenceGrant,
    Kind.IstioGateway,
    Kind.DestinationRule,
    Kind.ServiceEntry,
    Kind.EnvoyFilter,
  ],
  reads: [
    ...kindsOf(workloadsFeature),
    ...kindsOf(knativeFeature),
    Kind.GatewayClass,
    ...FOREIGN_ROUTE_KINDS,
    ...POLICY_KINDS,
  ],
  readsInFiles: DEPLOYING_KINDS,
  writeStages: {
    BINDINGS: [Kind.GatewayClass, Kind.IngressClass],
    SERVICES: [Kind.ServiceEntry],
    GATEWAYS: [Kind.DestinationRule, Kind.ReferenceGrant, Kind.EnvoyFilter, Kind.Gateway, Kind.IstioGateway],
    ROUTES: [Kind.VirtualService, Kind.HttpRoute, Kind.GrpcRoute, Kind.TlsRoute, Kind.Ingress],
  },
  claims: routeClaims,
  catalogue: routeCatalogue,
  checks: routeChecks,
  effects: [requestsEffect],
};
