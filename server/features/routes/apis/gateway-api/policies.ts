import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { readLabelSelector, selects } from '../../../../model/kube/selector.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { oldestFirst } from '../../../mesh/visibility.ts';
import { type GuardType, type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';

/** What a policy can be attached to. */
export interface PolicyTarget {
  readonly object: KubeObject;
  /** A listener's or a rule's name. */
  readonly section?: string | undefined;
}

type GuardFields = Readonly<Record<string, GuardType>>;

const SECURITY_POLICY = 'SecurityPolicy.gateway.envoyproxy.io';

/** The fields under `spec` that make a policy a guard. Without any of them, it is tuning. */
const GUARDS: Readonly<Record<string, GuardFields>> = {
  [SECURITY_POLICY]: { ...logins('basicAuth', 'apiKeyAuth', 'jwt', 'oidc', 'extAuth'), authorization: 'AUTHORIZATION' },
  'ClientTrafficPolicy.gateway.envoyproxy.io': { 'tls.clientValidation': 'CLIENT_CERTIFICATE' },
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

/** The policies in force for a request that passes these targets, given the most specific first. */
export function policiesOn(snapshot: Snapshot, targets: readonly PolicyTarget[]): Interceptor[] {
  const attached = targets.flatMap(({ object, section }) => {
    const candidates = policiesIn(snapshot, namespaceOf(object));
    return [section, undefined].flatMap((name) => candidates.filter((it) => isAttached(it, object, name)));
  });
  return withoutOverridden([...new Set(attached)]).flatMap(ofPolicy);
}

/** By the convention of the Gateway API, which every implementation follows. */
export function isAttachedPolicy(object: KubeObject): boolean {
  return object.kind.endsWith('Policy') && referencesOf(object).length > 0;
}

/** Istio's are judged with the request itself, as part of its delivery. */
const policiesIn = deriveSummary((snapshot, namespace: string): readonly KubeObject[] =>
  oldestFirst(
    snapshot
      .kinds()
      .filter((kind) => kind.includes('Policy.') && kind !== Kind.AuthorizationPolicy)
      .flatMap((kind) => snapshot.list(kind, namespace))
      .filter(isAttachedPolicy),
  ),
);

function referencesOf(policy: KubeObject): Field[] {
  const spec = Field.of(policy, 'spec');
  return [...spec.at('targetRefs').items(), spec.at('targetRef'), ...spec.at('targetSelectors').items()].filter(
    ({ exists }) => exists,
  );
}

function isAttached(policy: KubeObject, { kind, metadata }: KubeObject, section: string | undefined): boolean {
  return referencesOf(policy).some((reference) => {
    if (reference.at('kind').text() !== kind || reference.at('sectionName').text() !== section) return false;
    if (reference.at('name').exists) return reference.at('name').text() === metadata.name;
    const read = readLabelSelector(reference);
    return 'selector' in read && selects(read.selector, metadata.labels);
  });
}

/** Of SecurityPolicies only the most specific counts, unless it merges: a route's `cors` removes a Gateway's login. */
function withoutOverridden(policies: readonly KubeObject[]): KubeObject[] {
  const isSecurity = (policy: KubeObject): boolean => kindIdOf(policy) === SECURITY_POLICY;
  const last = policies.findIndex((it) => isSecurity(it) && !Field.of(it, 'spec', 'mergeType').exists);
  return policies.filter((policy, index) => last < 0 || index <= last || !isSecurity(policy));
}

function ofPolicy(policy: KubeObject): Interceptor[] {
  const [name, spec] = [describeObject(policy), Field.of(policy, 'spec')];
  const guards = GUARDS[kindIdOf(policy)];
  if (!guards) return TUNING.test(policy.kind) ? [] : [interceptor(name, spec, OPAQUE, spec.value)];
  return Object.entries(guards).flatMap(([path, guard]) => {
    const field = spec.at(...path.split('.'));
    return field.exists ? interceptor(name, field, { guard }, field.value) : [];
  });
}

function logins(...fields: string[]): GuardFields {
  return Object.fromEntries(fields.map((field) => [field, 'AUTHENTICATION']));
}
