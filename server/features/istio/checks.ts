import { uniqueBy } from '../../../common/collections.ts';
import type { KindId } from '../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, once, onEach, placeOf } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import { topLevelWorkloadOf, topLevelWorkloads } from '../workloads/ownership.ts';
import { refusalsOfWebhook, VALIDATED_KINDS } from './admission/admission.ts';
import { checkAnnotationValues, checkMisplacedSettings, checkTrafficAnnotations } from './checks/annotations.ts';
import { checkClientCredentials, checkRuleConflicts, checkRuleHost } from './checks/destination-rules.ts';
import { checkPatches } from './checks/envoy-filters.ts';
import { checkGatewaySelector, checkListeners, checkServers } from './checks/gateways.ts';
import { checkAutoImage, checkNamespaceLabels, checkProxyPresent, checkProxyUid } from './checks/injection.ts';
import { checkDeclaredProtocols, checkSharedContainerPorts } from './checks/ports.ts';
import { checkEntryProtocols, checkSharedTcpPorts } from './checks/service-entries.ts';
import { checkSidecarConflicts, checkSidecarSelector, checkSidecarsUsed } from './checks/sidecars.ts';
import { checkTlsModes } from './checks/tls-modes.ts';
import { checkBackendExports, checkClaims, checkRuleProtocols, checkSubsetsUsed } from './checks/virtual-services.ts';
import { namespacesWithPods } from './evidence.ts';

export const istioChecks: readonly Check[] = [
  onEachWritten(VALIDATED_KINDS, [(_, object) => refusalsOfWebhook(object)]),
  onEachWritten([Kind.IstioGateway], [checkGatewaySelector, checkServers]),
  once(checkListeners),
  onEachWritten([Kind.VirtualService], [checkRuleProtocols, checkBackendExports, checkClaims, checkSubsetsUsed]),
  onEachWritten([Kind.DestinationRule], [checkRuleHost, checkRuleConflicts, checkClientCredentials]),
  onEachWritten([Kind.Sidecar], [checkSidecarSelector, checkSidecarConflicts, checkSidecarsUsed]),
  onEachWritten([Kind.ServiceEntry], [checkEntryProtocols]),
  once(checkSharedTcpPorts),
  onEachWritten([Kind.EnvoyFilter], [checkPatches]),
  onEachWritten([Kind.Service], [checkTlsModes, checkDeclaredProtocols]),
  { units: (snapshot) => snapshot.namespacesWith(Kind.Service), run: checkSharedContainerPorts },
  once(checkNamespaceLabels),
  onEach([Kind.Pod], [checkProxyPresent]),
  onEachTemplate([
    checkProxyUid,
    checkAutoImage,
    checkMisplacedSettings,
    checkTrafficAnnotations,
    checkAnnotationValues,
  ]),
];

/** What Knative generates is judged by Knative's checks. One fault may show at several proxies. */
function onEachWritten(kinds: readonly KindId[], checks: readonly ObjectCheck[]): Check {
  return onEach(kinds, [
    (snapshot, object) =>
      isControllerGenerated(object) ? [] : uniqueBy(checkObject(checks, snapshot, object), placeOf),
  ]);
}

/** On each workload, where the cure belongs, and on each Pod that has none. */
function onEachTemplate(checks: readonly ObjectCheck[]): Check {
  return {
    units: namespacesWithPods,
    run: (snapshot, namespace) =>
      [
        ...topLevelWorkloads(snapshot, namespace),
        ...snapshot.list(Kind.Pod, namespace).filter((pod) => !topLevelWorkloadOf(snapshot, pod)),
      ].flatMap((object) => checkObject(checks, snapshot, object)),
  };
}
