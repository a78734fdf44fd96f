import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const istioCatalogue = {
  'istio/gateway-selects-no-pods': {
    severity: 'WARNING',
    title: 'Gateway selects no pods',
    explanation:
      "Gateway proxies are in view, and none has all the labels of the selector, so nothing serves the Gateway. Istio's Helm chart often labels its pods `istio: ingress`, where examples select `istio: ingressgateway`.",
  },
  'istio/gateway-port-not-exposed': {
    severity: 'WARNING',
    title: 'No Service leads to the server',
    explanation:
      "No Service of the gateway's pods has the server's port as its `port` or `targetPort`, so clients cannot connect. Add the port to the Service.",
  },
  'istio/gateway-protocol-conflict': {
    severity: 'ERROR',
    title: 'Two protocols on one port',
    explanation:
      'An older server without TLS holds the listener, and the two are not both HTTP. istiod drops the newer server, whatever its hosts. Move one to another port.',
  },
  'istio/listener-rejected': {
    severity: 'ERROR',
    title: 'Envoy refuses the listener',
    explanation:
      'Two TLS servers on one port give one name in different words, such as `shop/a.example.com` and `a.example.com`. Envoy then refuses the whole listener, with every other server on it.',
  },
  'istio/credential-not-found': {
    severity: 'ERROR',
    title: 'Certificate not found',
    explanation:
      "`credentialName` is a Secret in the namespace of the gateway's pods, not of the Gateway. Without it, TLS cannot start for that server.",
  },
  'istio/shared-certificate': {
    severity: 'WARNING',
    title: 'Two servers share a certificate',
    explanation:
      "A browser reuses one connection for all the names in a certificate, but each server has only its own routes, so the other's hosts get 404. Put the hosts in one server, or give each a certificate.",
  },
  'istio/protocol-mismatch': {
    severity: 'WARNING',
    title: 'No port takes these rules',
    explanation:
      '`http` rules need a port on which the proxy reads HTTP, `tls` rules one that passes TLS through, and `tcp` rules a TCP port or one that ends TLS. These rules have none, and do nothing.',
  },
  'istio/backend-not-exported': {
    severity: 'ERROR',
    title: 'Backend is hidden from the proxy',
    explanation:
      "The destination's `exportTo` leaves out the namespace where the calling proxy runs, so its requests get 503.",
  },
  'istio/claim-never-set': {
    severity: 'WARNING',
    title: 'No token is ever read',
    explanation:
      "A match on `@request.auth.claims` sees claims only where a RequestAuthentication selects the gateway's pods.",
  },
  'istio/subsets-bypassed': {
    severity: 'INFO',
    title: "A gateway bypasses the mesh's subsets",
    explanation:
      "A destination's own VirtualService is not applied, so a split that is bound to the mesh does not hold for requests from a gateway. Name the subsets in both.",
  },
  'istio/destination-rule-host-not-found': {
    severity: 'WARNING',
    title: 'DestinationRule for no host',
    explanation:
      "Its host is no Service and no ServiceEntry host, so it does nothing. A name with no dot is a Service of the rule's own namespace, and any other must be written in full.",
  },
  'istio/destination-rule-conflict': {
    severity: 'WARNING',
    title: 'Two DestinationRules disagree',
    explanation:
      "Istio pools the subsets of a host's rules, but keeps only the oldest `trafficPolicy`, and the oldest subset of each name. Merge them.",
  },
  'istio/credential-ignored': {
    severity: 'WARNING',
    title: 'Sidecars ignore the credential',
    explanation:
      'Sidecars use `credentialName` only from a DestinationRule with a `workloadSelector`. Without one, they send plain text.',
  },
  'istio/tls-mode-mismatch': {
    severity: 'ERROR',
    title: 'The pods refuse this TLS mode',
    explanation:
      "The DestinationRule fixes a TLS mode that the Service's pods do not take: mutual TLS with no sidecar, or anything else under a STRICT PeerAuthentication. With no `tls`, Istio chooses for each pod.",
  },
  'istio/sidecar-selects-nothing': {
    severity: 'WARNING',
    title: 'Sidecar selects no pods',
    explanation: "No pod or WorkloadEntry of its namespace has the selector's labels, so it does nothing.",
  },
  'istio/sidecar-conflict': {
    severity: 'WARNING',
    title: 'Two Sidecars for one pod',
    explanation:
      'A pod uses only the oldest Sidecar that fits it, and nothing is merged. Put the hosts of both in one.',
  },
  'istio/sidecar-in-ambient': {
    severity: 'WARNING',
    title: 'Sidecar with no sidecars',
    explanation: 'The namespace is in ambient mode, where a Sidecar resource limits nothing.',
  },
  'istio/service-entry-conflict': {
    severity: 'WARNING',
    title: 'Two protocols for one host and port',
    explanation:
      "Two ServiceEntries of a namespace disagree on a port's protocol, and the port may then serve neither.",
  },
  'istio/service-entry-port-shared': {
    severity: 'WARNING',
    title: 'Two hosts on one TCP port',
    explanation:
      'A ServiceEntry with no `addresses` takes every connection to its TCP port, whatever name was called. Give each entry addresses, or turn on DNS capture.',
  },
  'istio/port-protocol-conflict': {
    severity: 'WARNING',
    title: 'Two protocols for one container port',
    explanation:
      "Two Services lead to one port of a pod, one as HTTP and one not. The pod's sidecar uses the older Service's protocol for both.",
  },
  'istio/port-protocol-undeclared': {
    severity: 'INFO',
    title: 'Port with no protocol',
    explanation:
      "The sidecar guesses the protocol from the first bytes, which stalls any in which the server speaks first. Set `appProtocol`, or begin the port's name with the protocol.",
  },
  'istio/pod-missing-proxy': {
    severity: 'WARNING',
    title: 'Pod has no sidecar',
    explanation:
      'The pod would be injected today, but started without a sidecar, so no rule or policy of the mesh applies to it. Restart it.',
  },
  'istio/injection-labels-conflict': {
    severity: 'INFO',
    title: 'Namespace labels disagree',
    explanation:
      '`istio-injection` outranks `istio.io/rev`, and sidecar injection outranks ambient mode. Remove the label that is not meant.',
  },
  'istio/proxy-uid': {
    severity: 'WARNING',
    title: "Container runs as the proxy's user",
    explanation:
      "Traffic of user or group 1337 is taken for the sidecar's own, so the container's calls bypass the mesh. Use another id.",
  },
  'istio/image-auto-not-injected': {
    severity: 'ERROR',
    title: 'The image auto is never replaced',
    explanation: 'Only injection puts a real image in the place of `auto`, so these pods cannot start.',
  },
  'istio/annotation-ignored': {
    severity: 'WARNING',
    title: 'Istio does not read this setting',
    explanation:
      'Istio reads its labels and annotations from pods, so they belong on the pod template, under their exact names.',
  },
  'istio/annotation-invalid': {
    severity: 'ERROR',
    title: 'The injector refuses the annotation',
    explanation:
      'Ports are single numbers up to 65535, and ranges are CIDRs with no spaces. No pod can be created until it is corrected.',
  },
  'istio/envoy-filter-patch-ignored': {
    severity: 'WARNING',
    title: 'EnvoyFilter patch does nothing',
    explanation:
      'A ROUTE_CONFIGURATION can only be merged, and REPLACE works only on HTTP, network and listener filters and on virtual hosts.',
  },
  'istio/invalid-gateway': {
    severity: 'ERROR',
    title: 'Istio refuses the Gateway',
    explanation:
      "Istio's webhook, or the schema of its CRD, refuses the Gateway, so it cannot be applied. The message names the field and the rule.",
  },
  'istio/invalid-virtual-service': {
    severity: 'ERROR',
    title: 'Istio refuses the VirtualService',
    explanation:
      "Istio's webhook, or the schema of its CRD, refuses the VirtualService, so it cannot be applied. The message names the field and the rule.",
  },
  'istio/invalid-destination-rule': {
    severity: 'ERROR',
    title: 'Istio refuses the DestinationRule',
    explanation:
      "Istio's webhook, or the schema of its CRD, refuses the DestinationRule, so it cannot be applied. The message names the field and the rule.",
  },
  'istio/invalid-service-entry': {
    severity: 'ERROR',
    title: 'Istio refuses the ServiceEntry',
    explanation:
      "Istio's webhook, or the schema of its CRD, refuses the ServiceEntry, so it cannot be applied. The message names the field and the rule.",
  },
  'istio/invalid-sidecar': {
    severity: 'ERROR',
    title: 'Istio refuses the Sidecar',
    explanation:
      "Istio's webhook, or the schema of its CRD, refuses the Sidecar, so it cannot be applied. The message names the field and the rule.",
  },
} satisfies Catalogue;

export type IstioCode = keyof typeof istioCatalogue;

export const report = reporterFor(istioCatalogue);
