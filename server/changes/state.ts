import { expandDesigns } from '../features/designs/expand.ts';
import { withGenerated } from '../features/index.ts';
import { type Draft, EMPTY_DRAFT, layDraft } from '../model/snapshot/draft.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';

/** A cluster or folder seen through a draft. */
export interface State {
  /** What is stored. */
  readonly base: Snapshot;
  /** As the user wrote it. */
  readonly draft: Draft;
  /** What applying writes: RouteDesigns have become the objects that they compile to. */
  readonly writes: Draft;
  /** What features read: the draft laid over the base, with generated objects in place. */
  readonly snapshot: Snapshot;
}

export function stateOf(base: Snapshot, draft: Draft = EMPTY_DRAFT): State {
  const writes = expandDesigns(base, draft);
  return { base, draft, writes, snapshot: afterWrites(base, writes) };
}

/** The state once the writes are made and the controllers, the garbage collector among them, have done their part. */
export function afterWrites(base: Snapshot, writes: Draft): Snapshot {
  return withGenerated(layDraft(base, writes));
}
