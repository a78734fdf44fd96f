// The annotations of AWS's Load Balancer Controller that hold JSON:
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/225f445/docs/guide/ingress/annotations.md
import { Field } from '../../../../../../common/field.ts';
import type { KubeObject } from '../../../../../../common/object.ts';

export const ALB_ANNOTATIONS = 'alb.ingress.kubernetes.io/';
/** As the name of a backend's port, it means the action of that backend's name, and no Service. */
export const USE_ANNOTATION = 'use-annotation';

export function annotationAt(ingress: KubeObject, name: string): Field {
  return Field.of(ingress, 'metadata', 'annotations', ALB_ANNOTATIONS + name);
}

/** Go reads JSON's keys in any case, so these are in lower case. It holds nothing if the text is no JSON. */
export function jsonAt(ingress: KubeObject, name: string): Field {
  const annotation = annotationAt(ingress, name);
  const lowerCased = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).map(([key, it]) => [key.toLowerCase(), it]))
      : value;
  try {
    return annotation.holding(JSON.parse(annotation.text() ?? '', lowerCased));
  } catch {
    return annotation.holding(undefined);
  }
}
