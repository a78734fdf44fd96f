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
  return { text: textMeaning(mine, value), overlaps };
}

/** `patchYaml` where failing would lose an edit, which is worse than losing the layout. */
export function textMeaning(text: string, value: unknown): string {
  try {
    return patchYaml(text, value);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return toYaml(value);
  }
}
