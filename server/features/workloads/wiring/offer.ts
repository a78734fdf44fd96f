import type { KindId, KubeObject } from '../../../../common/object.ts';
import type { Fix } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

export const OFFER_TYPES = ['SERVICE', 'PINNED_SERVICE', 'AUTOSCALER', 'ROUTE'] as const;
export type OfferType = (typeof OFFER_TYPES)[number];

/** Objects ready for the draft. With none, the description says why this cannot be had. */
export interface Offer extends Fix {
  readonly type: OfferType;
  readonly workload: KubeObject;
}

export function offer(
  type: OfferType,
  workload: KubeObject,
  title: string,
  description: string,
  objects: KubeObject[] = [],
): Offer {
  return { type, workload, title, description, objects, deletions: [] };
}

/** Metadata with a name that is a valid DNS label and that no object of the kinds has, so that nothing is replaced. */
export function freshMetadata(
  snapshot: Snapshot,
  kinds: readonly KindId[],
  { metadata: { namespace, name } }: KubeObject,
  suffix = '',
): KubeObject['metadata'] {
  const stem = name.replace(/[^a-z0-9-]/g, '-').replace(/^(?![a-z])/, 'x');
  for (let attempt = 1; ; attempt += 1) {
    const ending = `${suffix}${attempt === 1 ? '' : `-${attempt}`}`;
    const fresh = `${stem.slice(0, 63 - ending.length).replace(/-+$/, '')}${ending}`;
    if (!kinds.some((kind) => snapshot.get(kind, namespace, fresh)))
      return { name: fresh, ...(namespace && { namespace }) };
  }
}
