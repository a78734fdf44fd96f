import { Field, type Origin } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { explainCoverage } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { meshConfigOf } from '../config.ts';
import { isKeptFromSidecar, type MeshPod } from '../pods.ts';
import { sidecarResourceFor } from '../visibility.ts';
import {
  AUTHORIZATION_KINDS,
  type Binding,
  bindingsOf,
  binds,
  type Placing,
  placingOfPod,
  targetsOf,
} from './binding.ts';
import type { Doubt } from './facts.ts';
import { type Policy, policyOf, type TokenRule, tokenRulesOf } from './policy.ts';
import { type Provider, providerNamed } from './providers.ts';

export interface BoundPolicy extends Policy, Binding {
  /** For CUSTOM. */
  readonly asks?: Provider | undefined;
}

/** A gateway or a sidecar, with all that it enforces. */
export interface Enforcer extends Placing {
  readonly type: 'GATEWAY' | 'SIDECAR';
  /** `the sidecar of Deployment shop/web`. */
  readonly name: string;
  /** Only those that decide. */
  readonly policies: readonly BoundPolicy[];
  readonly tokenRules: readonly TokenRule[];
  /** Set where some of the token rules may not bind it. */
  readonly tokenDoubt: Doubt | undefined;
  readonly trustDomains: readonly string[];
  /** Set where the request may not pass this proxy at all. */
  readonly doubt?: Doubt | undefined;
  /** Set where there may be more policies than these. */
  readonly unread: Doubt | undefined;
  /** What else may refuse a request here, and is not modelled. */
  readonly opaque: readonly { readonly origin: Origin; readonly what: string }[];
}

export function enforcerAt(snapshot: Snapshot, type: Enforcer['type'], name: string, placing: Placing): Enforcer {
  const policies = bindingsOf(snapshot, Kind.AuthorizationPolicy, placing)
    .map((binding) => ({ ...policyOf(binding.object), ...binding }))
    .filter(({ decides }) => decides);
  const checks = bindingsOf(snapshot, Kind.RequestAuthentication, placing);
  const { trustDomain, trustDomainAliases, rootNamespace } = meshConfigOf(snapshot);
  const namespaces = [...new Set([placing.namespace ?? rootNamespace, rootNamespace])];
  return {
    ...placing,
    type,
    name,
    policies: withProviders(snapshot, policies),
    tokenRules: checks.flatMap(({ object }) => tokenRulesOf(object)),
    tokenDoubt: checks.find(({ doubt }) => doubt)?.doubt,
    trustDomains: [trustDomain, ...trustDomainAliases],
    unread: unreadIn(snapshot, namespaces),
    opaque: guardingExtensions(snapshot, type, placing, namespaces),
  };
}

/** Undefined where nothing enforces policies on the way into the pod. */
export function sidecarOf(
  snapshot: Snapshot,
  pod: MeshPod,
  port: number | undefined,
  of: string,
): Enforcer | undefined {
  if (pod.proxy === 'NONE' || pod.proxy === 'GATEWAY') return undefined;
  const enforcer = enforcerAt(snapshot, 'SIDECAR', `the sidecar of ${of}`, placingOfPod(pod));
  if (pod.proxy !== 'AMBIENT') return { ...enforcer, doubt: whyNotCaptured(snapshot, pod, port, of) };
  const ofWaypoints = AUTHORIZATION_KINDS.flatMap((kind) => snapshot.list(kind, pod.namespace)).filter(
    (it) => targetsOf(it).length > 0,
  );
  const opaque = [...enforcer.policies.map(({ object }) => object), ...ofWaypoints].map((object) => ({
    origin: Field.of(object),
    what: `${describeObject(object)}, in ambient mode,`,
  }));
  return { ...enforcer, name: of, policies: [], tokenRules: [], opaque };
}

/** False for most namespaces of most clusters, whose pods then need not be looked at. */
export function mayEnforceIn(snapshot: Snapshot, namespace: string): boolean {
  const namespaces = [namespace, meshConfigOf(snapshot).rootNamespace];
  const kinds = [...AUTHORIZATION_KINDS, Kind.EnvoyFilter, Kind.WasmPlugin];
  return (
    kinds.some((kind) => namespaces.some((it) => snapshot.list(kind, it).length > 0)) ||
    !!unreadIn(snapshot, namespaces)
  );
}

