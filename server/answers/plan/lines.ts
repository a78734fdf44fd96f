import { describeRef } from '../../../common/object.ts';
import { counted, listed } from '../../../common/text.ts';
import { diffOf, type ObjectChange } from '../../changes/change.ts';
import { foldFindings } from '../../changes/findings.ts';
import type { Report } from '../../changes/plan.ts';
import { summariesOf } from '../../changes/summaries.ts';
import type { Verdict } from '../../changes/verdict.ts';
import { findingLines } from '../core/finding-lines.ts';
import { countFindings } from '../core/findings.ts';
import { diffLines, type Line, styled } from '../lines.ts';

/** The verdict, effects, findings, then the diffs. */
export function planLines(report: Report, verdict: Verdict): Line[] {
  const { warnings, findings, changes } = report;
  const indented = (sentences: readonly string[]): Line[] =>
    sentences.length > 0 ? [...sentences.map((sentence) => `  ${sentence}`), ''] : [];
  return [
    verdictLine(verdict),
    '',
    ...section('Warnings', indented(warnings.map(({ message }) => message))),
    ...summariesOf(report, verdict).flatMap(({ title, sentences }) => section(title, indented(sentences))),
    ...section('Findings introduced', findingLines(findings.introduced)),
    ...section('Findings fixed', findingLines(findings.fixed)),
    ...section('Changes', changes.flatMap(changeLines)),
    summarizeReport(report),
  ];
}

export function verdictLine({ summary, concerns: [gravest] }: Verdict): Line {
  const isMild = gravest === 'UNDECIDED' || gravest === 'WARNING';
  return styled(['bold', gravest ? (isMild && 'yellow') || 'red' : 'green'], summary);
}

/** `Changes 2 objects, introduces 1 error and fixes 3 findings.` */
export function summarizeReport({ changes, findings }: Report): string {
  const { errors, warnings, infos } = countFindings(foldFindings(findings.introduced));
  const some = (count: number, noun: string, verb = ''): string[] => (count > 0 ? [verb + counted(count, noun)] : []);
  const introduced = listed([...some(errors, 'error'), ...some(warnings, 'warning'), ...some(infos, 'note')]);
  const clauses = [
    `Changes ${counted(changes.filter(({ action }) => action !== 'NONE').length, 'object')}`,
    `introduces ${introduced || 'no finding'}`,
    ...some(foldFindings(findings.fixed).length, 'finding', 'fixes '),
    ...some(foldFindings(findings.silenced).length, 'finding', 'silences '),
  ];
  return `${clauses.join('; ')}.`;
}

function section(title: string, lines: readonly Line[]): Line[] {
  return lines.length > 0 ? [styled(['bold', 'underline'], title), ...lines] : [];
}

function changeLines(change: ObjectChange): Line[] {
  const { action, object, verdict, reason, conflicts } = change;
  const diff = diffOf(change);
  return [
    styled('bold', `${action === 'NONE' ? 'UNCHANGED' : action} ${describeRef(object)}`),
    ...(reason ? [styled(verdict === 'REJECTED' ? 'red' : 'yellow', `  ${verdict}: ${reason}`)] : []),
    ...conflicts.map(({ manager, field }) => styled('yellow', `  CONFLICT: ${manager} manages ${field}`)),
    ...(diff ? diffLines(diff) : []),
    '',
  ];
}
