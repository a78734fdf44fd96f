import { valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, isRecord, type KubeObject } from '../../../common/object.ts';
import { intentOf } from '../../model/kube/bookkeeping.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import type { Store, Write } from '../../stores/store.ts';
import { diffOf, type ObjectChange } from '../change.ts';
import type { Step } from './record.ts';

/** Where a step stands now. It is observed and not recorded, since a crash can come between a write and its record. */
export type Standing = 'WRITTEN' | 'NOT_WRITTEN' | 'EDITED_SINCE';

export function stepFor(change: ObjectChange, write: Write, { identity }: Store): Step {
  const { object, file, current, result } = change;
  const provenance = current && provenanceOf(current);
  return {
    action: write.action,
    object,
    diff: diffOf(change),
    file,
    // In a dump, status and the like are part of the user's file.
    before: current && (identity.type === 'FOLDER' ? current : authoredPart(current)),
    wanted: write.action === 'DELETE' ? undefined : write.object,
    after: result && authoredPart(result),
    isConfirmed: false,
    source: provenance?.type === 'text' && provenance.path.length === 0 ? provenance.document : undefined,
  };
}

export function confirmed(step: Step, stored: KubeObject | undefined): Step {
  return { ...step, after: stored && authoredPart(stored), isConfirmed: true };
}

export function standingOf({ before, wanted, after, isConfirmed }: Step, current: KubeObject | undefined): Standing {
  const live = current?.metadata.deletionTimestamp && !after ? undefined : current;
  const is = (object: KubeObject | undefined): boolean => sameJson(object && intentOf(object), live && intentOf(live));
  if (is(after)) return 'WRITTEN';
  if (is(before)) return 'NOT_WRITTEN';
  // A real write allocates other addresses than its dry run did, and some writes had no dry run.
  return !isConfirmed && wanted && live && includes(live, intentOf(wanted)) ? 'WRITTEN' : 'EDITED_SINCE';
}

/** What to write to take a step back; nothing if that means deleting the object. */
export function restoredObject({ before, after, source }: Step, { identity }: Store): KubeObject | undefined {
  if (!before) return undefined;
  if (identity.type === 'FOLDER') {
    return withProvenance({ ...before }, source && { type: 'text', document: source, path: [], isRestored: true });
  }
  const changedFinalizers = after && !sameJson(before.metadata.finalizers, after.metadata.finalizers);
  const finalizers = changedFinalizers ? (before.metadata.finalizers ?? []) : undefined;
  return withValueAt(intentOf(before), ['metadata', 'finalizers'], finalizers);
}

/** Whether `whole` is `part` with defaults filled in. */
function includes(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part) && part.length !== (Array.isArray(whole) ? whole.length : 0)) return false;
  if (!Array.isArray(part) && !isRecord(part)) return part === whole || part === null || part === undefined;
  return Object.entries(part).every(([key, member]) => includes(valueAt(whole, [key]), member));
}
