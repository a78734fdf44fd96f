import { perObject, uniqueBy } from '../../common/collections.ts';
import { FEATURES } from '../features/index.ts';
import { type Comparison, itemsOf, type Regression } from '../model/effect.ts';
import type { Gap } from '../model/gap.ts';
import type { Work } from '../model/work.ts';
import { outOfDateGaps, unlistedGaps } from '../stores/coverage-gaps.ts';
import { objectGaps } from './accounting/object-gaps.ts';
import type { Report } from './plan.ts';

const EFFECTS = FEATURES.flatMap(({ effects = [] }) => effects);

/** What one effect found in one change. */
export interface Assessment {
  readonly id: string;
  readonly title: string;
  /** A clause for the verdict's summary. Undefined if nothing changes, or if the effect only informs. */
  readonly headline: string | undefined;
  readonly sentences: readonly string[];
  readonly regressions: readonly Regression[];
  readonly gaps: readonly Gap[];
}

/** Compares ahead of `assessmentsOf`. Effects build on each other, so all are prepared before any is asked. */
export function* preparingEffects(comparison: Comparison): Work {
  for (const effect of EFFECTS) if (effect.prepare) yield* effect.prepare(comparison);
  for (const effect of EFFECTS) {
    itemsOf(effect, comparison);
    yield;
  }
}

export const assessmentsOf = perObject((report: Report): readonly Assessment[] =>
  EFFECTS.map((effect) => {
    const items = itemsOf(effect, report);
    return {
      id: effect.id,
      title: effect.title,
      headline: items.length > 0 ? effect.headline?.(items) : undefined,
      sentences: effect.describe(items),
      regressions: effect.regressions?.(items, report) ?? [],
      gaps: effect.gaps?.(items, report) ?? [],
    };
  }),
);

/** The effects that have something to say, in the order in which a plan tells them. */
export function effectsOf(report: Report): Assessment[] {
  return assessmentsOf(report).filter(({ headline, sentences }) => headline || sentences.length > 0);
}

/** The parts of a change that could have an effect, and were not read, rendered, modelled or finished. */
export const gapsOf = perObject((report: Report): readonly Gap[] =>
  uniqueBy(
    [
      ...outOfDateGaps(report.before),
      ...unlistedGaps(report.unreadKinds?.filter((kind) => report.before.coverage(kind) === 'NOT_READ') ?? []),
      ...assessmentsOf(report).flatMap(({ gaps }) => gaps),
      ...objectGaps(report),
      ...(report.fileGaps ?? []),
    ],
    ({ host, reason }) => `${host} ${reason}`,
  ),
);
