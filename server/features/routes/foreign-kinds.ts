import type { KindId } from '../../../common/object.ts';
import { inGroup } from '../../model/kube/kinds.ts';
import { ALL_POLICY_KINDS } from '../network-policy/policies.ts';
import { GUARD_POLICY_KINDS } from './apis/gateway-api/policies.ts';
import { FOREIGN_HOST_KINDS } from './other-servers/foreign-routes.ts';
import { LINKERD_SERVER } from './trace/linkerd.ts';

/** Routes that no feature analyses. They are read on a cluster, so that no definite answer is given beside one. */
export const FOREIGN_ROUTE_KINDS: readonly KindId[] = [
  ...FOREIGN_HOST_KINDS,
  // These name no host, but say how a Service is used.
  ...inGroup('gateway.networking.k8s.io', 'UDPRoute'),
  ...['traefik.io', 'traefik.containo.us'].flatMap((it) => inGroup(it, 'IngressRouteUDP', 'MiddlewareTCP')),
  ...inGroup('configuration.konghq.com', 'UDPIngress'),
  ...inGroup('gateway.solo.io', 'RouteTable'),
  ...inGroup('cilium.io', 'CiliumEnvoyConfig', 'CiliumClusterwideEnvoyConfig'),
];

/** What can refuse a request in a proxy, or a connection in the network. */
export const POLICY_KINDS: readonly KindId[] = [
  ...GUARD_POLICY_KINDS,
  LINKERD_SERVER,
  ...ALL_POLICY_KINDS,
  ...inGroup('configuration.konghq.com', 'KongPlugin', 'KongClusterPlugin'),
];
