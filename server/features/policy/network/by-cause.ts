import { groupBy } from '../../../../common/collections.ts';
import { namespacedName } from '../../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../../common/text.ts';
import type { Regression } from '../../../model/effect.ts';
import type { PodParty } from '../../network-policy/parties.ts';

/** An outage is accepted by name, so more are named than in other sentences. */
const MAX_NAMED = 20;

export interface Loss {
  readonly pod: PodParty;
  /** Words that do not name the pod. */
  readonly cause: string;
}

/** Each workload is a subject, and those with one cause share one sentence, which a report says once. */
export function regressionsByCause(
  concern: Regression['concern'],
  losses: readonly Loss[],
  sentenceOf: (workloads: string, cause: string, isOne: boolean) => string,
): Regression[] {
  return [...groupBy(losses, ({ cause }) => cause)].flatMap(([cause, alike]) => {
    const names = sortedUnique(alike.map(({ pod }) => pod.name));
    const subjects = sortedUnique(alike.map(({ pod }) => (pod.owner ? namespacedName(pod.owner) : pod.name)));
    const workloads =
      names.length > 3 ? `${counted(names.length, 'workload')} (${listed(subjects, 'and', MAX_NAMED)})` : listed(names);
    const message = sentenceOf(workloads, cause, names.length === 1);
    return subjects.map((subject) => ({ concern, subject, message }));
  });
}
