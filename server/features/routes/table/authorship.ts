import type { Origin } from '../../../model/field.ts';
import { controllerOf, type KubeObject } from '../../../model/object.ts';
import { authoredOrigin } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { authorOf, isControllerGenerated } from '../knative/ownership.ts';
import { knativeIngressOrigin } from '../knative/virtual-services.ts';

/** The place that a person wrote, behind any design or Knative object, predicted or live. */
export function writtenOrigin(snapshot: Snapshot, origin: Origin): Origin {
  const { object, path } = authoredOrigin(knativeIngressOrigin(snapshot, origin));
  const author = authorOf(snapshot, object);
  return author === object ? { object, path } : authoredOrigin({ object: author, path: [] });
}

/** Whether net-istio made this VirtualService from that Knative Ingress. */
export function isMadeFrom(object: KubeObject, { metadata }: KubeObject): boolean {
  return (
    isControllerGenerated(object) &&
    object.metadata.namespace === metadata.namespace &&
    controllerOf(object)?.name === metadata.name
  );
}
