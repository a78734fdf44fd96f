// Values and rules that Istio accepts, and that do not say what they seem to.
import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { capitalised, didYouMean } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isComplete } from '../../../model/snapshot/coverage.ts';
import { isAbsent, whyPodsMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { namespacesWithPods } from '../../istio/evidence.ts';
import { isUnrendered } from '../../mesh/admission-rules.ts';
import { partsOfIdentity } from '../../mesh/authorization/message.ts';
import { isTemplate, textPatternOf } from '../../mesh/authorization/patterns.ts';
import { type Attribute, policyOf, type Rule, testsOf } from '../../mesh/authorization/policy.ts';
import { inOwnDomain } from '../../mesh/authorization/rules.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { meshPodsIn } from '../../mesh/pods.ts';
import { nameOfRule } from '../../routes/trace/authorization-words.ts';
import { allGatewayPods } from '../../routes/trace/gateway-enforcers.ts';
import { seesAllPods } from '../../workloads/services.ts';
import { accountOf } from '../../workloads/templates.ts';
import { report } from './catalogue.ts';

interface Value {
  readonly attribute: Attribute;
  readonly value: string;
  readonly field: Field;
}

const PRINCIPAL = /^[^/]+\/ns\/[^/]+\/sa\/[^/]+$/;

function valuesIn(policy: KubeObject): Value[] {
  return policyOf(policy)
    .rules.flatMap(testsOf)
    .flatMap(({ attribute, values, field }) =>
      values.map((value, index) => ({ attribute, value, field: field.at(index) })),
    )
    .filter(({ value }) => !isUnrendered(value));
}

export function checkValues(_: Snapshot, policy: KubeObject): Finding[] {
  return valuesIn(policy).flatMap((it) => {
    const [why, cure] = whyNeverMatches(it) ?? [];
    if (!why) return [];
    return report('policy/never-matches', it.field, {
      subject: it.value,
      message: `\`${it.value}\`, in ${nameOfRule(it.field)}, matches no request: ${why}.`,
      fixes: cure ? fixBySetting(`Write ${cure}`, `Replaces ${it.value}.`, [it.field, cure]) : [],
    });
  });
}

function whyNeverMatches({ attribute, value }: Value): [why: string, cure?: string] | undefined {
  const { type, text } = textPatternOf(value);
  const hasPlainStar = text.includes('*');
  const plainStar = 'a star works only once, at the start or the end';
  if (attribute === 'principal') {
    if (value.startsWith('spiffe://'))
      return ['a principal is written without spiffe://', value.replace('spiffe://', '')];
    if (hasPlainStar) return [plainStar];
    if (type === 'exact' && !PRINCIPAL.test(value)) return ['a principal is DOMAIN/ns/NAMESPACE/sa/ACCOUNT'];
  }
  if (attribute === 'path') {
    if (hasPlainStar && !isTemplate(value)) return [`${plainStar}, and one segment is {*}`];
    if (value.includes('?')) return ['the path is compared without its query'];
    if (!/^[/*]/.test(value)) return ['a path starts with a slash', `/${value}`];
  }
  if (attribute === 'method' && /[a-z]/.test(value)) return ['methods are in capitals', value.toUpperCase()];
  return attribute === 'requestPrincipal' && !/[/*]/.test(value)
    ? ['a request principal is ISSUER/SUBJECT']
    : undefined;
}

export function checkCallers(snapshot: Snapshot, policy: KubeObject): Finding[] {
  const namespaces = namespacesWithPods(snapshot);
  if (namespaces.length === 0) return [];
  return valuesIn(policy).flatMap((it) => {
    const [namespace, account] = callerIn(snapshot, it);
    if (!namespace) return [];
    const rule = capitalised(nameOfRule(it.field));
    const isInView =
      snapshot.get(Kind.Namespace, undefined, namespace) ??
      snapshot.kinds().some((kind) => snapshot.list(kind, namespace).length > 0);
    if (!isInView && isComplete(snapshot.coverage(Kind.Namespace))) {
      const message = `${rule} names callers in ${namespace}, of which nothing is in view.${didYouMean(namespace, namespaces)}`;
      return report('policy/unknown-namespace', it.field, { subject: it.value, message });
    }
    if (!account || account === 'default' || !namespaces.includes(namespace)) return [];
    const accounts = accountsIn(snapshot, namespace);
    const mayExist =
      !isAbsent(snapshot, Kind.ServiceAccount, namespace, account) ||
      !seesAllPods(snapshot, namespace) ||
      whyPodsMayExist(snapshot, namespace, [account]);
    if (accounts.includes(account) || mayExist) return [];
    const message = `${rule} names the account ${account}, under which no workload in ${namespace} runs.${didYouMean(account, accounts)}`;
    return report('policy/unknown-account', it.field, { subject: it.value, message });
  });
}

/** Empty for a pattern, and for a caller of another mesh. */
function callerIn(snapshot: Snapshot, { attribute, value }: Value): readonly string[] {
  if (value.includes('*')) return [];
  if (attribute === 'namespace' || attribute === 'account') return value.split('/');
  if (attribute !== 'principal' || !PRINCIPAL.test(value)) return [];
  const mesh = meshConfigOf(snapshot);
  const { trustDomain, namespace, account } = partsOfIdentity(
    inOwnDomain(value, [mesh.trustDomain, ...mesh.trustDomainAliases]),
  );
  return trustDomain === mesh.trustDomain ? [namespace, account] : [];
}

function accountsIn(snapshot: Snapshot, namespace: string): string[] {
  const gateways = allGatewayPods(snapshot).flatMap(({ identity }) => (identity ? partsOfIdentity(identity) : []));
  return [
    ...meshPodsIn(snapshot, namespace).map(({ template }) => accountOf(template)),
    ...gateways.flatMap((it) => (it.namespace === namespace ? it.account : [])),
  ];
}

export function checkHostPorts(_: Snapshot, policy: KubeObject): Finding[] {
  const { action, rules } = policyOf(policy);
  return (action === 'DENY' || action === 'CUSTOM' ? rules : [])
    .flatMap(testsOf)
    .filter(({ attribute, negated }) => attribute === 'host' && !negated)
    .flatMap(({ field, values }) =>
      values.flatMap((host, index) => {
        if (/:|\*$/.test(host) || values.includes(`${host}:*`)) return [];
        const wider = [field, [...field.texts(), `${host}:*`]] as const;
        return report('policy/host-without-port', field.at(index), {
          subject: host,
          message: `${capitalised(nameOfRule(field))} matches ${host}, but not a request that sends it with a port, as ${host}:80.`,
          // A value has one star at most.
          fixes: host.startsWith('*')
            ? []
            : fixBySetting(`Add ${host}:*`, 'Matches the host with any port too.', wider),
        });
      }),
    );
}

export function checkSplitRules(_: Snapshot, policy: KubeObject): Finding[] {
  const { action, rules } = policyOf(policy);
  const hasOnly = (rule: Rule | undefined, key: string): rule is Rule =>
    rule?.field
      .entries()
      .filter(([, it]) => it.items().length > 0)
      .map(([name]) => name)
      .join() === key;
  return (action === 'ALLOW' ? rules : []).flatMap((rule, index) => {
    const next = rules[index + 1];
    if (!hasOnly(rule, 'from') || !hasOnly(next, 'to')) return [];
    return report('policy/split-rule', next.field, {
      subject: testsOf(next)
        .flatMap(({ values }) => values)
        .join(),
      message: `${capitalised(nameOfRule(rule.field))} lets its callers do anything, and rule ${index + 2} lets anyone do its operations.`,
      fixes: fixBySetting(
        'Join the two rules',
        'Lets only those callers do only those operations.',
        [rule.field.at('to'), next.field.at('to').value],
        [next.field, undefined],
      ),
    });
  });
}
