import type { ProxyModel, RouteApi, RouteKind, WholeProxyModel } from '../table/extension-points.ts';
import { envoyGateway } from './envoy-gateway/index.ts';
import type { Implementation } from './gateway-api/implementation.ts';
import { gatewayApiWith, grpcRoute, httpRoute, tcpRoute, tlsRoute } from './gateway-api/index.ts';
import { istioGateways } from './gateway-api/istio.ts';
import { traefikGateways } from './gateway-api/traefik.ts';
import { albApi } from './ingress/alb/index.ts';
import { f5Nginx } from './ingress/f5.ts';
import { ingress, ingressApi } from './ingress/index.ts';
import { ingressNginx } from './ingress/nginx/index.ts';
import { istioApi, istioGateway, virtualService } from './istio/index.ts';
import { knativeApi, knativeIngress, netContour, netGatewayApi } from './knative/index.ts';
import { kourier } from './knative/kourier.ts';
import { openShiftApi, openShiftRoute } from './openshift/index.ts';
import { traefikApi, traefikKinds } from './traefik/index.ts';

/** The controllers of GatewayClasses whose own ways are known. */
export const IMPLEMENTATIONS: readonly Implementation[] = [envoyGateway, istioGateways, traefikGateways];

const gatewayApi = gatewayApiWith(IMPLEMENTATIONS);

export const ROUTE_APIS: readonly RouteApi[] = [
  istioApi,
  gatewayApi,
  traefikApi,
  openShiftApi,
  albApi,
  ingressApi,
  knativeApi,
];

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
  tcpRoute,
];

/** The first that fits a class is taken. With none, its API's specification holds. */
export const PROXIES: readonly ProxyModel[] = [f5Nginx, kourier, netContour, netGatewayApi];

export const WHOLE_PROXIES: readonly WholeProxyModel[] = [ingressNginx];
