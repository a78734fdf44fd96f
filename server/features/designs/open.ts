import type { Field } from '../../../common/field.ts';
import { compact } from '../../../common/json.ts';
import { authoredPart, type KubeObject, kindIdOf, namespaceOf, type ObjectRef, refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { provenanceOf } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { authorOf, isControllerGenerated } from '../knative/ownership.ts';
import { steeringOf } from '../rollouts/steered-routes.ts';
import { type CarriedDesign, carriedDesign, carriedTests } from './annotations.ts';
import { readRoute } from './opening/read-route.ts';
import { DESIGN_API_VERSION } from './schema.ts';
import { TARGET_NAMES, TARGETS, targetOf } from './targets/targets.ts';

export type OpenedDesign =
  | {
      readonly source: 'STORED' | 'AS_WRITTEN' | 'EDITED_ELSEWHERE' | 'HAND_WRITTEN';
      readonly object: KubeObject;
      readonly design: KubeObject;
      /** What the object has and the design does not say. An edit of the design leaves these alone. */
      readonly kept: readonly Field[];
    }
  /** A controller makes the object, so `owner` is what to edit. It is undefined where we cannot see it. */
  | { readonly source: 'GENERATED'; readonly object: KubeObject; readonly owner: KubeObject | undefined };

/** Opens a RouteDesign, be it stored or carried by its object, or any route object. */
export function openRef(snapshot: Snapshot, ref: ObjectRef): OpenedDesign | undefined {
  const isDesign = kindIdOf(ref) === Kind.RouteDesign;
  const object = snapshot.find(ref) ?? (isDesign ? objectOpenedAs(snapshot, ref) : undefined);
  return object && openDesign(snapshot, object);
}

/** A hand-written object opens as a design of its own name, so that name must lead back to it. */
function objectOpenedAs(snapshot: Snapshot, design: ObjectRef): KubeObject | undefined {
  const namesakes = namesakesOf(snapshot, design);
  return namesakes.length === 1 ? namesakes[0] : objectOfDesign(snapshot, design);
}

export function openDesign(snapshot: Snapshot, object: KubeObject): OpenedDesign | undefined {
  if (kindIdOf(object) === Kind.RouteDesign)
    return { source: 'STORED', object, design: authoredPart(object), kept: [] };
  const target = targetOf(object);
  if (!target) return undefined;
  if (isControllerGenerated(object)) {
    const owner = authorOf(snapshot, object);
    return { source: 'GENERATED', object, owner: owner === object ? undefined : owner };
  }
  const carried = carriedDesign(object);
  const compiledFrom = designBehind(object);
  const stored = compiledFrom && snapshot.find(refOf(compiledFrom));
  if (stored) return openDesign(snapshot, stored);
  if (carried?.isCurrent) {
    const design = compiledFrom ? authoredPart(compiledFrom) : designNamedAfter(object, carried);
    return { source: 'AS_WRITTEN', object, design, kept: [] };
  }
  const steering = steeringOf(snapshot, object);
  if (steering?.writes === 'WHOLE') return { source: 'GENERATED', object, owner: steering.rollout.object };
  const { spec, kept } = readRoute(snapshot, object, target);
  const design = compiledFrom ? authoredPart(compiledFrom) : designNamedAfter(object, { spec });
  return { source: carried ? 'EDITED_ELSEWHERE' : 'HAND_WRITTEN', object, design, kept };
}

/** The RouteDesign, stored or in the draft, that this very object was compiled from. */
export function designBehind(object: KubeObject): KubeObject | undefined {
  const provenance = provenanceOf(object);
  return provenance?.type === 'generated' && kindIdOf(provenance.from) === Kind.RouteDesign
    ? provenance.from
    : undefined;
}

/** The route objects of a design's name, in any of the four APIs, that no controller makes. */
export function namesakesOf(
  snapshot: Snapshot,
  { namespace, name }: Pick<ObjectRef, 'namespace' | 'name'>,
): KubeObject[] {
  return TARGET_NAMES.flatMap((target) => snapshot.get(TARGETS[target].kindId, namespace, name) ?? []).filter(
    (object) => !isControllerGenerated(object),
  );
}

/** The object that a design was compiled to. */
export function objectOfDesign(
  snapshot: Snapshot,
  design: Pick<ObjectRef, 'namespace' | 'name'>,
): KubeObject | undefined {
  const namesakes = namesakesOf(snapshot, design);
  return namesakes.find(designBehind) ?? namesakes.find(carriedDesign);
}

/** One object for each design: the stored RouteDesign, or else the route object that carries it. */
export function listDesigns(snapshot: Snapshot, namespace?: string): KubeObject[] {
  const carriers = TARGET_NAMES.flatMap((target) => snapshot.list(TARGETS[target].kindId, namespace)).filter(
    (object) => carriedDesign(object) && !snapshot.get(Kind.RouteDesign, namespaceOf(object), object.metadata.name),
  );
  return [...snapshot.list(Kind.RouteDesign, namespace), ...carriers];
}

function designNamedAfter(object: KubeObject, { spec, labels, annotations }: CarriedDesign): KubeObject {
  const { name, namespace } = object.metadata;
  return {
    apiVersion: DESIGN_API_VERSION,
    kind: 'RouteDesign',
    metadata: { name, namespace, ...compact({ labels, annotations }) },
    spec: { ...spec, ...compact({ tests: carriedTests(object) }) },
  };
}
