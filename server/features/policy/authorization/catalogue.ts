import { type Catalogue, reporterFor } from '../../../model/findings.ts';

export const authorizationCatalogue = {
  'policy/invalid': {
    severity: 'ERROR',
    title: 'Istio refuses the policy',
    explanation:
      'The schema or the webhook refuses this AuthorizationPolicy, RequestAuthentication or PeerAuthentication, so it protects nothing. Traces and plans count it as absent.',
  },
  'policy/selects-nothing': {
    severity: 'WARNING',
    title: 'Policy selects no workload',
    explanation:
      "A selector looks only in the policy's own namespace, or everywhere from the root namespace. For a gateway, that is the namespace of its pods. A PeerAuthentication with a selector is ignored in the root namespace.",
  },
  'policy/target-not-found': {
    severity: 'WARNING',
    title: 'Target is no Gateway of this namespace',
    explanation:
      "A target names a Gateway of the Gateway API in the policy's own namespace. For Istio's own Gateway kind, select the gateway's pods instead.",
  },
  'policy/not-enforced': {
    severity: 'WARNING',
    title: 'Nothing enforces the policy',
    explanation:
      'Its workloads have no sidecar, or it targets a Service that has no waypoint, so every request gets through. Turn injection on, or use a selector.',
  },
  'policy/unknown-provider': {
    severity: 'ERROR',
    title: 'Provider cannot be asked',
    explanation:
      "The mesh's `extensionProviders` lack the provider, or its entry is faulty. The CUSTOM policy then refuses every request that it matches.",
  },
  'policy/provider-conflict': {
    severity: 'ERROR',
    title: 'Two providers on one proxy',
    explanation:
      'A proxy takes one provider. With two, all of its CUSTOM policies refuse what they match. Use one provider, or select different workloads.',
  },
  'policy/deny-closes-tcp': {
    severity: 'WARNING',
    title: 'DENY with HTTP fields reaches a TCP port',
    explanation:
      'On a port that is not HTTP, a DENY rule loses its HTTP fields and keeps the rest, so a rule with only `paths` closes the port. Name the HTTP ports in the rule.',
  },
  'policy/http-rule-on-tcp': {
    severity: 'WARNING',
    title: 'ALLOW with HTTP fields on a TCP port',
    explanation:
      "On a port that is not HTTP, an ALLOW rule with any HTTP field is dropped whole. Give the port a rule of its own, or declare the Service's port as HTTP.",
  },
  'policy/service-port': {
    severity: 'WARNING',
    title: "Policy names the Service's port",
    explanation: "Policies see the pod's port, after `targetPort`. The Service's number matches nothing.",
  },
  'policy/token-not-checked': {
    severity: 'WARNING',
    title: 'No token is checked there',
    explanation:
      'A rule goes by a token, but no RequestAuthentication binds the same proxies, so no request has claims there. A check at the gateway does not count for a sidecar.',
  },
  'policy/token-not-forwarded': {
    severity: 'WARNING',
    title: 'Gateway removes a token that a backend needs',
    explanation: 'A proxy removes the token that it has checked, unless the rule has `forwardOriginalToken: true`.',
  },
  'policy/token-not-required': {
    severity: 'INFO',
    title: 'Token is checked but not required',
    explanation:
      'A RequestAuthentication refuses a bad token, but lets a request with none through. Only an AuthorizationPolicy can demand one, with `requestPrincipals`.',
  },
  'policy/identity-without-mtls': {
    severity: 'WARNING',
    title: 'Rule needs an identity that no caller has',
    explanation:
      'A caller has a principal, namespace or account only with mutual TLS, and all callers send plain text to these ports. Turn mutual TLS on for them.',
  },
  'policy/strict-under-disable': {
    severity: 'ERROR',
    title: 'STRICT workload where callers send plain text',
    explanation:
      "Callers go by the mode of the namespace or mesh. Where that is DISABLE they send plain text, which the workload's STRICT refuses. Make the broader mode PERMISSIVE.",
  },
  'policy/peer-conflict': {
    severity: 'WARNING',
    title: 'An older PeerAuthentication hides this one',
    explanation: 'At each level only the oldest PeerAuthentication counts, and they are not merged. Keep one.',
  },
  'policy/never-matches': {
    severity: 'WARNING',
    title: 'Value can never match',
    explanation:
      'Istio accepts the value, but no request has it. A star works only at the start or the end, methods are in capitals, and a principal is `DOMAIN/ns/NAMESPACE/sa/ACCOUNT`.',
  },
  'policy/unknown-account': {
    severity: 'WARNING',
    title: 'No such service account',
    explanation: 'The namespace has workloads, but none runs under this account, and no ServiceAccount has the name.',
  },
  'policy/unknown-namespace': {
    severity: 'INFO',
    title: 'No such namespace in view',
    explanation:
      'A rule names callers of a namespace of which nothing is in view. It may be misspelt, or kept elsewhere.',
  },
  'policy/allow-is-moot': {
    severity: 'WARNING',
    title: 'Another policy allows everything',
    explanation:
      'ALLOW policies add up, and one with the rule `{}` binds all the same proxies. So this policy keeps nothing out.',
  },
  'policy/gateway-shut-out': {
    severity: 'WARNING',
    title: 'Backend does not admit the gateway',
    explanation:
      "To a backend, the caller is the gateway's pod. No ALLOW rule there admits its identity, so every request of the route gets 403.",
  },
  'policy/source-address-lost': {
    severity: 'WARNING',
    title: "Gateway does not see the client's address",
    explanation:
      "Without `externalTrafficPolicy: Local`, the gateway sees a node's address, so a public range matches nobody. Behind a load balancer, use `remoteIpBlocks` with `numTrustedProxies` or the PROXY protocol.",
  },
  'policy/host-without-port': {
    severity: 'INFO',
    title: 'Host can be sent with a port',
    explanation:
      '`hosts` sees the Host header with any port, so `example.com:80` slips past. List `example.com:*` too.',
  },
  'policy/split-rule': {
    severity: 'INFO',
    title: 'Caller and operation are separate rules',
    explanation:
      'One rule lets the caller do anything, and the next lets anyone do the operation. If both were meant to hold, remove the dash before `to`.',
  },
} as const satisfies Catalogue;

export const report = reporterFor(authorizationCatalogue);
