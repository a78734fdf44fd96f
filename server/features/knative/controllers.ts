import { sameJson } from '../../../common/json.ts';
import {
  authoredPart,
  controllerOf,
  type KindId,
  type KubeObject,
  kindIdOf,
  namespaceOf,
  refOf,
} from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { Controller } from '../../model/controller.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Generation, generates, nameTakenBy, type Obstacle, stoppedBy } from './generation.ts';
import { generateHttpRoutes } from './http-routes.ts';
import { ingressClassOf } from './ingress.ts';
import { GATEWAY_API_CLASS, Label } from './names.ts';
import { authorOf, CHILD_KINDS, childrenOf, controlledBy, ownerOf } from './ownership.ts';
import { generateMappingIngress } from './serving/domain-mapping.ts';
import { generateRoute, generateRouteIngress } from './serving/route.ts';
import { generateIstioObjects } from './virtual-services.ts';

type Generate = (snapshot: Snapshot, namespace: string, name: string) => Generation;

function generator(kind: KindId, generate: (snapshot: Snapshot, owner: KubeObject) => Generation): [KindId, Generate] {
  return [
    kind,
    derive((snapshot: Snapshot, namespace: string, name: string) => {
      const owner = snapshot.get(kind, namespace, name);
      return owner ? generate(snapshot, owner) : generates([]);
    }),
  ];
}

/** In the order of the chain: each reads what the earlier ones generated. */
const GENERATORS: ReadonlyMap<KindId, Generate> = new Map([
  generator(Kind.KnativeService, generateRoute),
  generator(Kind.KnativeRoute, generateRouteIngress),
  generator(Kind.DomainMapping, generateMappingIngress),
  generator(Kind.KnativeIngress, (snapshot, ingress) =>
    (ingressClassOf(ingress) === GATEWAY_API_CLASS ? generateHttpRoutes : generateIstioObjects)(snapshot, ingress),
  ),
]);

export const OWNER_KINDS: readonly KindId[] = [...GENERATORS.keys()];

export const knativeControllers: readonly Controller[] = OWNER_KINDS.map((kind) => ({
  generates: CHILD_KINDS.get(kind) ?? [],
  reconcile: (after, before) => reconcile(kind, after, before),
}));

/** What the controller of this object's kind would make of it: one step of the chain. */
export function generationOf(snapshot: Snapshot, owner: KubeObject): Generation {
  const generation = GENERATORS.get(kindIdOf(owner))?.(snapshot, namespaceOf(owner), owner.metadata.name);
  const taken = generation?.objects.map((child) => snapshot.find(refOf(child))).find(isForeignTo(owner));
  return taken ? stoppedBy(nameTakenBy(taken)) : (generation ?? generates([]));
}

/** What stops the chain below an owner, at whichever step. */
export function obstaclesOf(snapshot: Snapshot, owner: KubeObject): readonly Obstacle[] {
  const { obstacles } = generationOf(snapshot, owner);
  return obstacles.length > 0 ? obstacles : childrenOf(snapshot, owner).flatMap((one) => obstaclesOf(snapshot, one));
}

/** Why a live Knative Ingress cannot be trusted: the draft changes its owner, to a result that we cannot predict. */
export function staleBecause(snapshot: Snapshot, ingress: KubeObject): string | undefined {
  const owner = ownerOf(snapshot, ingress);
  if (!owner || !isChangedByDraft(snapshot, authorOf(snapshot, ingress))) return undefined;
  return generationOf(snapshot, owner).obstacles.find(({ type }) => type === 'UNKNOWN')?.reason;
}

/** Two Snapshots get the identical list unless an owner or its inputs differ, so `===` finds unchanged namespaces. */
const generationsIn = derive((snapshot: Snapshot, kind: KindId, namespace: string) =>
  snapshot.list(kind, namespace).map(({ metadata }) => GENERATORS.get(kind)?.(snapshot, namespace, metadata.name)),
);

