import { hrefWith } from '@/client/refs';

export type Purpose = 'undo' | 'finish';

/** A change's page or, with a purpose, the review of the plan that undoes or finishes it. */
export function changeHref(id: string, purpose?: Purpose): string {
  return hrefWith('/changes/', { id, review: purpose });
}
