import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Coverage, explainCoverage } from '../../model/snapshot/coverage.ts';
import { deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podsFit } from './matching.ts';
import type { PodParty } from './parties.ts';
import { PLUGIN_POLICY_KINDS, pluginPoliciesOver } from './plugin-policies.ts';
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
  const objects = [
    ...snapshot.list(Kind.NetworkPolicy, pod.namespace),
    ...TIER_KINDS.flatMap((kind) => snapshot.list(kind)),
  ];
  const selecting = objects
    .map(policyOf)
    .filter(({ directions, faults }) => directions.includes(direction) || faults.length > 0)
    .map((policy) => ({ policy, selects: podsFit(policy.subject, pod) }))
    .filter(({ selects }) => selects);
  const invalid = selecting.flatMap(({ policy: { object, faults } }) =>
    faults.slice(0, 1).map(({ field }) => ({ reason: `${describeObject(object)} is not valid.`, field })),
  );
  const ofPlugins = pluginPoliciesOver(snapshot, pod, direction).map((policy) => ({
    reason: `${describeObject(policy)} selects ${pod.name}, and its rules are not modelled.`,
    field: Field.of(policy),
  }));
  const unread = ALL_POLICY_KINDS.flatMap((kind) => {
    const coverage = snapshot.coverage(kind, pod.namespace);
    return isUnread(coverage) ? { reason: `${explainCoverage(coverage, kind, pod.namespace)}.` } : [];
  });
  return {
    policies: selecting.filter(({ policy }) => policy.faults.length === 0),
    doubts: [...invalid, ...ofPlugins, ...unread],
  };
}

/** Most states have none, and need not be asked further. */
export const hasNetworkPolicies = deriveSummary((snapshot: Snapshot): boolean =>
  ALL_POLICY_KINDS.some((kind) => snapshot.namespacesWith(kind).length > 0 || isUnread(snapshot.coverage(kind))),
);

/** A folder that is declared partial is not counted, or nothing in it could be decided. */
function isUnread(coverage: Coverage): boolean {
  return coverage === 'FORBIDDEN' || coverage === 'LOADING';
}
