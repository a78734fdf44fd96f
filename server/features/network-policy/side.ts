// One end's say on a connection: the admin tier, then NetworkPolicies, then the baseline.
import { groupBy } from '../../../common/collections.ts';
import type { Field } from '../../../common/field.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { IpFamily } from '../bgp/address.ts';
import { peersFit, portsFit } from './matching.ts';
import type { Party } from './parties.ts';
import type { Doubt, Selecting } from './policies.ts';
import type { Direction, Policy, Rule } from './policy.ts';
import type { Port } from './ports.ts';
import { allOf, anyOf, isMaybe, type Truth } from './truth.ts';

export const VERDICTS = ['ALLOWED', 'DENIED', 'UNKNOWN'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A rule whose peers fit the other end, or may. */
interface Candidate {
  readonly policy: Policy;
  readonly rule: Rule;
  readonly fits: Truth;
}

/** All that is left to ask is the port. */
export interface Side extends Selecting {
  readonly candidates: readonly Candidate[];
  readonly destination: Party;
}

/** One way in which a side may end. With no rule, it is the isolation that denies, or nothing that does. */
export interface Outcome {
  readonly allows: boolean;
  readonly rule?: Field;
}

export interface Decision {
  readonly verdict: Verdict;
  /** By the policies that are evaluated. There are several only where something is in doubt, or several rules allow. */
  readonly outcomes: readonly Outcome[];
  /** The NetworkPolicies that select the pod. */
  readonly isolatedBy: readonly Policy[];
  /** For UNKNOWN: what it depends on. */
  readonly doubts: readonly Doubt[];
}

export function sideOf(
  snapshot: Snapshot,
  selecting: Selecting,
  direction: Direction,
  [from, to]: readonly [Party, Party],
  family: IpFamily,
): Side {
  const peer = direction === 'egress' ? to : from;
  const candidates = selecting.policies.flatMap(({ policy, selects }) =>
    policy.rules[direction].flatMap((rule) => {
      const fits = allOf([selects, peersFit(snapshot, rule, peer, family)]);
      return fits ? { policy, rule, fits } : [];
    }),
  );
  return { ...selecting, candidates, destination: to };
}

export function decideSide(side: Side, port: Port): Decision {
  const matches = side.candidates
    .map((it) => ({ ...it, fits: allOf([it.fits, portsFit(it.rule, side.destination, port)]) }))
    .filter(({ fits }) => fits);
  const inTier = (tier: Policy['tier']): Candidate[] => matches.filter(({ policy }) => policy.tier === tier);
  const isolating = side.policies.filter(({ policy }) => policy.tier === 'NAMESPACE');
  const isIsolated = anyOf(isolating.map(({ selects }) => selects));
  const allowing = inTier('NAMESPACE');
  const isAllowed = allowing.some(({ fits }) => fits === true);

  const baseline = throughTier(inTier('BASELINE'), [{ allows: true }]);
  const outcomes = throughTier(inTier('ADMIN'), [
    ...allowing
      .filter(({ fits }) => !isAllowed || fits === true)
      .map(({ rule }) => ({ allows: true, rule: rule.field })),
    ...(isIsolated && !isAllowed ? [{ allows: false }] : []),
    ...(isIsolated === true ? [] : baseline),
  ]);
  const isSplit = outcomes.some(({ allows }) => allows) && outcomes.some(({ allows }) => !allows);
  const exemption = side.mayBeExempt && !outcomes[0]?.allows ? [{ reason: side.mayBeExempt }] : [];
  const doubts = [...side.doubts, ...(isSplit ? doubtsAmong(matches, isIsolated) : exemption)];
  const verdict = (doubts.length > 0 && 'UNKNOWN') || (outcomes[0]?.allows ? 'ALLOWED' : 'DENIED');
  return { verdict, outcomes, isolatedBy: isolating.map(({ policy }) => policy), doubts };
}

/** The first rule to match decides. Any policy of one priority may come first, and a Pass leaves the whole tier. */
function throughTier(matches: readonly Candidate[], beyond: readonly Outcome[]): readonly Outcome[] {
  const outcomes: Outcome[] = [];
  const sorted = matches.toSorted((a, b) => a.policy.priority - b.policy.priority);
  for (const tied of groupBy(sorted, ({ policy }) => policy.priority).values()) {
    for (const own of groupBy(tied, ({ policy }) => policy).values()) {
      const sure = own.findIndex(({ fits }) => fits === true);
      for (const { rule } of sure < 0 ? own : own.slice(0, sure + 1))
        outcomes.push(...(rule.action === 'PASS' ? beyond : [{ allows: rule.action === 'ALLOW', rule: rule.field }]));
    }
    if (tied.some(({ fits }) => fits === true)) return outcomes;
  }
  return [...outcomes, ...beyond];
}

function doubtsAmong(matches: readonly Candidate[], isIsolated: Truth): Doubt[] {
  const doubts = [
    ...matches.flatMap(({ fits, rule }) => (isMaybe(fits) ? { reason: fits, field: rule.field } : [])),
    ...(isMaybe(isIsolated) ? [{ reason: isIsolated }] : []),
  ];
  const tie = 'Policies of one priority disagree, and the specification leaves open which wins.';
  return doubts.length > 0 ? doubts : [{ reason: tie, field: matches[0]?.rule.field }];
}
