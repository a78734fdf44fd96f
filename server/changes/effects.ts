import { bgpEffect } from '../features/bgp/effect.ts';
import { dnsEffect } from '../features/dns/effect.ts';
import { eventsEffect } from '../features/events/effect.ts';
import { requestsEffect } from '../features/routes/compare/effect.ts';
import { testsEffect } from '../features/routes/design/effect.ts';
import { podsEffect } from '../features/workloads/effect.ts';
import { perObject, uniqueBy } from '../model/collections.ts';
import type { Effect, Harm } from '../model/effect.ts';
import type { Gap } from '../model/gap.ts';
import { objectGaps } from './accounting/object-gaps.ts';
import { darkHostsEffect, withdrawalsEffect } from './journey/effects.ts';
import type { Report } from './plan.ts';
import { outOfDateGaps } from './source-gaps.ts';

/** In the order in which a plan tells them: the gravest first. */
const EFFECTS: readonly Effect[] = [
  darkHostsEffect,
  withdrawalsEffect,
  requestsEffect,
  testsEffect,
  bgpEffect,
  podsEffect,
  dnsEffect,
  eventsEffect,
];

/** What one effect comes to for one change. */
export interface Assessment {
  readonly title: string;
  /** Undefined where it changes nothing. */
  readonly headline: string | undefined;
  readonly sentences: readonly string[];
  readonly harms: readonly Harm[];
  readonly gaps: readonly Gap[];
}

export const assessmentsOf = perObject((report: Report): readonly Assessment[] =>
  EFFECTS.map((effect) => {
    const items = effect.compare(report);
    return {
      title: effect.title,
      headline: items.length > 0 ? effect.headline?.(items) : undefined,
      sentences: effect.describe(items),
      harms: effect.harms?.(items, report) ?? [],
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
