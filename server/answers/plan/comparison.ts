import { z } from 'zod';
import type { InputProblem } from '../../../common/errors.ts';
import { type AmountRead, amountRead } from '../../changes/amount-read.ts';
import type { Side } from '../../changes/diff/changed-files.ts';
import { compareSides, newProblems, statesOf } from '../../changes/diff/compare-sides.ts';
import type { Report } from '../../changes/plan.ts';
import { sourceGapsOfSides } from '../../changes/source-gaps.ts';
import type { Verdict } from '../../changes/verdict.ts';
import type { Gap } from '../../model/gap.ts';
import type { Answer } from '../answer.ts';
import { gapJson, presentGap, problemJson } from '../core/json.ts';
import { presentReport, reportJson } from './json.ts';

/** The answer of `signalbox diff`, and of `compare` in the API. */
export interface FileComparison extends Report {
  readonly problems: readonly InputProblem[];
  readonly read: { readonly old: AmountRead; readonly new: AmountRead };
  readonly sourceGaps: readonly Gap[];
}

export function compareFiles(old: Side, proposed: Side, states = statesOf(old, proposed)): FileComparison {
  return {
    ...compareSides(old, proposed, states),
    problems: newProblems(old, proposed),
    read: { old: amountRead(old.snapshot), new: amountRead(proposed.snapshot) },
    sourceGaps: sourceGapsOfSides(old.snapshot, proposed.snapshot),
  };
}

const amountJson = z
  .object({ objects: z.int(), files: z.int(), notAnalysed: z.int(), unreadFiles: z.int(), otherDefinitions: z.int() })
  .meta({ id: 'AmountRead' });

export const fileComparisonJson = reportJson.extend({
  problems: z.array(problemJson).describe('What cannot be read in the new files, and could be in the old.'),
  read: z.object({ old: amountJson, new: amountJson }),
  sourceGaps: z.array(gapJson).describe('The parts of either side that were not read or rendered.'),
});

export function presentFileComparison(comparison: FileComparison, verdict: Verdict): Answer<typeof fileComparisonJson> {
  const { problems, read, sourceGaps } = comparison;
  return { ...presentReport(comparison, verdict), problems, read, sourceGaps: sourceGaps.map(presentGap) };
}
