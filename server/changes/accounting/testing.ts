import type { KubeObject, ObjectRef } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { compareSides } from '../gate.ts';

const side = (snapshot: Snapshot) => ({ snapshot, files: [], data: [], passedOver: [], prefix: '' });

/** What `diff` reports of these writes and deletions. */
export const reportOf = (stored: Snapshot, objects: KubeObject[], deletions: ObjectRef[] = []) =>
  compareSides(side(stored), side(stored.edit(objects, deletions)));
