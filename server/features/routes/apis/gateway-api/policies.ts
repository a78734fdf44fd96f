import { perObject, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { readLabelSelector, selects } from '../../../../model/kube/selector.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { type GuardType, type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import type { Influence } from '../../table/types.ts';
import { admissionFrom, isGranted } from './attachment.ts';
import { type GatewayListener, inOrderOfAge } from './gateways.ts';

/** What a policy can be attached to. */
export interface PolicyTarget {
  readonly object: KubeObject;
  /** A listener's or a rule's name. */
  readonly section?: string | undefined;
}

export interface Applied {
  readonly policy: KubeObject;
  readonly target: PolicyTarget;
}

type GuardFields = Readonly<Record<string, GuardType>>;

export const SECURITY_POLICY = 'SecurityPolicy.gateway.envoyproxy.io';
export const CLIENT_TRAFFIC_POLICY = 'ClientTrafficPolicy.gateway.envoyproxy.io';

/** The fields under `spec` that make a policy a guard. Without any of them, it is tuning. */
const GUARDS: Readonly<Record<string, GuardFields>> = {
  [SECURITY_POLICY]: { ...logins('basicAuth', 'apiKeyAuth', 'jwt', 'oidc', 'extAuth'), authorization: 'AUTHORIZATION' },
  [CLIENT_TRAFFIC_POLICY]: { 'tls.clientValidation': 'CLIENT_CERTIFICATE' },
  'TrafficPolicy.gateway.kgateway.dev': {
    ...logins('basicAuth', 'apiKeyAuth', 'jwtAuth', 'oauth2', 'extAuth'),
    rbac: 'AUTHORIZATION',
    acl: 'SOURCE_RANGE',
  },
  'AuthorizationPolicy.policy.linkerd.io': { requiredAuthenticationRefs: 'AUTHORIZATION' },
  'GCPBackendPolicy.networking.gke.io': { 'default.iap': 'AUTHENTICATION', 'default.securityPolicy': 'AUTHORIZATION' },
  'AuthPolicy.kuadrant.io': logins('rules', 'defaults', 'overrides'),
};

export const GUARD_POLICY_KINDS = Object.keys(GUARDS);

/** Whatever their group: limits, connections, certificates, health checks and telemetry. */
const TUNING =
  /^(X?BackendTraffic|BackendTLS|BackendLB|BackendConfig|HealthCheck|GCPGateway|(Token)?RateLimit|DNS|TLS|Observability|(Client|Upstream|Proxy)Settings|(HTTP)?Listener)Policy$/;

/** A section of an object, if it has a name, and then the whole. */
export function targetsIn(object: KubeObject, section: string | undefined): PolicyTarget[] {
  return [...(section ? [{ object, section }] : []), { object }];
}

/** The most specific first. */
export function targetsAt({ origin: { object }, name, gateway }: GatewayListener): PolicyTarget[] {
  return [...targetsIn(object, name), ...(object === gateway ? [] : [{ object: gateway }])];
}

/** The policies in force for a request that passes these targets, given the most specific first. */
export function policiesOn(snapshot: Snapshot, targets: readonly PolicyTarget[]): Applied[] {
  const attached = targets.flatMap((target) => attachedTo(snapshot, target).map((policy) => ({ policy, target })));
  return withoutOverridden(uniqueBy(attached, ({ policy }) => policy));
}

/** Of any kind, the oldest first. */
export function attachedTo(snapshot: Snapshot, target: PolicyTarget): KubeObject[] {
  return policiesFor(snapshot, namespaceOf(target.object)).filter((policy) =>
    referencesOf(policy).some((reference) => names(snapshot, reference, target)),
  );
}

export function describeTarget({ object, section }: PolicyTarget): string {
  const part = object.kind.endsWith('Route') ? 'rule' : 'listener';
  return `${section ? `the ${part} ${section} of ` : ''}${describeObject(object)}`;
}

export function influenceOf({ policy, target }: Applied): Influence {
  return {
    origin: Field.of(policy, 'spec'),
    reason: `${describeObject(policy)} applies, by ${describeTarget(target)}.`,
  };
}

/** By the convention of the Gateway API, which every implementation follows. */
export function isAttachedPolicy(object: KubeObject): boolean {
  return object.kind.endsWith('Policy') && referencesOf(object).length > 0;
}

/** Istio's are judged with the request itself, as part of its delivery. */
const allPolicies = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  inOrderOfAge(
    snapshot
      .kinds()
      .filter((kind) => kind.includes('Policy.') && kind !== Kind.AuthorizationPolicy)
      .flatMap((kind) => snapshot.list(kind))
      .filter(isAttachedPolicy),
  ),
);

/** Those of the namespace, and those that select beyond their own. */
const policiesFor = deriveSummary((snapshot, namespace: string): readonly KubeObject[] =>
  allPolicies(snapshot).filter(
    (policy) => namespaceOf(policy) === namespace || referencesOf(policy).some((it) => it.at('namespaces').exists),
  ),
);

export const referencesOf = perObject((policy: KubeObject): readonly Field[] => {
  const spec = Field.of(policy, 'spec');
  return [...spec.at('targetRefs').items(), spec.at('targetRef'), ...spec.at('targetSelectors').items()].filter(
    ({ exists }) => exists,
  );
});

/** Whether one of a policy's references names or selects the target. */
export function names(snapshot: Snapshot, reference: Field, { object, section }: PolicyTarget): boolean {
  if (reference.at('kind').text() !== object.kind || reference.at('sectionName').text() !== section) return false;
  const [namespace, { name, labels }] = [namespaceOf(object), object.metadata];
  const isLocal = namespaceOf(reference.object) === namespace;
  if (reference.at('name').exists) return isLocal && reference.at('name').text() === name;
  const read = readLabelSelector(
    reference.holding({
      matchLabels: reference.at('matchLabels').value,
      matchExpressions: reference.at('matchExpressions').value,
    }),
  );
  if (!('selector' in read && selects(read.selector, labels))) return false;
  if (!reference.at('namespaces').exists) return isLocal;
  return (
    admissionFrom(snapshot, reference.at('namespaces'), namespace, 'targets').state !== 'refused' &&
    (isLocal || isGranted(snapshot, reference.object, { namespace, name }, kindIdOf(object)))
  );
}

/** Of SecurityPolicies only the most specific counts, unless it merges: a route's `cors` removes a Gateway's login. */
function withoutOverridden(all: readonly Applied[]): Applied[] {
  const isSecurity = ({ policy }: Applied): boolean => kindIdOf(policy) === SECURITY_POLICY;
  const last = all.findIndex((it) => isSecurity(it) && !Field.of(it.policy, 'spec', 'mergeType').exists);
  return all.filter((it, index) => last < 0 || index <= last || !isSecurity(it));
}

export function ofPolicy(policy: KubeObject): Interceptor[] {
  const [name, spec] = [describeObject(policy), Field.of(policy, 'spec')];
  const guards = GUARDS[kindIdOf(policy)];
  const isTuning =
    TUNING.test(policy.kind) && !spec.at('responseOverride').exists && !spec.at('faultInjection', 'abort').exists;
  if (!guards) return isTuning ? [] : [interceptor(name, spec, OPAQUE, spec.value)];
  return Object.entries(guards).flatMap(([path, guard]) => {
    const field = spec.at(...path.split('.'));
    return field.exists ? interceptor(name, field, { guard }, field.value) : [];
  });
}

function logins(...fields: string[]): GuardFields {
  return Object.fromEntries(fields.map((field) => [field, 'AUTHENTICATION']));
}
