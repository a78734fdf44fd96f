import { PLAN_EFFECTS } from '../api/modules.ts';
import { diffOf, type ObjectChange } from '../changes/change.ts';
import type { Plan } from '../changes/plan.ts';
import { describeRef } from '../model/object.ts';
import { findingLines } from './finding-lines.ts';
import { diffLines, type Line, styled } from './output.ts';

/** Effects first, then findings, then the diffs. */
export function planLines(plan: Plan): Line[] {
  const effects = PLAN_EFFECTS.flatMap(({ title, describe }) => {
    const sentences = describe(plan).map((sentence) => `  ${sentence}`);
    return section(title, sentences.length > 0 ? [...sentences, ''] : []);
  });
  return [
    ...effects,
    ...section('Findings introduced', findingLines(plan.findings.introduced)),
    ...section('Findings fixed', findingLines(plan.findings.fixed)),
    ...section('Changes', plan.changes.flatMap(changeLines)),
  ];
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
