import { z } from 'zod';
import { describeGap, type Gap } from '../../model/gap.ts';
import { type Line, styled } from '../lines.ts';
import { gapJson, presentGap } from './json.ts';

export const analysisGapsJson = z
  .array(gapJson)
  .describe('What this answer could not take into account; empty if nothing.');

/** For the released members that have the same as bare sentences: `gaps`, `caveats` and `doubts`. */
export const gapSentencesJson = z
  .array(z.string())
  .meta({ deprecated: true, description: 'The sentences of analysisGaps.' });

export const gapsShape = { gaps: gapSentencesJson, analysisGaps: analysisGapsJson };

export function presentGaps(gaps: readonly Gap[]): z.infer<z.ZodObject<typeof gapsShape>> {
  return { gaps: gaps.map(describeGap), analysisGaps: gaps.map(presentGap) };
}

export function gapLines(gaps: readonly Gap[]): Line[] {
  return gaps.map((gap) => styled('yellow', describeGap(gap)));
}
