import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const routeCatalogue = {
  'route/backend-not-found': {
    severity: 'ERROR',
    title: 'Backend not found',
    explanation:
      'A backend or mirror is no Service and no ServiceEntry host. Its share of the requests gets 503 (500 from an HTTPRoute), and the next rule is not tried. Traefik drops the whole route instead, Kourier the whole Ingress, and OpenShift gives the share to the other backends. Istio expands only a name with no dot, so `web.shop` is not a Service.',
  },
  'route/backend-port-not-found': {
    severity: 'ERROR',
    title: 'Backend has no such port',
    explanation:
      "The Service has no port of that number or name. A route names the Service's `port`, not its `targetPort`.",
  },
  'route/backend-port-required': {
    severity: 'ERROR',
    title: 'Backend needs a port',
    explanation:
      "An Istio destination names no port, so Istio uses the one that the request came in on, which the destination lacks. A destination's only port is used instead, except by an `http` rule in the mesh.",
  },
  'route/subset-not-found': {
    severity: 'ERROR',
    title: 'Subset not defined',
    explanation:
      "No DestinationRule that the calling proxy gets defines the subset, so its requests get 503. Apply the DestinationRule first, and export it to the proxy's namespace.",
  },
  'route/subset-selects-no-pods': {
    severity: 'WARNING',
    title: 'Subset has no pods',
    explanation:
      "A route sends requests to the subset, but none of the Service's pods or pod templates has its labels. Those requests get 503.",
  },
  'route/gateway-not-found': {
    severity: 'ERROR',
    title: 'Gateway not found',
    explanation:
      "The route names a Gateway or ListenerSet that does not exist, so it serves nothing there. A bare name means the route's own namespace, and Istio's Gateway is not the Gateway API's.",
  },
  'route/parent-service-not-found': {
    severity: 'WARNING',
    title: 'Parent Service not found',
    explanation:
      "The route's parent is a Service, or a port of one, that does not exist. The route then steers nothing, and calls go on as if it were not there.",
  },
  'route/listener-not-found': {
    severity: 'ERROR',
    title: 'Listener not found',
    explanation:
      "No listener of the Gateway fits the parentRef's `sectionName` and `port`, so the route does not attach.",
  },
  'route/not-allowed-by-listener': {
    severity: 'ERROR',
    title: 'Listener refuses the route',
    explanation:
      "By default a listener takes routes from its own namespace only. The Gateway's owner must widen `allowedRoutes`, or the route must move.",
  },
  'route/listener-set-not-allowed': {
    severity: 'ERROR',
    title: 'Gateway refuses the ListenerSet',
    explanation:
      "By default a Gateway takes no ListenerSet, so the set's listeners and routes serve nothing. The Gateway's owner must set `allowedListeners.namespaces.from`.",
  },
  'route/listener-conflict': {
    severity: 'ERROR',
    title: 'Two listeners claim one port',
    explanation:
      "Listeners on one port conflict if they have the same protocol and hostname, or if either is TCP. Within a Gateway none of them serves. Otherwise the Gateway's stays, or else that of the oldest ListenerSet.",
  },
  'route/host-not-in-gateway': {
    severity: 'WARNING',
    title: 'Gateway does not take the host',
    explanation:
      "None of the route's hosts meets a host that the Gateway offers it, so it serves nothing there. A wildcard never covers the bare domain.",
  },
  'route/reference-not-permitted': {
    severity: 'ERROR',
    title: 'Backend needs a ReferenceGrant',
    explanation:
      "A route on a Gateway may use a Service of another namespace only if a ReferenceGrant in the Service's namespace allows it. Until then those requests get 500.",
  },
  'route/not-exported': {
    severity: 'WARNING',
    title: 'Hidden from its gateway',
    explanation:
      "`exportTo` must include the namespace where the gateway's pods run, or the gateway never sees the VirtualService.",
  },
  'route/gateway-conflict': {
    severity: 'ERROR',
    title: 'Two Gateways claim one host',
    explanation:
      'Two servers with `tls` have one host on one port of the same proxies, and istiod drops the newer one whole, with its other hosts. Plain HTTP servers may share hosts.',
  },
  'route/mesh-host-conflict': {
    severity: 'ERROR',
    title: 'Two VirtualServices for one mesh host',
    explanation:
      'Sidecars do not join VirtualServices: only the oldest for a host counts. Merge them, or use a delegate. One that `exportTo` keeps to a namespace may override a public one.',
  },
  'route/shadowed-rule': {
    severity: 'WARNING',
    title: 'Rule is never reached',
    explanation:
      'Every request that the rule matches, on every host, port and gateway that it serves, goes to other rules. Move it up, narrow the others, or remove it.',
  },
  'route/shadowed-match': {
    severity: 'INFO',
    title: 'Match is never reached',
    explanation:
      'Every request of one match goes to other rules, though the rule is still reached through another match.',
  },
  'route/ambiguous-order': {
    severity: 'WARNING',
    title: 'Only age decides between two rules',
    explanation:
      'A request fits rules with different actions in two objects, and only their age or name decides. Recreating one, as a restore or a new cluster does, can move that traffic. A rule is reported against at most ten other objects.',
    supersededBy: 'knative/host-conflict',
  },
  'route/wildcard-host-hidden': {
    severity: 'INFO',
    title: 'Wildcard hidden by a more specific host',
    explanation:
      'Istio and Envoy Gateway pick one virtual host for a request and never fall back. What only the wildcard serves is a 404 on the more specific host.',
  },
  'route/delegate-not-found': {
    severity: 'ERROR',
    title: 'Delegate cannot be used',
    explanation:
      "A delegate must exist, have no hosts, be exported to the root's namespace, and not delegate again. Otherwise Istio drops the rule that names it.",
  },
  'route/delegate-conflict': {
    severity: 'WARNING',
    title: 'Delegate rule is dropped',
    explanation:
      "Each match of a delegate's rule must fit inside a match of the root's rule, and neither may be a regex. Otherwise Istio drops the whole rule.",
  },
  'route/invalid-regex': {
    severity: 'ERROR',
    title: 'Invalid regular expression',
    explanation:
      'Istio, Envoy Gateway and Traefik take RE2, which has no look-around and no back-references, and Istio only 1 to 1,024 bytes of it. For "not", use a rule that comes first, or Istio’s `withoutHeaders`.',
  },
  'route/invalid-weights': {
    severity: 'ERROR',
    title: 'Invalid weights',
    explanation: 'The weights of a split must not total 0, and those of a Knative Ingress must total 100.',
    supersededBy: 'knative/invalid-ingress',
  },
  'route/rewrite-double-slash': {
    severity: 'WARNING',
    title: 'Rewrite doubles a slash',
    explanation:
      'Istio replaces the matched prefix character for character: rewriting `/api` to `/` turns `/api/x` into `//x`.',
  },
  'route/literal-wildcard': {
    severity: 'WARNING',
    title: 'Star in a literal path',
    explanation:
      'In an exact or prefix path, `*` is an ordinary character. A prefix already takes everything below it.',
    supersededBy: 'knative/path-not-literal',
  },
  'route/redirect-loop': {
    severity: 'ERROR',
    title: 'Redirect loop',
    explanation:
      "Following the rule's redirects comes back to a URL already visited, or never ends. Narrow the match so that it leaves out the target.",
  },
  'route/forwarding-loop': {
    severity: 'ERROR',
    title: 'Forwarding loop',
    explanation:
      "The rule's backend leads back into a gateway, where the request meets the same rule again. Rewrite the host, or name the final Service.",
  },
  'route/ingress-class-not-found': {
    severity: 'WARNING',
    title: 'No controller takes the Ingress',
    explanation:
      'Its `ingressClassName` is no IngressClass, or it has none while no class is the default and ingress-nginx is not told to watch such Ingresses.',
  },
  'route/not-accepted': {
    severity: 'WARNING',
    title: 'The Gateway has not accepted the route',
    explanation:
      "The route's status says so of its present generation, so it serves nothing there. The message quotes the controller's reason.",
    supersededBy: 'route/not-allowed-by-listener',
  },
  'route/certificate-not-found': {
    severity: 'WARNING',
    title: 'A listener cannot load its certificate',
    explanation:
      "A Gateway API listener looks for the Secret in its Gateway's namespace, or in another one with a ReferenceGrant. With no certificate, TLS cannot start.",
  },
  'route/external-name-backend': {
    severity: 'WARNING',
    title: 'Backend is an ExternalName',
    explanation:
      'The Gateway API says that an implementation should not serve an ExternalName Service, and many do not. Name the Service that it stands for.',
  },
  'envoy-gateway/external-name-backend': {
    severity: 'ERROR',
    title: 'Envoy Gateway serves no ExternalName',
    explanation:
      "That backend's share of the requests gets 500. Name the Service that it stands for, with a ReferenceGrant if it is in another namespace.",
  },
  'route/check-undecided': {
    severity: 'INFO',
    title: 'A check did not finish',
    explanation:
      'The rules of a host tell too many kinds of request apart, so the absence of the named fault is not proven. The usual cause is a regex that counts characters after an open start, such as `.*a.{30}`. Anchor it, or use exact and prefix matches.',
  },
} satisfies Catalogue;

export const report = reporterFor(routeCatalogue);
