import { keyOfRef, kindIdOf } from '../common/object';
import { useDraft } from './draft';
import type { DraftEntry } from './draft-format';
import type { Ref } from './refs';
import type { ViewOptions } from './view';

const ROUTE_OBJECT = /^(VirtualService|HTTPRoute|Ingress)\./;

/**
 * A draft can edit a route both as a RouteDesign and as the object of the same name that the design compiles to. The
 * design's rules replace the object's, so it must be an edit of the draft's text of that object, not of the stored one.
 */
export function entriesBeneath(route: Ref, entries: readonly DraftEntry[]): DraftEntry[] {
  return entries.filter(
    ({ ref, manifest }) =>
      manifest !== null &&
      ROUTE_OBJECT.test(kindIdOf(ref)) &&
      ref.name === route.name &&
      ref.namespace === route.namespace,
  );
}

export function entriesBeneathDesigns(entries: readonly DraftEntry[]): DraftEntry[] {
  const designs = entries.filter(({ ref }) => ref.kind === 'RouteDesign');
  return designs.flatMap(({ ref }) => entriesBeneath(ref, entries));
}

/** The view that a route's design is opened from. */
export function useViewBeneath(route: Ref): ViewOptions {
  const entries = useDraft((state) => state.entries);
  return { draft: 'never', trying: entriesBeneath(route, entries) };
}

/** Once a translated route's original is deleted, the design alone holds what the draft had done to that object. */
export function hasLeftItsOriginal({ ref, base }: DraftEntry, entries: readonly DraftEntry[]): boolean {
  const deletesOriginal = ({ manifest, partOf }: DraftEntry): boolean => manifest === null && partOf === keyOfRef(ref);
  return ref.kind === 'RouteDesign' && base !== undefined && entries.some(deletesOriginal);
}
