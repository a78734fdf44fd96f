import { groupBy, perObject } from '../../../common/collections.ts';
import { controllerOf, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, onEach } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** The kinds that each owner's controller generates, as far as we predict them. */
export const CHILD_KINDS: ReadonlyMap<KindId, readonly KindId[]> = new Map<KindId, readonly KindId[]>([
  [Kind.KnativeService, [Kind.KnativeRoute]],
  [Kind.KnativeRoute, [Kind.KnativeIngress]],
  [Kind.DomainMapping, [Kind.KnativeIngress]],
  [Kind.KnativeIngress, [Kind.IstioGateway, Kind.VirtualService, Kind.HttpRoute]],
]);

const byController = perObject((objects: readonly KubeObject[]) =>
  groupBy(objects, (object) => {
    const controller = controllerOf(object);
    return controller && `${kindIdOf(controller)}/${controller.name}`;
  }),
);

/** Whether one of Knative's controllers makes this object, be it live or predicted. */
export function isControllerGenerated(object: KubeObject): boolean {
  const controller = controllerOf(object);
  return !!controller && !!CHILD_KINDS.get(kindIdOf(controller))?.includes(kindIdOf(object));
}

export function controlledBy(snapshot: Snapshot, owner: KubeObject, kind: KindId): readonly KubeObject[] {
  const { namespace, name } = owner.metadata;
  return byController(snapshot.list(kind, namespace)).get(`${kindIdOf(owner)}/${name}`) ?? [];
}

export function childrenOf(snapshot: Snapshot, owner: KubeObject): KubeObject[] {
  return (CHILD_KINDS.get(kindIdOf(owner)) ?? []).flatMap((kind) => controlledBy(snapshot, owner, kind));
}

/** The whole chain below an owner, each object before its own children. */
export function descendantsOf(snapshot: Snapshot, owner: KubeObject): KubeObject[] {
  return childrenOf(snapshot, owner).flatMap((child) => [child, ...descendantsOf(snapshot, child)]);
}

/** One step up Knative's chain. */
export function ownerOf(snapshot: Snapshot, object: KubeObject): KubeObject | undefined {
  const controller = controllerOf(object);
  if (!controller || !isControllerGenerated(object)) return undefined;
  return snapshot.get(kindIdOf(controller), object.metadata.namespace, controller.name);
}

/** The top of Knative's chain: the object to edit. It is the object itself where we can see no owner. */
export function authorOf(snapshot: Snapshot, object: KubeObject): KubeObject {
  const owner = ownerOf(snapshot, object);
  return owner ? authorOf(snapshot, owner) : object;
}

/** What Knative's controllers generate is judged through the object that a person wrote. */
export function onEachAuthored(kinds: readonly KindId[], checks: readonly ObjectCheck[]): Check {
  return onEach(kinds, [
    (snapshot, object) => (isControllerGenerated(object) ? [] : checkObject(checks, snapshot, object)),
  ]);
}
