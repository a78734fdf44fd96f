import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { hostOfService, isWildcard } from '../../../model/kube/hosts.ts';
import { selectorOfLabels } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { appliedRules, destinationRulesFor, hostOfDestinationRule, subsetNamed } from '../../mesh/destination-rules.ts';
import { gatewayProxies } from '../../mesh/gateway-proxies.ts';
import { type ClientTls, clientTlsOf, tlsFaultAt } from '../../mesh/mutual-tls.ts';
import type { MeshPod } from '../../mesh/pods.ts';
import { hostPortsOf, targetPortOn } from '../../mesh/ports.ts';
import { isExportedTo, type Viewpoint } from '../../mesh/visibility.ts';
import { objectsSendingTo } from '../../routes/lookup/route-index.ts';
import { report } from '../catalogue.ts';
import { isSelected, lacksSidecar, namespacesWithSidecars, podsBehind, sidecarsIn } from '../evidence.ts';
import { tlsSettingsOf } from './destination-rules.ts';

/** A mode that a rule sets for one port of some of a Service's pods. */
interface Use {
  readonly subset: Field | undefined;
  readonly client: ClientTls;
}

/** A Service's pods take the TLS mode that each DestinationRule over it sets. The finding is on the rule. */
export function checkTlsModes(snapshot: Snapshot, service: KubeObject): Finding[] {
  const host = hostOfService(service);
  return destinationRulesFor(snapshot, host)
    .filter((rule) => tlsSettingsOf(rule).length > 0)
    .filter((rule) => !isWildcard(hostOfDestinationRule(rule)) || objectsSendingTo(snapshot, host).length > 0)
    .flatMap((rule) => mismatchesOf(snapshot, rule, service));
}

function mismatchesOf(snapshot: Snapshot, rule: KubeObject, service: KubeObject): Finding[] {
  const pods = podsBehind(snapshot, service).filter((pod) => pod.proxy === 'SIDECAR' || lacksSidecar(snapshot, pod));
  const reported = new Set<string>();
  return hostPortsOf(service).flatMap(({ field, number }) =>
    pods.flatMap((pod) =>
      usesAt(rule, pod, number).flatMap((use) => {
        const { mode } = use.client;
        if (!mode || reported.has(`${mode.path}`)) return [];
        const fault = tlsFaultAt(snapshot, use.client, pod, targetPortOn(pod.template, field));
        if (fault?.status !== 'BLOCKED') return [];
        reported.add(`${mode.path}`);
        const caller = proxiesInView(snapshot, rule).find((it) => isUsedBy(snapshot, it, service, number, use));
        if (!caller) return [];
        const from = `${caller.type === 'GATEWAY' ? 'gateway' : 'sidecar'} in ${caller.namespace}`;
        return report('istio/tls-mode-mismatch', mode, {
          subject: hostOfService(service),
          message: `Under ${describeObject(rule)}, a request from a ${from} to port ${number} of ${describeObject(service)} fails. ${fault.message}`,
          related: [pod.template.field],
          fixes: leaveToIstio(snapshot, mode),
        });
      }),
    ),
  );
}

/** A pod whose subset has a mode of its own is taken to be called through that subset. */
function usesAt(rule: KubeObject, pod: MeshPod, port: number): Use[] {
  const spec = Field.of(rule, 'spec');
  const own = spec
    .at('subsets')
    .items()
    .filter((subset) => isSelected(selectorOfLabels(subset.at('labels').textMap()), pod))
    .filter((subset) => clientTlsOf(subset, undefined, port).mode);
  return (own.length > 0 ? own : [undefined]).map((subset) => ({
    subset,
    client: clientTlsOf(subset, spec.at('trafficPolicy'), port),
  }));
}

/** Labels matter only in the rule's own namespace, where it may have a selector. */
function proxiesInView(snapshot: Snapshot, rule: KubeObject): Viewpoint[] {
  const sidecars = [
    ...sidecarsIn(snapshot, namespaceOf(rule)),
    ...namespacesWithSidecars(snapshot)
      .filter((it) => it !== namespaceOf(rule))
      .map((namespace) => ({ namespace, labels: {} })),
  ];
  return [
    ...gatewayProxies(snapshot),
    ...sidecars.map(({ namespace, labels }): Viewpoint => ({ type: 'SIDECAR', namespace, labels })),
  ];
}

function isUsedBy(
  snapshot: Snapshot,
  proxy: Viewpoint,
  service: KubeObject,
  port: number,
  { subset, client }: Use,
): boolean {
  const rules = appliedRules(snapshot, proxy, hostOfService(service), namespaceOf(service));
  const applied = subset && subsetNamed(rules, subset.at('name').text() ?? '');
  const { mode } = clientTlsOf(applied, rules.trafficPolicy, port);
  return !rules.unknown && mode?.object === client.mode?.object && isExportedTo(snapshot, service, proxy.namespace);
}

function leaveToIstio(snapshot: Snapshot, mode: Field): Fix[] {
  const policy = Field.of(mode.object, ...mode.path.slice(0, -2));
  const isIstios = mode.text() === 'ISTIO_MUTUAL' || mode.text() === 'DISABLE';
  if (!isIstios || `${policy.path}` !== 'spec,trafficPolicy' || !meshConfigOf(snapshot).autoMtls) return [];
  // The webhook refuses an empty trafficPolicy.
  const removed = policy.entries().length > 1 ? policy.at('tls') : policy;
  return fixBySetting('Leave the mode to Istio', 'Removes `tls`, so that mutual TLS is used wherever a pod takes it.', [
    removed,
    undefined,
  ]);
}
