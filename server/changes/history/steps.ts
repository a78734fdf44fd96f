import { valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, isRecord, type KubeObject } from '../../../common/object.ts';
import { intentOf } from '../../model/kube/bookkeeping.ts';
import { provenanceOf } from '../../model/provenance.ts';
import { MASK, mayHoldSecrets } from '../../model/secrets/secrets.ts';
import { knownSecretMasker } from '../../model/secrets/text.ts';
import type { Store, Write } from '../../stores/store.ts';
import { diffOf, type ObjectChange, shownTexts } from '../change.ts';
import type { Step } from './record.ts';

/** Where a step stands now. It is observed and not recorded, since a crash can come between a write and its record. */
export type Standing = 'WRITTEN' | 'NOT_WRITTEN' | 'EDITED_SINCE';

export function stepFor(change: ObjectChange, write: Write, { rules }: Store): Step {
  const { object, file, current, result } = change;
  const provenance = current && provenanceOf(current);
  return {
    action: write.action,
    object,
    diff: diffOf(change),
    file,
    before: current && rules.backupOf(current),
    wanted: write.action === 'DELETE' ? undefined : write.object,
    after: result && authoredPart(result),
    isConfirmed: false,
    isVerbatim: write.action !== 'DELETE' && write.isVerbatim,
    layout: change.layout,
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
export function restoredObject({ before, after, source, layout }: Step, { rules }: Store): KubeObject | undefined {
  return before && rules.restored({ before, after, source, layout });
}

/** Whether `whole` is `part` with defaults filled in. */
function includes(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part) && part.length !== (Array.isArray(whole) ? whole.length : 0)) return false;
  if (!Array.isArray(part) && !isRecord(part)) return part === whole || part === null || part === undefined;
  return Object.entries(part).every(([key, member]) => includes(valueAt(whole, [key]), member));
}

/** A value that YAML reads as an anchor, a tag or a comment, and that is therefore in no object. */
const UNREAD_VALUE = /:[ \t]+(?:[&!]|#\S)|(?:pas|pw)\w*:.* #\S/i;
const OTHER_DOCUMENT = /^ ---/m;
const SECRET_AS_CONTEXT = new RegExp(`^ .*(?:stringData:|pass?w(?:or)?d:[ \\t]*(?!["']?${MASK})\\S)`, 'im');

/** An older release may have masked less than this one, so a recorded diff that shows a secret is made anew. */
export function withSafeDiff(step: Step): Step {
  const { diff, before, wanted, after } = step;
  const holders = [before, wanted, after].flatMap((object) => (object && mayHoldSecrets(object) ? [object] : []));
  const showsOwn = holders.length > 0 && (knownSecretMasker(holders)(diff) !== diff || UNREAD_VALUE.test(diff));
  const showsNeighbour = OTHER_DOCUMENT.test(diff) && SECRET_AS_CONTEXT.test(diff);
  return showsOwn || showsNeighbour ? { ...step, diff: diffOf({ ...step, ...shownTexts(before, after) }) } : step;
}
