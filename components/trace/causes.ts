import type { FindingFieldsFragment, OriginFieldsFragment, TraceFieldsFragment } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';

export type DeliveryReason = NonNullable<TraceFieldsFragment['delivery']>['reasons'][number];

type Place = Pick<OriginFieldsFragment, 'object' | 'path'>;

/** The findings about the setting that stops a request. Others on the same object would not cure it. */
export function findingsBehind(
  { cause, object, origin }: DeliveryReason,
  findings: readonly FindingFieldsFragment[],
): FindingFieldsFragment[] {
  const setting = origin ?? (cause === 'PODS' ? { object, path: 'spec.selector' } : undefined);
  if (!setting) return [];
  return findings.filter(
    (finding) => finding.severity !== 'INFO' && [finding, ...finding.related].some((place) => isWithin(place, setting)),
  );
}

function isWithin({ object, path }: Place, setting: Place): boolean {
  const isBelow = ['.', '['].some((separator) => path.startsWith(setting.path + separator));
  return keyOfRef(object) === keyOfRef(setting.object) && (path === setting.path || isBelow);
}
