import { controllerOf, refOf } from '../../../common/object.ts';
import type { Controller } from '../../model/controller.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { changedObjects } from '../../model/snapshot/changed-objects.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { allWorkloads, controllersAbove } from './ownership.ts';

/** Removes the workloads and pods whose owner the draft deletes, as Kubernetes' garbage collector would. */
export const garbageCollector: Controller = { generates: [], reconcile: withoutGarbage };

function withoutGarbage(snapshot: Snapshot, before: Snapshot): Snapshot {
  if (before === snapshot) return snapshot;
  const { gone } = changedObjects(before, snapshot, before.kinds());
  const deleted = new Set(gone.filter((object) => !snapshot.find(refOf(object))));
  const namespaces = new Set([...deleted].flatMap(({ metadata }) => metadata.namespace ?? []));
  const garbage = [...namespaces]
    .flatMap((namespace) => [...allWorkloads(snapshot, namespace), ...snapshot.list(Kind.Pod, namespace)])
    .filter((object) => controllerOf(object) && controllersAbove(before, object).some((owner) => deleted.has(owner)));
  return snapshot.edit([], garbage.map(refOf));
}
