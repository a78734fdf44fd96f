import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Coverage, explainCoverage } from '../../model/snapshot/coverage.ts';
import { derive, deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podsFit } from './matching.ts';
import type { PodParty } from './parties.ts';
import { PLUGIN_POLICY_KINDS, pluginMaySelect, pluginPoliciesOver } from './plugin-policies.ts';
import type { Direction, Policy } from './policy.ts';
import { readNetworkPolicy } from './read-network-policy.ts';
import { readTierPolicy } from './read-tiers.ts';
import type { Truth } from './truth.ts';

export const TIER_KINDS: readonly KindId[] = ['Cluster', 'Admin', 'BaselineAdmin'].map(
  (it) => `${it}NetworkPolicy.policy.networking.k8s.io`,
);

/** The kinds that are evaluated. */
export const POLICY_KINDS: readonly KindId[] = [Kind.NetworkPolicy, ...TIER_KINDS];

export const ALL_POLICY_KINDS: readonly KindId[] = [...POLICY_KINDS, ...PLUGIN_POLICY_KINDS];

export const policyOf = perObject(
  (object: KubeObject): Policy =>
    kindIdOf(object) === Kind.NetworkPolicy ? readNetworkPolicy(object) : readTierPolicy(object),
);

/** Something that could allow or deny any connection of a pod. */
export interface Doubt {
  readonly reason: string;
  readonly field?: Field | undefined;
}

/** What bears on one pod in one direction. */
export interface Selecting {
  readonly policies: readonly { readonly policy: Policy; readonly selects: Truth }[];
  readonly doubts: readonly Doubt[];
  /** Why a connection that these deny may get through all the same. */
  readonly mayBeExempt?: string;
}

export function policiesSelecting(snapshot: Snapshot, pod: PodParty, direction: Direction): Selecting {
  const { policies, ofPlugins, unread } = policiesOver(snapshot, pod.namespace);
  const selecting = policies
    .filter(({ directions, faults }) => directions.includes(direction) || faults.length > 0)
    .map((policy) => ({ policy, selects: podsFit(policy.subject, pod) }))
    .filter(({ selects }) => selects);
  const invalid = selecting.flatMap(({ policy: { object, faults } }) =>
    faults.slice(0, 1).map(({ field }) => ({ reason: `${describeObject(object)} is not valid.`, field })),
  );
  const unmodelled = ofPlugins
    .filter((policy) => pluginMaySelect(policy, pod, direction))
    .map((policy) => ({
      reason: `${describeObject(policy)} selects ${pod.name}, and its rules are not modelled.`,
      field: Field.of(policy),
    }));
  return {
    policies: selecting.filter(({ policy }) => policy.faults.length === 0),
    doubts: [...invalid, ...unmodelled, ...unread],
  };
}

const policiesOver = derive((snapshot, namespace: string) => ({
  policies: [...snapshot.list(Kind.NetworkPolicy, namespace), ...TIER_KINDS.flatMap((kind) => snapshot.list(kind))].map(
    policyOf,
  ),
  ofPlugins: pluginPoliciesOver(snapshot, namespace),
  unread: ALL_POLICY_KINDS.flatMap((kind): Doubt[] => {
    const coverage = snapshot.coverage(kind, namespace);
    return isUnread(coverage) ? [{ reason: `${explainCoverage(coverage, kind, namespace)}.` }] : [];
  }),
}));

/** A NetworkPolicy surely selects the pod, so only what a rule allows gets through. */
export function isIsolated({ policies }: Pick<Selecting, 'policies'>): boolean {
  return policies.some(({ policy, selects }) => policy.tier === 'NAMESPACE' && selects === true);
}

/** Most states have none, and need not be asked further. */
export const hasNetworkPolicies = deriveSummary((snapshot: Snapshot): boolean =>
  ALL_POLICY_KINDS.some((kind) => snapshot.namespacesWith(kind).length > 0 || isUnread(snapshot.coverage(kind))),
);

/** A folder that is declared partial is not counted, or nothing in it could be decided. */
function isUnread(coverage: Coverage): boolean {
  return coverage === 'FORBIDDEN' || coverage === 'LOADING';
}
