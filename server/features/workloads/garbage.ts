import { changedObjects } from '../../model/changed-objects.ts';
import { perObject } from '../../model/collections.ts';
import { Kind } from '../../model/kinds.ts';
import { controllerOf, refOf } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { allWorkloads, controllersAbove } from './ownership.ts';

/** The state without the workloads and pods that the garbage collector would take once the draft deletes their owner. */
export const withoutGarbage = perObject((snapshot: Snapshot): Snapshot => {
  const before = snapshot.beforeDraft();
  if (before === snapshot) return snapshot;
  const { gone } = changedObjects(before, snapshot, before.kinds());
  const deleted = new Set(gone.filter((object) => !snapshot.find(refOf(object))));
  const namespaces = new Set([...deleted].flatMap(({ metadata }) => metadata.namespace ?? []));
  const garbage = [...namespaces]
    .flatMap((namespace) => [...allWorkloads(snapshot, namespace), ...snapshot.list(Kind.Pod, namespace)])
    .filter((object) => controllerOf(object) && controllersAbove(before, object).some((owner) => deleted.has(owner)));
  return snapshot.edit([], garbage.map(refOf));
});
