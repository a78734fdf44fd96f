import { uniqueBy } from '../../../common/collections.ts';
import { counted, listed } from '../../../common/text.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import type { Environment } from '../../stores/repository/environment.ts';
import { type Line, styled } from '../lines.ts';
import { planLines, verdictLine } from '../plan/lines.ts';
import { asText, MAX_COMMENT_BYTES, markdownOf } from '../plan/markdown.ts';
import type { Outcome, RepositoryComparison } from './comparison.ts';

const MAX_GAPS_SHOWN = 10;
const MAX_OUTCOMES_SHOWN = 12;

export const TYPE_NAMES: Readonly<Record<Environment['type'], string>> = {
  FLUX: 'Flux cluster',
  ARGO_CD: 'Argo CD environment',
  KUSTOMIZATION: 'kustomization',
  CHART: 'chart',
  MANIFESTS: 'folder of manifests',
};

export function describeEnvironments(environments: readonly Environment[]): string {
  return `Found ${counted(environments.length, 'environment')}: ${listed(
    environments.map(({ name, type }) => `${name} (${TYPE_NAMES[type]})`),
    'and',
    6,
  )}.`;
}

export function renderGapLines(gaps: readonly Gap[]): Line[] {
  const rest = gaps.length - MAX_GAPS_SHOWN;
  return [
    ...gaps.slice(0, MAX_GAPS_SHOWN).map((gap) => styled('yellow', describeGap(gap))),
    ...(rest > 0 ? [`And ${counted(rest, 'more gap')}, which \`signalbox render\` lists.`] : []),
  ];
}

function titleOf({ environments }: Outcome): string {
  return listed(environments, 'and', 8) || 'Outside the environments';
}

/** What was looked at and is not in the report. */
function closingSentences({ each, outcomes }: RepositoryComparison): string[] {
  const untouched = each.filter(({ isReached }) => !isReached).map(({ name }) => name);
  const told = outcomes.flatMap(({ comparison }) => comparison.fileGaps ?? []);
  const gaps = uniqueBy(
    each.flatMap(({ comparison }) => comparison.sourceGaps),
    ({ reason }) => reason,
  ).filter(
    ({ cause, reason }) => cause === 'NOT_RENDERED' && !told.some((gap) => gap.reason.startsWith(reason.slice(0, -1))),
  );
  return [
    ...(untouched.length > 0 ? [`The change does not reach ${listed(untouched)}.`] : []),
    ...(gaps[0]
      ? [
          `The verdict does not depend on ${counted(gaps.length, 'gap')} in the rendering${gaps.length > 1 ? ', such as this one' : ''}. ${gaps[0].reason}`,
        ]
      : []),
  ];
}

export function repositoryLines(comparison: RepositoryComparison): Line[] {
  const { outcomes, verdict } = comparison;
  const sections = outcomes.flatMap((outcome) => [
    styled(['bold', 'inverse'], ` ${titleOf(outcome)} `),
    ...planLines(outcome.comparison, outcome.verdict).slice(outcomes.length > 1 ? 0 : 1),
    '',
  ]);
  return [verdictLine(verdict), '', ...sections, ...closingSentences(comparison)];
}

/** For a pull request's comment. The outcomes share its room, and what one leaves goes to the next. */
export function repositoryMarkdown(comparison: RepositoryComparison): string {
  const { outcomes, verdict } = comparison;
  const shown = outcomes.slice(0, MAX_OUTCOMES_SHOWN);
  const hidden = outcomes.slice(shown.length).flatMap(({ environments }) => environments);
  const clipped = (text: string): string => asText(text.slice(0, 600));
  const head = `**Signalbox · ${clipped(verdict.summary)}**`;
  const tail = [
    ...(hidden.length > 0 ? [`The reports for ${listed(hidden)} did not fit.`] : []),
    ...closingSentences(comparison),
  ].map(clipped);
  let room = MAX_COMMENT_BYTES - Buffer.byteLength([head, ...tail].join('\n\n'));
  const sections = shown.map((outcome, index) => {
    const title = `## ${clipped(titleOf(outcome))}`;
    const limit = room / (shown.length - index) - Buffer.byteLength(title) - 100;
    const lead = outcomes.length > 1 ? `**${clipped(outcome.verdict.summary)}**` : '';
    const section =
      `${title}\n\n${markdownOf(outcome.comparison, outcome.verdict, outcome.comparison.problems, { limit, lead })}`.trimEnd();
    room -= Buffer.byteLength(section) + 2;
    return section;
  });
  return `${[head, ...sections, ...tail].join('\n\n')}\n`;
}
