import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { controllerNameOf, ENVOY_GATEWAY } from '../gateway-api/gateways.ts';

export { CLIENT_TRAFFIC_POLICY, SECURITY_POLICY } from '../gateway-api/policies.ts';

export const ENVOY_GROUP = 'gateway.envoyproxy.io';
export const HTTP_ROUTE_FILTER = `HTTPRouteFilter.${ENVOY_GROUP}`;
export const ENVOY_PROXY = `EnvoyProxy.${ENVOY_GROUP}`;

export function isEnvoys(snapshot: Snapshot, gateway: string): boolean {
  return ENVOY_GATEWAY.test(controllerNameOf(snapshot, gateway));
}
