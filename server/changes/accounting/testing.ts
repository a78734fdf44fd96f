import type { KubeObject, ObjectRef } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { compareSides } from '../diff/compare-sides.ts';

const side = (snapshot: Snapshot) => ({ snapshot, files: [], data: [], passedOver: [], prefix: '' });

/** What `diff` reports of these writes and deletions. */
export const reportOf = (stored: Snapshot, objects: KubeObject[], deletions: ObjectRef[] = []) =>
  compareSides(side(stored), side(stored.edit(objects, deletions)));