export function enforcesNothing({ policies, tokenRules, unread, opaque }: Enforcer): boolean {
  return policies.length + tokenRules.length + opaque.length === 0 && !unread;
}

/** Istio takes one provider for each proxy. With more, it refuses what any of them would be asked about. */
function withProviders(snapshot: Snapshot, policies: readonly BoundPolicy[]): BoundPolicy[] {
  const names = sortedUnique(policies.flatMap(({ provider, doubt }) => (!doubt && provider) || []));
  const conflict = names.length > 1 && {
    fault: `the providers ${listed(names)} meet on this proxy, which takes only one`,
  };
  return policies.map((policy) =>
    policy.provider ? { ...policy, asks: { ...providerNamed(snapshot, policy.provider), ...conflict } } : policy,
  );
}

function unreadIn(snapshot: Snapshot, namespaces: readonly string[]): Doubt | undefined {
  return AUTHORIZATION_KINDS.flatMap((kind) =>
    namespaces.flatMap((namespace): Doubt[] => {
      const coverage = snapshot.coverage(kind, namespace);
      const isUnread = coverage === 'FORBIDDEN' || coverage === 'LOADING';
      return isUnread
        ? [{ status: 'UNKNOWN', about: `what is not read: ${explainCoverage(coverage, kind, namespace)}` }]
        : [];
    }),
  )[0];
}

function whyNotCaptured(snapshot: Snapshot, pod: MeshPod, port: number | undefined, of: string): Doubt | undefined {
  const unknown = (about: string): Doubt => ({ status: 'UNKNOWN', about });
  if (pod.proxy === 'UNKNOWN') return unknown(`whether ${of} has a sidecar, as its Namespace is not in view`);
  if (isKeptFromSidecar(pod, port)) return unknown(`the annotation of ${of} that keeps port ${port} from its sidecar`);
  const resource = sidecarResourceFor(snapshot, { ...pod, type: 'SIDECAR' });
  const hasIngress = resource && Field.of(resource, 'spec', 'ingress').items().length > 0;
  return hasIngress
    ? unknown(`the ingress listeners of ${describeObject(resource)}, which are not modelled`)
    : undefined;
}

const GUARDING_FILTER = /ext_?authz|ext_?proc|rbac|jwt_?authn|oauth2|basic_?auth|\blua\b|wasm/i;

function guardingExtensions(
  snapshot: Snapshot,
  type: Enforcer['type'],
  placing: Placing,
  namespaces: readonly string[],
): Enforcer['opaque'] {
  const inScope = (kind: string): KubeObject[] => namespaces.flatMap((namespace) => snapshot.list(kind, namespace));
  const patches = inScope(Kind.EnvoyFilter)
    .filter((it) =>
      selects(selectorOfLabels(Field.of(it, 'spec', 'workloadSelector', 'labels').textMap()), placing.labels),
    )
    .filter((it) => targetsOf(it).length === 0 || binds(snapshot, it, placing))
    .flatMap((it) => Field.of(it, 'spec', 'configPatches').items())
    .filter((patch) => {
      const context = patch.at('match', 'context').text() ?? 'ANY';
      const added = JSON.stringify(patch.at('patch', 'value').value ?? {});
      return (
        /^(HTTP|NETWORK)_FILTER$/.test(patch.at('applyTo').text() ?? '') &&
        ['ANY', type === 'GATEWAY' ? type : 'SIDECAR_INBOUND'].includes(context) &&
        GUARDING_FILTER.test(added) &&
        !/istio\.(stats|metadata_exchange|stackdriver)/.test(added)
      );
    });
  const plugins = inScope(Kind.WasmPlugin)
    .filter((it) => Field.of(it, 'spec', 'phase').text() !== 'STATS' && binds(snapshot, it, placing))
    .map((it) => Field.of(it, 'spec'));
  return [...patches, ...plugins].map((origin) => ({ origin, what: describeObject(origin.object) }));
}
