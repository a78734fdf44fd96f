import { uniqueBy } from '../../../../common/collections.ts';
import { type KindId, namespaceOf } from '../../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, onEach, placeOf } from '../../../model/checks.ts';
import { type Feature, kindsOf } from '../../../model/feature.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { AUTHORIZATION_KINDS, hasPolicies } from '../../mesh/authorization/binding.ts';
import { isValid } from '../../mesh/authorization/validation.ts';
import { routesReached } from '../../routes/checks/routes-reached.ts';
import { routesFeature } from '../../routes/feature.ts';
import { changesOnlyRoutes, impactOf } from '../../routes/lookup/impact.ts';
import { WEBHOOK_KINDS } from '../network/webhooks.ts';
import { authorizationCatalogue } from './catalogue.ts';
import { authorizationClaims } from './claims.ts';
import { mutualTlsEffect } from './mutual-tls-effect.ts';
import { checkOlderPeer, checkStrictUnderDisable } from './peer-checks.ts';
import { checkIdentities, checkModePorts, checkRulePorts, checkSourceAddresses, checkTcpPorts } from './port-checks.ts';
import { checkGatewayHops } from './route-checks.ts';
import {
  checkEnforced,
  checkMoot,
  checkProvider,
  checkSelector,
  checkTargets,
  checkTokenChecked,
  checkTokenRequired,
  checkValidity,
} from './scope-checks.ts';
import { sidecarHostsEffect } from './sidecar-effect.ts';
import { checkCallers, checkHostPorts, checkSplitRules, checkValues } from './value-checks.ts';

/** What is wrong with Istio's policies. How they judge a request is in `mesh`, and `routes` compares that. */
export const authorizationFeature: Feature = {
  name: 'authorization',
  analyses: [...AUTHORIZATION_KINDS, Kind.PeerAuthentication, Kind.Sidecar],
  reads: [...kindsOf(routesFeature), Kind.ServiceAccount],
  readsInFiles: WEBHOOK_KINDS,
  claims: authorizationClaims,
  effects: [mutualTlsEffect, sidecarHostsEffect],
  catalogue: authorizationCatalogue,
  checks: [
    onEachValid(Kind.AuthorizationPolicy, [
      checkProvider,
      checkTcpPorts,
      checkRulePorts,
      checkTokenChecked,
      checkIdentities,
      checkValues,
      checkCallers,
      checkMoot,
      checkSourceAddresses,
      checkHostPorts,
      checkSplitRules,
    ]),
    onEachValid(Kind.RequestAuthentication, [checkTokenRequired]),
    onEachValid(Kind.PeerAuthentication, [checkModePorts, checkOlderPeer, checkStrictUnderDisable]),
    routeCheck(onEach([Kind.VirtualService, Kind.HttpRoute, Kind.GrpcRoute], [checkGatewayHops])),
  ],
};

/** A policy that Istio refuses counts as absent, so nothing more is said of it. */
function onEachValid(kind: KindId, checks: readonly ObjectCheck[]): Check {
  const all = [checkSelector, checkTargets, checkEnforced, ...checks];
  return onEach([kind], [(snapshot, policy) => checkObject(isValid(policy) ? all : [checkValidity], snapshot, policy)]);
}

/** One fault shows at each host and port of a route, and a gateway's at each of its routes. */
function routeCheck({ units, run }: Check): Check {
  return {
    units: (snapshot) => (hasPolicies(snapshot) ? units(snapshot) : []),
    unitsReached: (before, after, hasFindings) => {
      if (!hasPolicies(after) || !changesOnlyRoutes(impactOf(before, after))) return undefined;
      const routes = routesReached(before, after, (route) => hasFindings(namespaceOf(route)));
      return routes && [...new Set(routes.map(namespaceOf))];
    },
    run: (snapshot, namespace) => uniqueBy(run(snapshot, namespace), placeOf),
  };
}
