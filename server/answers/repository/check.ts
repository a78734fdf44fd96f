// The findings of several environments, each told once.
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import type { InputProblem } from '../../../common/errors.ts';
import { keyOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { type AmountRead, amountRead, describeAmount } from '../../changes/amount-read.ts';
import { findingsOf } from '../../changes/findings.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import type { State } from '../../changes/state.ts';
import { type Finding, identityOf } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Environment } from '../../stores/repository/environment.ts';
import { objectsOf, type Rendering } from '../../stores/repository/rendering.ts';
import { findingLines, summarizeFindings } from '../core/finding-lines.ts';
import { presentFinding, presentGap } from '../core/json.ts';
import { type Line, styled } from '../lines.ts';
import { describeEnvironments, renderGapLines } from './text.ts';

export interface RepositoryCheck {
  readonly environments: readonly (Environment & { readonly read: AmountRead })[];
  readonly findings: readonly { readonly finding: Finding; readonly environments: readonly string[] }[];
  readonly problems: readonly InputProblem[];
  readonly gaps: readonly Gap[];
  /** An object that several environments have counts once. */
  readonly read: AmountRead;
}

/** Each state may hold the other parts of its cluster, whose findings are their own environments' to tell. */
export function checkRepository(
  checked: readonly { readonly rendering: Rendering; readonly state: State }[],
): RepositoryCheck {
  const found = checked.flatMap(({ rendering, state }) => {
    const own = new Set([...objectsOf(rendering), ...state.draft.objects].map(keyOf));
    const isOwn = ({ origin }: Finding): boolean =>
      rendering.environment.cluster === undefined || own.has(keyOf(authoredOrigin(origin).object));
    return findingsOf(state.snapshot)
      .filter(isOwn)
      .map((finding) => ({ finding, name: rendering.environment.name }));
  });
  const alike = groupBy(found, ({ finding }) =>
    JSON.stringify([identityOf(finding), finding.message, finding.origin.path]),
  );
  return {
    environments: checked.map(({ rendering }) => ({
      ...rendering.environment,
      read: amountRead(Snapshot.of(objectsOf(rendering))),
    })),
    findings: [...alike.values()].flatMap((all) =>
      all.slice(0, 1).map(({ finding }) => ({ finding, environments: [...new Set(all.map(({ name }) => name))] })),
    ),
    problems: uniqueBy(
      checked.flatMap(({ state }) => state.snapshot.problems()),
      (problem) => JSON.stringify(problem),
    ),
    gaps: uniqueBy(
      checked.flatMap(({ state }) => sourceGapsOf(state.base)),
      ({ reason }) => reason,
    ),
    read: amountRead(Snapshot.of(checked.flatMap(({ rendering }) => objectsOf(rendering)))),
  };
}

export function presentRepositoryCheck({ environments, findings, problems, gaps, read }: RepositoryCheck): object {
  return {
    findings: findings.map((it) => ({ ...presentFinding(it.finding), environments: it.environments })),
    problems,
    passedOver: [],
    read,
    environments: environments.map(({ name, type, read: own }) => ({ name, type, read: own })),
    sourceGaps: gaps.map(presentGap),
  };
}

export function repositoryCheckLines({ environments, findings, gaps, read }: RepositoryCheck): Line[] {
  const sections = [...groupBy(findings, (it) => listed(it.environments, 'and', 8))].flatMap(([names, alike]) => [
    ...(environments.length > 1 ? [styled(['bold', 'underline'], `In ${names}`)] : []),
    ...findingLines(alike.map(({ finding }) => finding)),
  ]);
  const unexplained = gaps.filter(({ reason }) => !findings.some(({ finding }) => finding.message === reason));
  return [
    describeEnvironments(environments),
    '',
    ...sections,
    ...(unexplained.length > 0 ? [...renderGapLines(unexplained), ''] : []),
    `Rendered ${describeAmount(read)}.`,
    summarizeFindings(findings.map(({ finding }) => finding)),
  ];
}
