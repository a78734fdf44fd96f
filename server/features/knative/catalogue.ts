import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const knativeCatalogue = {
  'knative/invalid-ingress': {
    severity: 'ERROR',
    title: 'Invalid Knative Ingress',
    explanation: "Knative's webhook refuses this Ingress, so it is never stored or served.",
  },
  'knative/unknown-ingress-class': {
    severity: 'WARNING',
    title: 'Misspelt ingress class',
    explanation:
      'A networking layer takes only its full class name, such as istio.ingress.networking.knative.dev. Routes with any other never become ready.',
  },
  'knative/no-ingress-class': {
    severity: 'ERROR',
    title: 'Knative Ingress without a class',
    explanation:
      'Each controller takes only Ingresses whose networking.knative.dev/ingress.class annotation names it. There is no default, and no other spelling counts.',
  },
  'knative/named-port': {
    severity: 'ERROR',
    title: 'Port given by name',
    explanation:
      'net-istio writes an empty port for a named one, and Istio refuses that VirtualService. Use the number.',
  },
  'knative/named-target-port': {
    severity: 'ERROR',
    title: 'Kourier cannot use a named targetPort',
    explanation:
      "Kourier sends straight to the pods, and reads only a number in the Service's targetPort. With a name there, requests get 503.",
  },
  'knative/rewrite-host': {
    severity: 'ERROR',
    title: 'Knative Service reached without its host',
    explanation:
      "A Knative Service's Kubernetes Service leads back to the local gateway, which routes by Host. Without rewriteHost the answer is 404.",
  },
  'knative/revision-headers': {
    severity: 'ERROR',
    title: 'Revision reached without its headers',
    explanation:
      'At zero pods and at low load the activator stands in for a Revision, and finds it by two headers. Without them the answer is 404, though a test against running pods may pass.',
  },
  'knative/probe-unroutable': {
    severity: 'WARNING',
    title: 'Readiness probe cannot be routed',
    explanation:
      'net-istio sends GET /healthz to the first host, and Kourier to every host. Both retry a 404 for ever. Traffic flows, but the Ingress never becomes Ready. Add a path that takes the probe, or under Istio let an EnvoyFilter answer it.',
  },
  'knative/headers-not-anded': {
    severity: 'ERROR',
    title: 'Only one header of an AND is tested',
    explanation:
      "net-istio before 1.14.2, and 1.15.0, keeps one of a path's header conditions, picked at random on each pass. Upgrade it, or write a VirtualService with the istio target.",
  },
  'knative/path-not-literal': {
    severity: 'WARNING',
    title: 'Path looks like a pattern',
    explanation: "A Knative Ingress's path is a literal prefix under every controller, never a regex or a glob.",
  },
  'knative/shadowed-path': {
    severity: 'WARNING',
    title: 'Path never gets a request',
    explanation:
      'The first path that fits wins, and an earlier one fits all that this one does. Move it up. Since 1.21, Kourier goes by that order only among paths of one length.',
    supersededBy: 'route/shadowed-rule',
  },
  'knative/host-conflict': {
    severity: 'WARNING',
    title: 'Host in two Knative Ingresses',
    explanation:
      'No controller merges two Ingresses for one host reliably: one hides the other, or one is refused. Put all paths of a host in one Ingress.',
  },
  'knative/invalid-traffic': {
    severity: 'ERROR',
    title: 'Invalid traffic split',
    explanation: "Knative's webhook refuses this Service or Route.",
  },
  'knative/target-not-found': {
    severity: 'ERROR',
    title: 'Target does not exist',
    explanation: 'While any target is missing, even one at 0%, Knative makes no change to the routing.',
  },
  'knative/foreign-revision': {
    severity: 'ERROR',
    title: "Another Service's Revision",
    explanation: "Since Serving 1.21 a Service's traffic may name only its own Revisions. Use a Route to mix several.",
  },
  'knative/target-failed': {
    severity: 'WARNING',
    title: 'Target has failed',
    explanation: 'While any target is not ready, even one at 0%, Knative makes no change to the routing.',
  },
  'knative/name-taken': {
    severity: 'ERROR',
    title: 'Generated name is taken',
    explanation: 'Knative needs the name for an object of its own, and does not overwrite one that it did not make.',
  },
  'knative/domain-not-claimed': {
    severity: 'ERROR',
    title: 'Domain is not claimed',
    explanation: "A DomainMapping is served only if the domain's ClusterDomainClaim names its namespace.",
  },
  'knative/visibility-ignored': {
    severity: 'WARNING',
    title: 'Visibility setting has no effect',
    explanation: 'Only the label networking.knative.dev/visibility keeps a Service off the public gateway.',
  },
  'knative/generated-object-edited': {
    severity: 'WARNING',
    title: 'Edit of a generated object',
    explanation: 'Its controller writes it back within seconds. Change its owner instead.',
  },
  'knative/config-not-understood': {
    severity: 'WARNING',
    title: "Knative's configuration is not understood",
    explanation: 'An entry is invalid, or uses template syntax that is not modelled. Nothing is predicted from it.',
  },
  'knative/not-predicted': {
    severity: 'INFO',
    title: 'Routing is not predicted',
    explanation: 'A target is not ready yet, or something that the prediction needs cannot be read.',
  },
} satisfies Catalogue;

export const report = reporterFor(knativeCatalogue);
