import { perObject } from '../../model/collections.ts';
import { Kind } from '../../model/kinds.ts';
import { controllerOf, type KubeObject, refOf } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { allWorkloads, controllersAbove } from './ownership.ts';

/** The state without the workloads and pods that the garbage collector would take once the draft deletes their owner. */
export const withoutGarbage = perObject((snapshot: Snapshot): Snapshot => {
  const before = snapshot.beforeDraft();
  if (before === snapshot) return snapshot;
  const deleted = new Set(deletedObjects(before, snapshot));
  const namespaces = new Set([...deleted].flatMap(({ metadata }) => metadata.namespace ?? []));
  const garbage = [...namespaces]
    .flatMap((namespace) => [...allWorkloads(snapshot, namespace), ...snapshot.list(Kind.Pod, namespace)])
    .filter((object) => controllerOf(object) && controllersAbove(before, object).some((owner) => deleted.has(owner)));
  return snapshot.edit([], garbage.map(refOf));
});

function deletedObjects(before: Snapshot, after: Snapshot): KubeObject[] {
  return before.kinds().flatMap((kind) => {
    if (before.list(kind) === after.list(kind)) return [];
    return before
      .namespacesWith(kind)
      .filter((namespace) => before.list(kind, namespace) !== after.list(kind, namespace))
      .flatMap((namespace) => before.list(kind, namespace).filter((object) => !after.find(refOf(object))));
  });
}
