// Kinds that no feature analyses, but whose objects can serve, guard or block a request. They are read on a cluster, so
// that no definite answer is given beside one.

import type { KindId } from '../../../common/object.ts';
import { inGroup, Kind } from '../../model/kube/kinds.ts';

const TRAEFIK_KINDS = [
  'IngressRoute',
  'IngressRouteTCP',
  'IngressRouteUDP',
  'Middleware',
  'MiddlewareTCP',
  'TraefikService',
];

/** Routes, and the listeners, filters and backends that they are put together from. */
export const FOREIGN_ROUTE_KINDS: readonly KindId[] = [
  Kind.GrpcRoute,
  Kind.TlsRoute,
  ...inGroup('gateway.networking.k8s.io', 'TCPRoute', 'UDPRoute', 'ListenerSet'),
  ...inGroup('gateway.networking.x-k8s.io', 'XListenerSet'),
  ...inGroup('traefik.io', ...TRAEFIK_KINDS),
  ...inGroup('traefik.containo.us', ...TRAEFIK_KINDS),
  ...inGroup('route.openshift.io', 'Route'),
  ...inGroup('projectcontour.io', 'HTTPProxy'),
  ...inGroup('configuration.konghq.com', 'TCPIngress', 'UDPIngress'),
  ...inGroup('gateway.solo.io', 'VirtualService', 'RouteTable'),
  ...inGroup('k8s.nginx.org', 'VirtualServer', 'VirtualServerRoute', 'TransportServer'),
  ...inGroup('getambassador.io', 'Mapping'),
  ...inGroup('apisix.apache.org', 'ApisixRoute'),
  ...inGroup('cilium.io', 'CiliumEnvoyConfig', 'CiliumClusterwideEnvoyConfig'),
];

/** What can refuse a request in a proxy, or a connection in the network. */
export const POLICY_KINDS: readonly KindId[] = [
  ...inGroup('gateway.envoyproxy.io', 'SecurityPolicy', 'ClientTrafficPolicy'),
  ...inGroup('gateway.kgateway.dev', 'TrafficPolicy'),
  ...inGroup('security.istio.io', 'AuthorizationPolicy'),
  ...inGroup('policy.linkerd.io', 'AuthorizationPolicy', 'Server'),
  ...inGroup('networking.gke.io', 'GCPBackendPolicy'),
  ...inGroup('kuadrant.io', 'AuthPolicy'),
  ...inGroup('configuration.konghq.com', 'KongPlugin', 'KongClusterPlugin'),

  Kind.NetworkPolicy,
  ...inGroup('cilium.io', 'CiliumNetworkPolicy', 'CiliumClusterwideNetworkPolicy'),
  // People write the first group, and Calico stores the same policies under the second.
  ...inGroup('projectcalico.org', 'NetworkPolicy', 'GlobalNetworkPolicy'),
  ...inGroup('crd.projectcalico.org', 'NetworkPolicy', 'GlobalNetworkPolicy'),
  ...inGroup('policy.networking.k8s.io', 'AdminNetworkPolicy', 'BaselineAdminNetworkPolicy', 'ClusterNetworkPolicy'),
];
