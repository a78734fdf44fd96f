import type { GapFieldsFragment } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';

/** One reason, with all the hosts for which it was given. */
export interface MergedGap extends Omit<GapFieldsFragment, 'host' | '__typename'> {
  readonly key: string;
  readonly hosts: string[];
}

/** Gaps that have the same cause, and that the same step would close. */
export interface GapGroup extends Pick<GapFieldsFragment, 'cause' | 'remedy'> {
  readonly key: string;
  readonly gaps: MergedGap[];
}

export type Gap = Omit<GapFieldsFragment, '__typename'>;

/** So that each reason and each remedy is said once. The order is that of first mention. */
export function groupGaps(gaps: readonly Gap[]): GapGroup[] {
  const groups = new Map<string, GapGroup>();
  const merged = new Map<string, MergedGap>();
  for (const { host, ...gap } of gaps) {
    const { cause, remedy, reason, object, path, file } = gap;
    const groupKey = JSON.stringify([cause, remedy]);
    const key = JSON.stringify([groupKey, reason, object && keyOfRef(object), path, file]);
    const group = groups.get(groupKey) ?? { key: groupKey, cause, remedy, gaps: [] };
    const entry = merged.get(key) ?? { ...gap, key, hosts: [] };
    if (!merged.has(key)) group.gaps.push(entry);
    if (host && !entry.hosts.includes(host)) entry.hosts.push(host);
    groups.set(groupKey, group);
    merged.set(key, entry);
  }
  return [...groups.values()];
}
