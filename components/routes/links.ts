import { designerHref, objectHref, type Ref } from '@/client/refs';
import { kindIdOf } from '@/common/object';
import { knativeServiceHref } from '@/components/knative/parts';

const DESIGNED_KINDS = [
  'RouteDesign.signalbox.dev',
  'VirtualService.networking.istio.io',
  'HTTPRoute.gateway.networking.k8s.io',
  'Ingress.networking.k8s.io',
  'Ingress.networking.internal.knative.dev',
];

/** Where an object that routes are written in is edited. A kind that has no form is edited as YAML. */
export function routeEditorHref(ref: Ref): string {
  if (kindIdOf(ref) === 'Service.serving.knative.dev') return knativeServiceHref(ref);
  return DESIGNED_KINDS.includes(kindIdOf(ref)) ? designerHref(ref) : objectHref(ref);
}

/** Undefined for a kind that the designer cannot open. */
export function convertHref(ref: Ref): string | undefined {
  return DESIGNED_KINDS.includes(kindIdOf(ref)) ? `${designerHref(ref)}&convert=1` : undefined;
}

/** Whether it converts to HTTPRoutes, although the designer cannot open it. */
export function convertsDirectly(ref: Ref): boolean {
  return /^(IngressRoute\.traefik\.(io|containo\.us)|Route\.route\.openshift\.io)$/.test(kindIdOf(ref));
}
