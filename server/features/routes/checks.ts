import { type Check, checkObject, type ObjectCheck, once, onEach } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { GATEWAY_ROUTE_KINDS } from './apis/gateway-api/attachment.ts';
import { LISTENING_KINDS } from './apis/gateway-api/gateways.ts';
import { checkBackends } from './checks/backends.ts';
import { checkGatewayConflicts, checkMeshConflicts } from './checks/conflicts.ts';
import { checkAccepted, checkExternalNames, checkIngressClass, checkListenerCertificates } from './checks/delivery.ts';
import { checkForwardingLoops, checkRedirectLoops } from './checks/loops.ts';
import { checkAmbiguity, checkHiddenWildcards } from './checks/order.ts';
import { checkDoubleSlashes } from './checks/rewrites.ts';
import { type HostCheck, onEachHost, onEachRoute } from './checks/run.ts';
import { checkShadowing } from './checks/shadowing.ts';
import { checkSubsets } from './checks/subsets.ts';
import { checkLiteralPaths, checkWeights } from './checks/syntax.ts';
import { checkTies } from './checks/ties.ts';
import { routeKindOf } from './lookup/route-objects.ts';

const OF_EACH_ROUTE: readonly ObjectCheck[] = [
  checkBackends,
  (snapshot, route) => checkObject(routeKindOf(route)?.checks ?? [], snapshot, route),
  checkWeights,
  checkLiteralPaths,
  checkShadowing,
  checkExternalNames,
];

const OF_EACH_HOST: readonly HostCheck[] = [
  checkMeshConflicts,
  checkAmbiguity,
  checkTies,
  checkHiddenWildcards,
  checkDoubleSlashes,
  checkRedirectLoops,
  checkForwardingLoops,
];

export const routeChecks: readonly Check[] = [
  onEachRoute(OF_EACH_ROUTE),
  onEachHost(OF_EACH_HOST),
  once(checkGatewayConflicts),
  // These read pods, statuses and Secrets, whose changes reach no route's table.
  { units: (snapshot) => snapshot.namespacesWith(Kind.VirtualService), run: checkSubsets },
  onEach([Kind.Ingress], [checkIngressClass]),
  onEach(GATEWAY_ROUTE_KINDS, [checkAccepted]),
  onEach(LISTENING_KINDS, [checkListenerCertificates]),
];