/** What would be generated for the owners that have no children yet. */
const missingChildren = derive((snapshot: Snapshot, kind: KindId) =>
  snapshot.namespacesWith(kind).flatMap((namespace) => missingChildrenIn(snapshot, kind, namespace)),
);

const missingChildrenIn = derive((snapshot: Snapshot, kind: KindId, namespace: string) =>
  snapshot
    .list(kind, namespace)
    .filter((owner) => childrenOf(snapshot, owner).length === 0)
    .flatMap((owner) => generationOf(snapshot, owner).objects),
);

/**
 * Puts in place what the controller of one kind would generate. Live children stay while the draft leaves their
 * inputs alone: that is, while the controller would make the same of `after` as of `before`.
 */
function reconcile(kind: KindId, after: Snapshot, before: Snapshot): Snapshot {
  const completed = after.edit(missingChildren(after, kind));
  if (after === before) return completed;
  const written: KubeObject[] = [];
  const removed: KubeObject[] = [];
  const namespaces = sortedUnique([after, before].flatMap((side) => side.namespacesWith(kind)));
  const touched = namespaces.filter((one) => generationsIn(after, kind, one) !== generationsIn(before, kind, one));
  const affected = touched
    .flatMap((namespace) => after.list(kind, namespace))
    .filter((owner) => isAffected(owner, after, before));
  for (const owner of affected) {
    const { objects, obstacles } = generationOf(after, owner);
    // A controller that is stuck leaves its children as they are. VirtualServices that we cannot predict must go,
    // though: their Ingress is then read from its spec, which is nearer the truth.
    const isUnknown = kind === Kind.KnativeIngress && obstacles.some(({ type }) => type === 'UNKNOWN');
    if (obstacles.length > 0 && !isUnknown) continue;
    removed.push(...childrenOf(after, owner));
    written.push(...objects.map((child) => inPlaceOf(after.find(refOf(child)), child)));
  }
  const deleted = touched.flatMap((namespace) => before.list(kind, namespace)).filter((one) => !after.find(refOf(one)));
  removed.push(...deleted.flatMap((owner) => [...childrenOf(after, owner), ...furtherGarbage(after, owner)]));
  return completed.edit(written, removed.map(refOf));
}

function isAffected(owner: KubeObject, after: Snapshot, before: Snapshot): boolean {
  const earlier = before.find(refOf(owner));
  // A draft that holds both an owner and its children was exported from a cluster, so those children are kept.
  if (!earlier) return childrenOf(after, owner).every((child) => before.find(refOf(child)));
  const [then, now] = [generationOf(before, earlier), generationOf(after, owner)];
  if (then === now) return false;
  if (then.obstacles.length > 0 && now.obstacles.length > 0) return !sameJson(earlier.spec, owner.spec);
  return !sameJson(then.objects.map(authoredPart), now.objects.map(authoredPart));
}

function isForeignTo(owner: KubeObject): (object: KubeObject | undefined) => boolean {
  return (object) => {
    if (!object) return false;
    const controller = controllerOf(object);
    return !controller || kindIdOf(controller) !== kindIdOf(owner) || controller.name !== owner.metadata.name;
  };
}

/** A controller updates its child, which keeps its identity and its age. */
function inPlaceOf(live: KubeObject | undefined, child: KubeObject): KubeObject {
  if (!live) return child;
  const { uid, creationTimestamp } = live.metadata;
  const metadata = { ...child.metadata, ...(uid && { uid }), ...(creationTimestamp && { creationTimestamp }) };
  return withProvenance({ ...child, metadata }, provenanceOf(child));
}

/** What else goes with a deleted owner, so that other routes no longer find it. */
function furtherGarbage(snapshot: Snapshot, owner: KubeObject): readonly KubeObject[] {
  if (kindIdOf(owner) !== Kind.KnativeService) return controlledBy(snapshot, owner, Kind.Service);
  return [Kind.KnativeConfiguration, Kind.KnativeRevision, Kind.Service]
    .flatMap((kind) => snapshot.list(kind, namespaceOf(owner)))
    .filter(({ metadata }) => metadata.labels?.[Label.service] === owner.metadata.name);
}
