import { UserError } from '../../../common/errors.ts';
import { describeObject, describeRef, type KubeObject, keyOfRef, type ObjectRef } from '../../../common/object.ts';
import type { Draft } from '../../model/snapshot/draft.ts';
import type { Store } from '../../stores/store.ts';
import type { PlanWarning } from '../warnings.ts';
import { listChanges, requireChange } from './history.ts';
import type { ChangeRecord, Step } from './record.ts';
import { restoredObject, standingOf } from './steps.ts';

/** A draft that undoes or finishes a recorded change. It is made on the server, since it may hold secrets. */
export interface FollowUp {
  readonly purpose: 'UNDO' | 'FINISH';
  readonly changeId: string;
  readonly draft: Draft;
  /** The keys of the objects that are written verbatim. */
  readonly verbatim: ReadonlySet<string>;
  readonly warnings: readonly PlanWarning[];
}

export async function followUpFor(store: Store, purpose: FollowUp['purpose'], changeId: string): Promise<FollowUp> {
  const record = await requireChange(store, changeId);
  refuseUnlessOpen(record, purpose);
  const objects: KubeObject[] = [];
  const deletions: ObjectRef[] = [];
  const edited: Step[] = [];
  for (const step of record.steps) {
    const current = await store.read(step.object);
    const standing = standingOf(step, current);
    if (standing === (purpose === 'UNDO' ? 'NOT_WRITTEN' : 'WRITTEN')) continue;
    if (standing === 'EDITED_SINCE') edited.push(step);
    const object = purpose === 'UNDO' ? restoredObject(step, store) : step.wanted;
    if (object && current) refuseWhileDeleting(store, current);
    if (object) objects.push(object);
    else deletions.push(step.object);
  }
  const history = edited.length > 0 ? await listChanges(store) : [];
  const later = history.filter(({ startedAt, state }) => startedAt > record.startedAt && state !== 'ROLLED_BACK');
  const warnings = edited.map(({ object }) => laterEdit(object, later));
  const verbatim = record.steps.flatMap((step) => (purpose === 'UNDO' || step.isVerbatim ? keyOfRef(step.object) : []));
  return { purpose, changeId, draft: { objects, deletions }, verbatim: new Set(verbatim), warnings };
}

/** A deletion cannot be called off, so whatever was written now would go with the object. */
function refuseWhileDeleting({ rules }: Store, current: KubeObject): void {
  const deletion = current.metadata.deletionTimestamp && rules.rolloutOf?.(current, 'DELETE');
  if (!deletion) return;
  const message = `${describeObject(current)} cannot be put back yet. ${deletion.message} Try again once it is gone.`;
  throw new UserError('STALE_PLAN', message);
}

export function canFollowUp({ state }: ChangeRecord, purpose: FollowUp['purpose']): boolean {
  return state === 'UNFINISHED' || (purpose === 'UNDO' && ['APPLIED', 'FINISHED_LATER', 'DISMISSED'].includes(state));
}

function refuseUnlessOpen(record: ChangeRecord, purpose: FollowUp['purpose']): void {
  if (canFollowUp(record, purpose)) return;
  const reasons: Partial<Record<ChangeRecord['state'], string>> = {
    APPLYING: 'it is still being applied',
    ROLLED_BACK: 'it failed and was rolled back',
    UNDONE: `change ${record.settledBy} has undone it`,
  };
  const verb = purpose === 'UNDO' ? 'undone' : 'finished';
  const reason = reasons[record.state] ?? 'it is not unfinished';
  throw new UserError('STALE_PLAN', `Change ${record.id} cannot be ${verb}: ${reason}.`);
}

function laterEdit(object: ObjectRef, later: readonly ChangeRecord[]): PlanWarning {
  const culprit = later.find(({ steps }) => steps.some((step) => keyOfRef(step.object) === keyOfRef(object)));
  const by = culprit ? `, by ${culprit.author} in change ${culprit.id}` : '';
  const message = `${describeRef(object)} has been changed since${by}. Applying this discards that later edit.`;
  return { code: 'LATER_EDIT', object, message };
}
