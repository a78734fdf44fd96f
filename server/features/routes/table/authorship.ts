import { Kind } from '../../../model/kinds.ts';
import { controllerOf, type KubeObject, kindIdOf } from '../../../model/object.ts';
import { provenanceOf } from '../../../model/provenance.ts';

/** The name of the Knative Ingress that net-istio made, or would make, this object from. */
export function knativeIngressOf(object: KubeObject): string | undefined {
  const provenance = provenanceOf(object);
  if (provenance?.type === 'generated' && kindIdOf(provenance.from) === Kind.KnativeIngress) {
    return provenance.from.metadata.name;
  }
  const owner = controllerOf(object);
  return owner && kindIdOf(owner) === Kind.KnativeIngress ? owner.name : undefined;
}
