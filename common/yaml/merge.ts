import { UserError } from '../errors.ts';
import { mergeValues, type Overlap, type Side } from '../merge.ts';
import { patchYaml } from './patch.ts';
import { toYaml, yamlValueOf } from './read.ts';

/** `mergeValues` for three readable documents. The result keeps the comments and layout of `mine`. */
export function mergeYaml(
  base: string,
  mine: string,
  theirs: string,
  choose?: (overlap: Overlap) => Side,
): { text: string; overlaps: readonly Overlap[] } {
  const { value, overlaps } = mergeValues(yamlValueOf(base), yamlValueOf(mine), yamlValueOf(theirs), choose);
  try {
    return { text: patchYaml(mine, value), overlaps };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // Losing the layout is better than losing either side's edit.
    return { text: toYaml(value), overlaps };
  }
}
