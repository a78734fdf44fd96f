import { Field } from '../../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { nearMatch } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import {
  covers,
  isWildcard,
  type ServiceName,
  serviceHost,
  serviceNamedBy,
  serviceReachedAs,
} from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { isUnrendered } from '../../mesh/admission-rules.ts';
import { destinationRulesFor, exportsOfRule, hostOfDestinationRule } from '../../mesh/destination-rules.ts';
import { boundGateways, MESH } from '../../routes/apis/istio/names.ts';
import { ROUTE_KINDS, rulesOf } from '../../routes/lookup/route-objects.ts';
import { serviceEntryFor, serviceObjectNamed } from '../../routes/table/services.ts';
import { hostOfTarget } from '../../routes/table/targets.ts';
import { whyUnread } from '../../routes/table/unread.ts';
import { report } from '../catalogue.ts';
import { sidecarsIn } from '../evidence.ts';

/** Every cluster has it, and no repository does. */
const API_SERVER = 'kubernetes.default.svc.cluster.local';

/** Every `tls` of a DestinationRule: its own, its subsets', and those for single ports. */
export function tlsSettingsOf(rule: KubeObject): Field[] {
  const spec = Field.of(rule, 'spec');
  return [spec, ...spec.at('subsets').items()]
    .map((it) => it.at('trafficPolicy'))
    .flatMap((policy) => [policy, ...policy.at('portLevelSettings').items()])
    .map((it) => it.at('tls'))
    .filter(({ exists }) => exists);
}

export function checkRuleHost(snapshot: Snapshot, rule: KubeObject): Finding[] {
  const field = Field.of(rule, 'spec', 'host');
  const host = inUsualDomain(snapshot, hostOfDestinationRule(rule));
  const name = serviceReachedAs(host);
  if (!name || !field.text() || isWildcard(host) || isUnrendered(field.text()) || host === API_SERVER) return [];
  const [isFull, exists] = [serviceNamedBy(host) !== undefined, serviceObjectNamed(snapshot, name) !== undefined];
  if (isFull === exists || serviceEntryFor(snapshot, hostOfDestinationRule(rule))) return [];
  if (
    whyUnread(snapshot, Kind.ServiceEntry) ||
    (isFull && whyMayExist(snapshot, Kind.Service, name.namespace, name.name))
  )
    return [];
  const meant = exists ? name : likelyService(snapshot, name, !field.text()?.includes('.'));
  if (!meant && snapshot.list(Kind.Service, name.namespace).length === 0) return [];
  const spelling = meant && inClusterDomain(snapshot, serviceHost(meant));
  return [
    report('istio/destination-rule-host-not-found', field, {
      subject: host,
      message: `${describeObject(rule)} is for ${hostOfDestinationRule(rule)}, which is no Service and no ServiceEntry host, so it applies to no request.${spelling ? ` Did you mean "${spelling}"?` : ''}`,
      fixes: spelling ? fixBySetting(`Use ${spelling}`, 'Applies the rule to that Service.', [field, spelling]) : [],
    }),
  ];
}

/** Nothing of a rule is dropped for an older rule's, where Istio merges the two. */
export function checkRuleConflicts(snapshot: Snapshot, rule: KubeObject): Finding[] {
  const host = hostOfDestinationRule(rule);
  const groupOf = (it: KubeObject): string =>
    canonicalJson([
      namespaceOf(it),
      hostOfDestinationRule(it),
      exportsOfRule(it),
      Field.of(it, 'spec', 'workloadSelector').value,
    ]);
  const rivals = destinationRulesFor(snapshot, host);
  const older = rivals
    .slice(0, rivals.indexOf(rule))
    .filter((it) => groupOf(it) === groupOf(rule))
    .flatMap(partsOf);
  return partsOf(rule).flatMap(({ title, field }) => {
    const kept = older.find((it) => it.title === title)?.field;
    if (!kept || sameJson(kept.value, field.value)) return [];
    return report('istio/destination-rule-conflict', field, {
      subject: title,
      message: `Istio drops the ${title} of ${describeObject(rule)}: requests for ${host} get that of ${describeObject(kept.object)}, which comes first by age or name.`,
      related: [kept],
    });
  });
}

/** A gateway does use the credential, so a rule that serves one is left alone. */
export function checkClientCredentials(snapshot: Snapshot, rule: KubeObject): Finding[] {
  const credentials = tlsSettingsOf(rule)
    .filter((tls) => ['SIMPLE', 'MUTUAL'].includes(tls.at('mode').text() ?? ''))
    .map((tls) => tls.at('credentialName'))
    .filter((field) => field.text() && !field.text()?.startsWith('configmap://'));
  if (credentials.length === 0 || Field.of(rule, 'spec', 'workloadSelector').exists) return [];
  const host = hostOfDestinationRule(rule);
  const [caller] = sidecarsIn(snapshot, namespaceOf(rule));
  if (!caller || mayBeCalledByGateway(snapshot, host)) return [];
  return credentials.map((field) =>
    report('istio/credential-ignored', field, {
      subject: `${field.value}`,
      message: `${describeObject(rule)} has no workloadSelector, so sidecars ignore its credential ${field.value}, and send their requests for ${host} in plain text. Select the pods that call it.`,
    }),
  );
}

function partsOf(rule: KubeObject): { title: string; field: Field }[] {
  const spec = Field.of(rule, 'spec');
  const subsets = spec
    .at('subsets')
    .items()
    .map((field) => ({ title: `subset ${field.at('name').value}`, field }));
  return [{ title: 'trafficPolicy', field: spec.at('trafficPolicy') }, ...subsets].filter(({ field }) => field.exists);
}

function likelyService(snapshot: Snapshot, { namespace, name }: ServiceName, isBare: boolean): ServiceName | undefined {
  const elsewhere = isBare ? snapshot.list(Kind.Service).find(({ metadata }) => metadata.name === name) : undefined;
  if (elsewhere) return { namespace: namespaceOf(elsewhere), name };
  const near = nearMatch(
    name,
    snapshot.list(Kind.Service, namespace).map(({ metadata }) => metadata.name),
  );
  return near ? { namespace, name: near } : undefined;
}

function mayBeCalledByGateway(snapshot: Snapshot, host: string): boolean {
  const isForMeshOnly = (route: KubeObject): boolean =>
    kindIdOf(route) === Kind.VirtualService &&
    Field.of(route, 'spec', 'hosts').exists &&
    boundGateways(route).every((name) => name === MESH);
  return (
    whyUnread(snapshot, Kind.VirtualService) !== undefined ||
    ROUTE_KINDS.flatMap((kind) => snapshot.list(kind))
      .filter((route) => !isForMeshOnly(route))
      .flatMap(rulesOf)
      .some(({ backendRefs }) => backendRefs.some(({ target }) => covers(host, hostOfTarget(target))))
  );
}
