import type { BgpFormEditInput } from '@/client/generated/graphql';

export interface Place {
  readonly router: number;
  readonly neighbor: number;
}

/** It sets one field. */
export type Edit = BgpFormEditInput & Place;

export const FIRST: Place = { router: 0, neighbor: 0 };

export function isAt(one: Place, other: Place): boolean {
  return one.router === other.router && one.neighbor === other.neighbor;
}

/** Removing a peer gives the later ones other places, so the edits before that no longer speak of today's peers. */
function firstCurrent(edits: readonly Edit[]): number {
  return edits.findLastIndex(({ removePeer }) => removePeer) + 1;
}

/** A field's new text takes the place of its last one. */
export function withEdit(edits: readonly Edit[], edit: Edit): readonly Edit[] {
  const isSuperseded = (earlier: Edit, index: number): boolean =>
    index >= firstCurrent(edits) && isAt(earlier, edit) && Object.keys(edit).every((key) => key in earlier);
  const index = edits.findLastIndex(isSuperseded);
  return index < 0 ? [...edits, edit] : edits.with(index, edit);
}

/** What the edits have set at one place. */
export function editedAt(edits: readonly Edit[], place: Place): BgpFormEditInput {
  return Object.assign({}, ...edits.slice(firstCurrent(edits)).filter((edit) => isAt(edit, place)));
}
