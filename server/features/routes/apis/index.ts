import type { ProxyModel, RouteApi, RouteKind, WholeProxyModel } from '../table/extension-points.ts';
import { gatewayApi, grpcRoute, httpRoute, tlsRoute } from './gateway-api/index.ts';
import { f5Nginx } from './ingress/f5.ts';
import { ingress, ingressApi } from './ingress/index.ts';
import { ingressNginx } from './ingress/nginx/index.ts';
import { istioApi, istioGateway, virtualService } from './istio/index.ts';
import { knativeApi, knativeIngress, netContour, netGatewayApi } from './knative/index.ts';
import { openShiftApi, openShiftRoute } from './openshift/index.ts';
import { traefikApi, traefikKinds } from './traefik/index.ts';

export const ROUTE_APIS: readonly RouteApi[] = [istioApi, gatewayApi, traefikApi, openShiftApi, ingressApi, knativeApi];

export const KINDS: readonly RouteKind[] = [
  virtualService,
  httpRoute,
  ingress,
  knativeIngress,
  ...traefikKinds,
  openShiftRoute,
  istioGateway,
  grpcRoute,
  tlsRoute,
];

/** The first that fits a class is taken. With none, its API's specification holds. */
export const PROXIES: readonly ProxyModel[] = [f5Nginx, netContour, netGatewayApi];

export const WHOLE_PROXIES: readonly WholeProxyModel[] = [ingressNginx];
