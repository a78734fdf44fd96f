import { perObject, uniqueBy } from '../../common/collections.ts';
import { FEATURES } from '../features/index.ts';
import { itemsOf, type Regression } from '../model/effect.ts';
import type { Gap } from '../model/gap.ts';
import { outOfDateGaps } from '../stores/coverage-gaps.ts';
import { objectGaps } from './accounting/object-gaps.ts';
import type { Report } from './plan.ts';

const EFFECTS = FEATURES.flatMap(({ effects = [] }) => effects);

/** What one effect comes to for one change. */
export interface Assessment {
  readonly title: string;
  /** Undefined where it changes nothing. */
  readonly headline: string | undefined;
  readonly sentences: readonly string[];
  readonly regressions: readonly Regression[];
  readonly gaps: readonly Gap[];
}

export const assessmentsOf = perObject((report: Report): readonly Assessment[] =>
  EFFECTS.map((effect) => {
    const items = itemsOf(effect, report);
    return {
      title: effect.title,
      headline: items.length > 0 ? effect.headline?.(items) : undefined,
      sentences: effect.describe(items),
      regressions: effect.regressions?.(items, report) ?? [],
      gaps: effect.gaps?.(items, report) ?? [],
    };
  }),
);

/** All of a change that was not read, rendered, modelled or finished, and that could have an effect. */
export const gapsOf = perObject((report: Report): readonly Gap[] =>
  uniqueBy(
    [
      ...outOfDateGaps(report.before),
      ...assessmentsOf(report).flatMap(({ gaps }) => gaps),
      ...objectGaps(report),
      ...(report.fileGaps ?? []),
    ],
    ({ host, reason }) => `${host} ${reason}`,
  ),
);
