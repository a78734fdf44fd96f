// One change over several environments, as one answer.
import { z } from 'zod';
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { isRecord, keyOfRef } from '../../../common/object.ts';
import { counted, listed } from '../../../common/text.ts';
import { amountRead } from '../../changes/amount-read.ts';
import { bareSide } from '../../changes/diff/environment-sides.ts';
import type { Sides } from '../../changes/diff/rendered-sides.ts';
import type { RepositorySides } from '../../changes/diff/repository-sides.ts';
import { effectsOf } from '../../changes/effects.ts';
import { CONCERNS, type Gate, type Verdict, verdictOf } from '../../changes/verdict.ts';
import { identityOf } from '../../model/findings.ts';
import type { Answer } from '../answer.ts';
import { compareFiles, type FileComparison, fileComparisonJson, presentFileComparison } from '../plan/comparison.ts';

/** The environments in which a change does the same. The comparison is that of the first. */
export interface Outcome {
  /** Empty for what lies outside every environment. */
  readonly environments: readonly string[];
  readonly comparison: FileComparison;
  readonly verdict: Verdict;
}

export interface RepositoryComparison {
  readonly verdict: Verdict;
  /** The gravest first. */
  readonly outcomes: readonly Outcome[];
  /** Every environment by itself. */
  readonly each: readonly (Omit<Outcome, 'environments'> & { readonly name: string; readonly isReached: boolean })[];
}

export function compareRepository({ environments, gaps, notes }: RepositorySides, gate: Gate): RepositoryComparison {
  const judged = (comparison: FileComparison): Omit<Outcome, 'environments'> => ({
    comparison,
    verdict: verdictOf(comparison, gate),
  });
  const each = environments.map((sides) => ({
    name: sides.name,
    isReached: !sides.isSame,
    ...judged(comparisonOf(sides)),
  }));
  const groups = [
    ...groupBy(
      each.filter(({ isReached }) => isReached),
      signatureOf,
    ).values(),
  ];
  const outside = comparisonOf({
    old: bareSide(),
    proposed: bareSide(),
    gaps,
    notes,
    rendered: new Set(),
    isSame: false,
  });
  const outcomes = [
    ...groups.flatMap((alike) =>
      alike
        .slice(0, 1)
        .map(({ comparison, verdict }) => ({ environments: alike.map(({ name }) => name), comparison, verdict })),
    ),
    ...(gaps.length + notes.length > 0 ? [{ environments: [], ...judged(outside) }] : []),
  ].sort((a, b) => gravityOf(a.verdict) - gravityOf(b.verdict));
  return { each, outcomes, verdict: overall(outcomes, each.length) ?? verdictOf(outside) };
}

function comparisonOf({ old, proposed, gaps, notes, rendered, isSame }: Omit<Sides, 'name'>): FileComparison {
  const compared = isSame ? compareFiles(bareSide(), bareSide()) : compareFiles(old, proposed);
  return {
    ...compared,
    rendered,
    fileGaps: [...(compared.fileGaps ?? []), ...gaps],
    warnings: [...compared.warnings, ...notes.map((message) => ({ code: 'BLIND_SPOT' as const, message }))],
    ...(isSame && {
      read: { old: amountRead(old.snapshot), new: amountRead(proposed.snapshot) },
      sourceGaps: proposed.snapshot.renderGaps(),
    }),
  };
}

function signatureOf({ comparison, verdict }: Omit<Outcome, 'environments'>): string {
  const { changes, findings, problems, warnings } = comparison;
  return JSON.stringify([
    verdict,
    effectsOf(comparison).map(({ sentences }) => sentences),
    [findings.introduced, findings.fixed].map((list) => list.map(identityOf)),
    changes.map(({ action, object }) => `${action} ${keyOfRef(object)}`),
    problems,
    warnings,
  ]);
}

function gravityOf({ concerns: [gravest], hasEffects }: Verdict): number {
  return gravest ? CONCERNS.indexOf(gravest) : CONCERNS.length + Number(!hasEffects);
}

/** The gravest outcome speaks for all. */
function overall(outcomes: readonly Outcome[], count: number): Verdict | undefined {
  const [gravest, ...others] = outcomes;
  if (!gravest) return undefined;
  const verdicts = outcomes.map(({ verdict }) => verdict);
  const isNotable = ({ verdict }: Outcome): boolean => verdict.hasEffects || verdict.concerns.length > 0;
  const further = others.filter(isNotable).flatMap(({ environments }) => environments).length;
  const place = `${listed(gravest.environments, 'and', 3)}${further > 0 ? `; the change also affects ${counted(further, 'other environment')}` : ''}`;
  return {
    hasEffects: verdicts.some(({ hasEffects }) => hasEffects),
    concerns: CONCERNS.filter((concern) => verdicts.some(({ concerns }) => concerns.includes(concern))),
    summary:
      gravest.verdict.summary +
      (count > 1 && gravest.environments.length > 0 && isNotable(gravest) ? ` That is in ${place}.` : ''),
    reasons: distinct(verdicts.flatMap(({ reasons }) => reasons)),
    accepted: distinct(verdicts.flatMap(({ accepted }) => accepted)),
  };
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return uniqueBy(items, (item) => JSON.stringify(item));
}

export const repositoryComparisonJson = fileComparisonJson.extend({
  environments: z
    .array(fileComparisonJson.extend({ name: z.string() }))
    .describe('Each environment by itself. The other members cover them all.'),
});

export function presentRepositoryComparison({
  each,
  outcomes,
  verdict,
}: RepositoryComparison): Answer<typeof repositoryComparisonJson> {
  const own = each.map((it) => presentFileComparison(it.comparison, it.verdict));
  const outside = outcomes
    .filter(({ environments }) => environments.length === 0)
    .map((it) => presentFileComparison(it.comparison, it.verdict));
  const none = presentFileComparison(compareFiles(bareSide(), bareSide()), verdict);
  const all = joined([none, ...own, ...outside]) as typeof none;
  return { ...all, verdict, environments: own.map((json, index) => ({ name: each[index]?.name ?? '', ...json })) };
}

/** Lists are joined without repeats, and counts are added. */
function joined(values: readonly unknown[]): unknown {
  const present = values.filter((value) => value !== undefined && value !== null);
  if (present.length === 0) return values[0];
  if (present.every(Array.isArray)) return distinct(present.flat());
  if (present.every((value) => typeof value === 'number')) return present.reduce((sum, value) => sum + value);
  if (!present.every(isRecord)) return present.find(Boolean) ?? present[0];
  return Object.fromEntries(
    Object.keys(Object.assign({}, ...present)).map((key) => [key, joined(present.map((it) => it[key]))]),
  );
}
