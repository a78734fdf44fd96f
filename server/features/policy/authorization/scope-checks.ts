// Whether a policy binds what it is meant to, and fits the other policies there.
import { Field, formatPath } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { didYouMean, listed, sortedUnique } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { formatLabels, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { isAbsent, mayBePlacedElsewhere, whyPodsMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { findingOfRefusal } from '../../istio/admission/admission.ts';
import { isSelected, lacksSidecar } from '../../istio/evidence.ts';
import { selectorOfPolicy, targetsOf } from '../../mesh/authorization/binding.ts';
import { isOfToken, type Policy, policyOf, type Test, testsOf, tokenRulesOf } from '../../mesh/authorization/policy.ts';
import { providerNamed } from '../../mesh/authorization/providers.ts';
import { refusalsOfPolicy } from '../../mesh/authorization/validation.ts';
import { seesAllPods } from '../../workloads/services.ts';
import { report } from './catalogue.ts';
import { allSites, describeSites, isInRoot, proxiesOf, type Site, sitesIn, sitesOf } from './sites.ts';

const WAYPOINT_LABEL = 'istio.io/use-waypoint';

export function checkValidity(_: Snapshot, policy: KubeObject): Finding[] {
  return refusalsOfPolicy(policy).map((it) => report('policy/invalid', it.field, findingOfRefusal(it)));
}

export function checkSelector(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const [labels, namespace] = [selectorOfPolicy(policy), namespaceOf(policy)];
  const field = Field.of(policy, 'spec', 'selector');
  const wanted = formatLabels(labels);
  if (!wanted || hasPlaceholder(wanted) || mayBePlacedElsewhere(snapshot, namespace)) return [];
  const isRoot = isInRoot(snapshot, policy);
  if (isRoot && kindIdOf(policy) === Kind.PeerAuthentication) {
    const message = `${describeObject(policy)} has a selector in the root namespace, so Istio ignores it. Move it to its workload's namespace.`;
    return [report('policy/selects-nothing', field, { message })];
  }
  const selector = selectorOfLabels(labels);
  const fits = ({ pod, enforcer }: Site): boolean =>
    selects(selector, enforcer.labels) || (!!pod && isSelected(selector, pod));
  const own = sitesIn(snapshot, namespace);
  if (own.some(fits)) return [];
  // Knative makes its pods when they are called for.
  const mayComeLater = snapshot.list(Kind.KnativeService, isRoot ? undefined : namespace).length > 0;
  if (mayComeLater || !seesAllPods(snapshot, namespace) || whyPodsMayExist(snapshot, namespace, Object.values(labels)))
    return [];
  const elsewhere = allSites(snapshot).filter(fits);
  if (elsewhere.length > 0 ? isRoot : own.length === 0) return [];
  const [key = '', value = ''] = Object.entries(labels)[0] ?? [];
  const hint =
    elsewhere.length > 0
      ? ` ${describeSites(elsewhere)} would fit, but a policy looks only in its own namespace.`
      : didYouMean(
          value,
          own.flatMap(({ enforcer }) => enforcer.labels[key] ?? []),
        );
  const message = `${describeObject(policy)} selects \`${wanted}\`, which no workload in ${isRoot ? 'view' : namespace} has, so it does nothing.${hint}`;
  return [report('policy/selects-nothing', field, { message })];
}

export function checkTargets(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const namespace = namespaceOf(policy);
  const seesGateways = [Kind.Gateway, Kind.IstioGateway].some((kind) => snapshot.namespacesWith(kind).length > 0);
  return targetsOf(policy).flatMap((target) => {
    const [kind, name = ''] = [target.at('kind').text(), target.at('name').text()];
    if (kind === 'Gateway' && seesGateways && isAbsent(snapshot, Kind.Gateway, namespace, name)) {
      const hint = snapshot.get(Kind.IstioGateway, namespace, name)
        ? " The Gateway of that name is of Istio's own kind, whose pods need a selector."
        : didYouMean(
            name,
            snapshot.list(Kind.Gateway, namespace).map(({ metadata }) => metadata.name),
          );
      const message = `${describeObject(policy)} targets ${name}, which is no Gateway API Gateway in ${namespace}, so it does nothing there.${hint}`;
      return report('policy/target-not-found', target, { subject: name, message });
    }
    const service = kind === 'Service' ? snapshot.get(Kind.Service, namespace, name) : undefined;
    const home = snapshot.get(Kind.Namespace, undefined, namespace);
    const waypoint = service?.metadata.labels?.[WAYPOINT_LABEL] ?? home?.metadata.labels?.[WAYPOINT_LABEL] ?? 'none';
    if (!service || !home || waypoint !== 'none') return [];
    const message = `${describeObject(policy)} targets ${describeObject(service)}, which has no waypoint. No sidecar enforces such a policy: select the pods instead.`;
    return report('policy/not-enforced', target, { subject: name, message });
  });
}

export function checkEnforced(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const sites = isInRoot(snapshot, policy) ? [] : sitesOf(snapshot, policy);
  const isBare = ({ pod, proxy }: Site): boolean => proxy === 'NONE' && !!pod && lacksSidecar(snapshot, pod);
  const mayComeLater = snapshot.list(Kind.KnativeService, namespaceOf(policy)).length > 0;
  if (sites.length === 0 || !sites.every(isBare) || mayComeLater) return [];
  const message = `Nothing enforces ${describeObject(policy)}: there is no sidecar in ${describeSites(sites)}.`;
  return [report('policy/not-enforced', Field.of(policy, 'spec'), { message })];
}

export function checkProvider(snapshot: Snapshot, object: KubeObject): Finding[] {
  const { provider } = policyOf(object);
  if (!provider) return [];
  const field = Field.of(object, 'spec', 'provider', 'name');
  const { fault } = providerNamed(snapshot, provider);
  const refuses = `${describeObject(object)} refuses every request that it matches`;
  const rivalsAt = ({ enforcer }: Site): Policy[] =>
    enforcer.policies.filter((it) => it.provider && it.provider !== provider);
  const contested = proxiesOf(snapshot, object).filter((site) => rivalsAt(site).length > 0);
  const rivals = [...new Set(contested.flatMap(rivalsAt).map((it) => it.object))];
  const conflict = {
    message: `${refuses} at ${describeSites(contested)}, where ${listed(rivals.map(describeObject))} ${rivals.length > 1 ? 'name' : 'names'} another provider.`,
    related: rivals.map((it) => Field.of(it, ...field.path)),
  };
  return [
    ...(fault
      ? [report('policy/unknown-provider', field, { subject: provider, message: `${refuses}, as ${fault}.` })]
      : []),
    ...(rivals.length > 0 ? [report('policy/provider-conflict', field, conflict)] : []),
  ];
}

export function tokenTestsOf({ rules }: Policy): Test[] {
  return rules.flatMap(testsOf).filter(isOfToken);
}

export function checkTokenChecked(snapshot: Snapshot, object: KubeObject): Finding[] {
  const [test] = tokenTestsOf(policyOf(object));
  const proxies = test ? proxiesOf(snapshot, object) : [];
  const mayCheck = ({ enforcer }: Site): boolean => enforcer.tokenRules.length > 0 || !!enforcer.unread;
  const mayBeElsewhere =
    !isAbsent(snapshot, Kind.RequestAuthentication, namespaceOf(object), object.metadata.name) &&
    !snapshot.get(Kind.RequestAuthentication, namespaceOf(object), object.metadata.name);
  if (!test || proxies.length === 0 || proxies.some(mayCheck) || mayBeElsewhere) return [];
  const message = `${describeObject(object)} goes by a token in \`${formatPath(test.field.path)}\`, but no RequestAuthentication binds ${describeSites(proxies)}, so no request has claims there.`;
  return [report('policy/token-not-checked', test.field, { message })];
}

export function checkTokenRequired(snapshot: Snapshot, object: KubeObject): Finding[] {
  const proxies = tokenRulesOf(object).length > 0 ? proxiesOf(snapshot, object) : [];
  const asksForOne = ({ enforcer }: Site): boolean => enforcer.policies.some((it) => tokenTestsOf(it).length > 0);
  if (proxies.length === 0 || proxies.some(asksForOne)) return [];
  const message = `${describeObject(object)} checks tokens at ${describeSites(proxies)}, but no AuthorizationPolicy there asks for one, so a request with none gets through.`;
  return [report('policy/token-not-required', Field.of(object, 'spec', 'jwtRules'), { message })];
}

export function checkMoot(snapshot: Snapshot, object: KubeObject): Finding[] {
  const policy = policyOf(object);
  const allowsAll = ({ action, rules }: Policy): boolean =>
    action === 'ALLOW' && rules.some((it) => testsOf(it).length === 0);
  if (policy.action !== 'ALLOW' || policy.rules.length === 0 || allowsAll(policy)) return [];
  const proxies = proxiesOf(snapshot, object);
  const openers = proxies.flatMap(({ enforcer }) => enforcer.policies.find(allowsAll)?.object ?? []);
  if (proxies.length === 0 || openers.length < proxies.length) return [];
  return [
    report('policy/allow-is-moot', Field.of(object, 'spec', 'rules'), {
      message: `${describeObject(object)} keeps nothing out, as every request to ${describeSites(proxies)} is allowed by ${listed(sortedUnique(openers.map(describeObject)))}.`,
      related: [...new Set(openers)].map((it) => Field.of(it, 'spec', 'rules')),
    }),
  ];
}
