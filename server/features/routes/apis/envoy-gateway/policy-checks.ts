// Findings on SecurityPolicies and ClientTrafficPolicies.
import { uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { capitalised, didYouMean, listed } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { serviceHost } from '../../../../model/kube/hosts.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { report as reportOnRoutes } from '../../catalogue.ts';
import { passes, pathTestOf } from '../../table/conditions.ts';
import { GUARD_WORDS, type Interceptor } from '../../table/interceptor.ts';
import { nameOf } from '../../wording.ts';
import { invalidRegex } from '../gateway-api/checks.ts';
import { readHttpRoute } from '../gateway-api/http-route.ts';
import { describeTarget, type PolicyTarget, referencesOf } from '../gateway-api/policies.ts';
import { report } from './catalogue.ts';
import {
  clientCertificateGuardsOf,
  clientPoliciesAt,
  clientPolicyFaults,
  clientPolicyOn,
  sharesPlainPort,
} from './client-traffic.ts';
import { SECURITY_POLICY } from './kinds.ts';
import { type Fault, nameIn } from './references.ts';
import { isIgnoredOn, securityOf, securityPoliciesFor, securityPolicyOn } from './security.ts';
import { isListening, listenersUnder, sectionsOf, targetKindOf, targetsOf, type Way, waysThrough } from './targets.ts';

const CALLBACK = '/oauth2/callback';

export function checkSecurityPolicy(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const { faults, tolerated, guards } = securityOf(snapshot, [policy]);
  const rules = Field.of(policy, 'spec', 'authorization', 'rules').items();
  const paths = rules.map((rule) => rule.at('operation', 'path'));
  const isDeliberate = guards.length > 0 || tolerated.length > 0 || Field.of(policy, 'spec', 'authorization').exists;
  return [
    ...faults.flatMap((fault) => unbuilt(fault, 'every rule that it applies to answers 500')),
    ...tolerated.flatMap((fault) => unbuilt(fault, 'with `failOpen` its requests get through with no login')),
    ...paths
      .filter((path) => path.at('type').text() === 'RegularExpression')
      .flatMap((path) => invalidRegex(path.at('value'), 'what the policy lets through is not known')),
    ...(isDeliberate || faults.length > 0 ? [] : checkDisplacedLogins(snapshot, policy)),
    ...checkCallback(snapshot, policy),
  ];
}

export function checkClientPolicy(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const isDeliberate = Field.of(policy, 'spec', 'tls', 'clientValidation').exists;
  const lost = (isDeliberate ? [] : allTargetsOf(snapshot, policy))
    .flatMap((target) => listenersUnder(snapshot, target))
    .filter(({ protocol }) => protocol === 'HTTPS')
    .flatMap((listener) => {
      const [first, ...displaced] = clientPoliciesAt(snapshot, listener);
      return first?.policy === policy ? displaced.flatMap((it) => clientCertificateGuardsOf(it.policy)) : [];
    });
  return [
    ...clientPolicyFaults(snapshot, policy).flatMap((it) => unbuilt(it, 'the rules of its HTTPS listeners answer 500')),
    ...overridden(policy, lost, false),
  ];
}

/** Each of a policy's references finds a target, and the policy holds it. */
export function checkTargets(snapshot: Snapshot, policy: KubeObject): Finding[] {
  return referencesOf(policy).flatMap((reference) => {
    const finding = (subject: string, why: string): Finding =>
      report('envoy-gateway/policy-not-applied', reference, {
        subject,
        message: `${nameOf(policy)} does not apply to ${subject}: ${why}`,
      });
    const [kind, namespace, name] = [targetKindOf(reference), namespaceOf(policy), reference.at('name').text()];
    if (kind && name !== undefined && isAbsent(snapshot, kind, namespace, name)) {
      const others = snapshot.list(kind);
      const elsewhere = others.find(({ metadata }) => metadata.name === name);
      const hint = elsewhere
        ? ` There is one in ${namespaceOf(elsewhere)}, and the policy must be there too.`
        : didYouMean(
            name,
            others.flatMap((it) => (namespaceOf(it) === namespace ? it.metadata.name : [])),
          );
      return finding(`${reference.at('kind').text()} ${namespace}/${name}`, `it does not exist.${hint}`);
    }
    return targetsOf(snapshot, reference).flatMap((target) => {
      const why = whyNotApplied(snapshot, policy, target, name !== undefined);
      return why ? finding(describeTarget(target), why) : [];
    });
  });
}

function whyNotApplied(
  snapshot: Snapshot,
  policy: KubeObject,
  target: PolicyTarget,
  isNamed: boolean,
): string | undefined {
  const { object, section } = target;
  const sections = sectionsOf(object).flatMap((it) => it ?? []);
  if (section && !sections.includes(section))
    return isNamed && ![section, ...sections].some(hasPlaceholder)
      ? `there is none of that name.${didYouMean(section, sections)}`
      : undefined;
  const isSecurity = kindIdOf(policy) === SECURITY_POLICY;
  if (isSecurity && isIgnoredOn(policy, target)) return 'on a route, `oidc.passThroughAuthHeader` needs `jwt` too.';
  if (!isSecurity && !isListening(object)) return 'it can only be attached to a Gateway or a listener.';
  if (!isSecurity && section && listenersUnder(snapshot, target).some((it) => sharesPlainPort(snapshot, it)))
    return 'that listener shares its port with another plain one. Attach the policy to the Gateway.';
  const holder = (isSecurity ? securityPolicyOn : clientPolicyOn)(snapshot, target);
  return holder && holder !== policy ? `${describeObject(holder)} comes first, by age or else by name.` : undefined;
}

function unbuilt({ field, reason, isMissingService }: Fault, effect: string): Finding[] {
  const message = `${nameOf(field.object)} cannot be built, so ${effect}. ${reason}`;
  const backend = {
    subject: serviceHost(nameIn(field)),
    message: `${nameOf(field.object)} has a backend that cannot be used. ${reason}`,
  };
  return [
    report('envoy-gateway/invalid-policy', field, { subject: reason, message }),
    ...(isMissingService ? [reportOnRoutes('route/backend-not-found', field.at('name'), backend)] : []),
  ];
}

function allTargetsOf(snapshot: Snapshot, policy: KubeObject): PolicyTarget[] {
  return referencesOf(policy).flatMap((reference) => targetsOf(snapshot, reference));
}

/** The rules for which a SecurityPolicy is in force, with what else is and is not. */
function waysUnder(snapshot: Snapshot, policy: KubeObject): (Way & ReturnType<typeof securityPoliciesFor>)[] {
  return allTargetsOf(snapshot, policy)
    .flatMap((target) => waysThrough(snapshot, target))
    .map((way) => ({ ...way, ...securityPoliciesFor(snapshot, way.route, way.ruleName, way.listener) }))
    .filter(({ inForce }) => inForce.some((it) => it.policy === policy));
}

function checkDisplacedLogins(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const guardsOf = (some: readonly { policy: KubeObject }[]): Interceptor[] =>
    some.flatMap((it) => securityOf(snapshot, [it.policy]).guards);
  const ways = waysUnder(snapshot, policy).filter(
    ({ inForce }) => inForce[0]?.policy === policy && guardsOf(inForce).length === 0,
  );
  // Without this policy, only the next in line would apply.
  const next = ways.flatMap(({ displaced }) => displaced.slice(0, 1));
  const canMerge =
    ways.every(({ inForce }) => inForce.every(({ target }) => !isListening(target.object))) &&
    next.every(({ target }) => isListening(target.object));
  return overridden(policy, guardsOf(uniqueBy(next, (it) => it.policy)), canMerge);
}

function overridden(policy: KubeObject, lost: readonly Interceptor[], canMerge: boolean): Finding[] {
  return uniqueBy(lost, ({ origin }) => origin.object).map(({ origin }) => {
    const needs = lost.flatMap((it) => (it.guard && it.origin.object === origin.object ? GUARD_WORDS[it.guard] : []));
    const merge = [Field.of(policy, 'spec', 'mergeType'), 'StrategicMerge'] as const;
    return report('envoy-gateway/guard-overridden', Field.of(policy, 'spec'), {
      subject: keyOf(origin.object),
      message: `${capitalised(nameOf(policy))} takes the place of ${describeObject(origin.object)}, so its requests no longer need ${listed([...new Set(needs)])}.`,
      related: [origin],
      fixes: canMerge ? fixBySetting('Merge with the broader policy', 'Keeps that policy’s guards.', merge) : [],
    });
  });
}

function checkCallback(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const oidc = Field.of(policy, 'spec', 'oidc');
  const url = oidc.at('redirectURL').text();
  const path = url === undefined ? CALLBACK : /:\/\/[^/]*(\/[^?#]*)/.exec(url)?.[1];
  const ways = oidc.exists ? waysUnder(snapshot, policy).filter(({ route }) => route.kind === 'HTTPRoute') : [];
  if (!path || hasPlaceholder(path) || ways.length === 0) return [];
  const isTaken = ways.some(({ route, ruleName }) =>
    readHttpRoute(route)
      .flatMap(({ rule, matches }) => (rule.name === ruleName ? matches.map(pathTestOf) : []))
      .some((test) => !test || passes(test, path)),
  );
  const message = `${nameOf(policy)} has its provider send browsers back to \`${path}\`, which none of its rules matches. Add that path to one.`;
  return isTaken ? [] : [report('envoy-gateway/callback-not-routed', oidc, { subject: path, message })];
}
