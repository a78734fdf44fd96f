// Envoy Gateway 1.9 at its defaults. docs/envoy-gateway.md has the rules.

import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { onEach } from '../../../../model/checks.ts';
import { inGroup, Kind } from '../../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { whyUnread } from '../../table/unread.ts';
import { classOf, ENVOY_GATEWAY, gatewayOf } from '../gateway-api/gateways.ts';
import type { Implementation } from '../gateway-api/implementation.ts';
import { envoyCatalogue } from './catalogue.ts';
import { envoyClaims } from './claims.ts';
import { clientPoliciesAt, clientPolicyFaults, intakeOf } from './client-traffic.ts';
import { freezesAt, isLeftToAnother } from './freezes.ts';
import {
  CLIENT_TRAFFIC_POLICY,
  ENVOY_GROUP,
  ENVOY_PROXY,
  HTTP_ROUTE_FILTER,
  isEnvoys,
  SECURITY_POLICY,
} from './kinds.ts';
import { checkClientPolicy, checkSecurityPolicy, checkTargets } from './policy-checks.ts';
import { nameIn } from './references.ts';
import { checkFrozen, checkRoute, checkRouteFilter } from './route-checks.ts';
import { ORDER, rowsOf } from './rows.ts';
import { securityOf } from './security.ts';

const POLICIES = [SECURITY_POLICY, CLIENT_TRAFFIC_POLICY];
const UNMODELLED_SETTINGS = ['preserveRouteOrder', 'mergeGateways', 'filterOrder'];

export const envoyGateway: Implementation = {
  name: 'Envoy Gateway',
  controller: ENVOY_GATEWAY,
  analyses: [...POLICIES, HTTP_ROUTE_FILTER],
  reads: [ENVOY_PROXY, ...inGroup(ENVOY_GROUP, 'BackendTrafficPolicy', 'EnvoyExtensionPolicy', 'EnvoyPatchPolicy')],
  claims: envoyClaims,
  catalogue: envoyCatalogue,
  checks: [
    onEach([Kind.HttpRoute, Kind.GrpcRoute], [checkRoute]),
    onEach([HTTP_ROUTE_FILTER], [checkRouteFilter]),
    onEach([Kind.Gateway], [checkFrozen]),
    onEach([SECURITY_POLICY], [checkSecurityPolicy, checkTargets]),
    onEach([CLIENT_TRAFFIC_POLICY], [checkClientPolicy, checkTargets]),
  ],
  understands: [...POLICIES, HTTP_ROUTE_FILTER],
  hostnames: 'BEST',
  serves: (listener, virtualHost, fitting) =>
    listener.protocol === 'HTTP' ? !isLeftToAnother(listener, virtualHost, fitting) : listener === fitting[0],
  criteria: ORDER,
  rowsOf,
  settingsAt: (snapshot, listener) => {
    const unread = POLICIES.map((kind) => whyUnread(snapshot, kind)).find(Boolean);
    return {
      ...intakeOf(clientPoliciesAt(snapshot, listener)[0]?.policy),
      assumptions: unread ? [`No policy that we cannot see guards the request: ${unread}.`] : [],
      unknown:
        doubtAt(snapshot, gatewayOf(listener.gateway), `${listener.port}`) ??
        unmodelledSetting(snapshot, listener.gateway),
    };
  },
  sharedSettingsIn: faultsIn,
  onInvalidRegex: 'Envoy Gateway drops the rule, with all of its matches',
};

const doubtAt = deriveSummary(
  (snapshot, gateway: string, port: string): string | undefined =>
    freezesAt(snapshot, gateway).find((it) => it.port === undefined || `${it.port}` === port)?.reason,
);

/** The Gateway's own first, then that of its class. */
export function envoyProxiesOf(snapshot: Snapshot, gateway: KubeObject): KubeObject[] {
  const gatewayClass = classOf(snapshot, gatewayOf(gateway));
  return [
    Field.of(gateway, 'spec', 'infrastructure', 'parametersRef'),
    ...(gatewayClass ? [Field.of(gatewayClass, 'spec', 'parametersRef')] : []),
  ]
    .filter(({ exists }) => exists)
    .map(nameIn)
    .flatMap(({ namespace, name }) => snapshot.get(ENVOY_PROXY, namespace, name) ?? []);
}

/** Of the EnvoyProxy that the Gateway names, or its class. */
function unmodelledSetting(snapshot: Snapshot, gateway: KubeObject): string | undefined {
  const setting = envoyProxiesOf(snapshot, gateway)
    .flatMap((proxy) => UNMODELLED_SETTINGS.map((key) => Field.of(proxy, 'spec', key)))
    .find(({ value }) => value === true || (Array.isArray(value) && value.length > 0));
  return setting && `${describeObject(setting.object)} sets ${setting.path.at(-1)}, which is not modelled.`;
}

/** They come of Secrets, Services, pods and other hosts' routes, which the routes that they break do not name. */
function faultsIn(snapshot: Snapshot): unknown {
  const reasons = (faults: readonly { reason: string }[]): string[] => faults.map(({ reason }) => reason);
  const gateways = snapshot
    .list(Kind.Gateway)
    .map(gatewayOf)
    .filter((it) => isEnvoys(snapshot, it));
  return [
    ...snapshot
      .list(SECURITY_POLICY)
      .map((it) => securityOf(snapshot, [it]))
      .map(({ faults, tolerated }) => reasons([...faults, ...tolerated])),
    ...snapshot.list(CLIENT_TRAFFIC_POLICY).map((policy) => reasons(clientPolicyFaults(snapshot, policy))),
    ...gateways.flatMap((gateway) => reasons(freezesAt(snapshot, gateway))),
  ];
}
