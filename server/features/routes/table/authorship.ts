import type { Origin } from '../../../../common/field.ts';
import { controllerOf, type KubeObject } from '../../../../common/object.ts';
import { authoredOrigin, provenanceOf } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { authorOf, isControllerGenerated, ownerOf } from '../../knative/ownership.ts';
import { knativeIngressOrigin } from '../../knative/virtual-services.ts';

/** The place that a person wrote, behind any design or Knative object, predicted or live. */
export function writtenOrigin(snapshot: Snapshot, origin: Origin): Origin {
  const { object, path } = authoredOrigin(knativeIngressOrigin(snapshot, origin));
  const author = authorOf(snapshot, object);
  return author === object ? { object, path } : authoredOrigin({ object: author, path: [] });
}

/** For a place in one of net-istio's VirtualServices, the place in its Knative Ingress; any other place is itself. */
export function routeOrigin(snapshot: Snapshot, origin: Origin): Origin {
  const provenance = provenanceOf(origin.object);
  if (origin.object.kind !== 'VirtualService' || !isControllerGenerated(origin.object)) return origin;
  if (provenance?.type !== 'generated') return knativeIngressOrigin(snapshot, origin);
  const object = ownerOf(snapshot, origin.object) ?? provenance.from;
  return { object, path: provenance.originOf?.(origin.path).path ?? [] };
}

/** Whether a networking layer made this route from that Knative Ingress. */
export function isMadeFrom(object: KubeObject, { metadata }: KubeObject): boolean {
  return (
    isControllerGenerated(object) &&
    object.metadata.namespace === metadata.namespace &&
    controllerOf(object)?.name === metadata.name
  );
}
