// What would replace each thing of ingress-nginx that is not written.
import type { Dialect } from '../dialect.ts';

/** The first that fits a setting's name holds. `usual` is for the classes that are not named. */
type Advice = readonly [names: RegExp, { readonly usual: string } & Partial<Record<Dialect['id'], string>>];

const ADVICE: readonly Advice[] = [
  [
    /^(global-)?auth-url$/,
    {
      ENVOY_GATEWAY:
        'Add a SecurityPolicy with `extAuth` or `oidc`. One is written only for a plain http URL of a Service, with no query, variable or further header.',
      ISTIO: 'Add an AuthorizationPolicy with `action: CUSTOM`, and the login among the mesh’s `extensionProviders`.',
      TRAEFIK: 'Name a Middleware with `forwardAuth` in an ExtensionRef filter.',
      usual: 'Use the class’s own policy for external logins.',
    },
  ],
  [
    /^auth-type$/,
    {
      ENVOY_GATEWAY: 'Add a SecurityPolicy with `basicAuth`. Digests have no equivalent.',
      TRAEFIK: 'Name a Middleware with `basicAuth` or `digestAuth` in an ExtensionRef filter.',
      usual: 'Use the class’s own policy for passwords, or an external login.',
    },
  ],
  [
    /-source-range$|^block-cidrs$/,
    {
      ENVOY_GATEWAY:
        'Add a SecurityPolicy with `authorization`. Behind a load balancer, a ClientTrafficPolicy must first say how to find the caller’s address.',
      ISTIO: 'Add an AuthorizationPolicy with `remoteIpBlocks` for the Gateway.',
      TRAEFIK: 'Name a Middleware with `ipAllowList` in an ExtensionRef filter.',
      usual: 'Use the class’s own policy for addresses.',
    },
  ],
  [
    /^auth-tls-secret$/,
    {
      ENVOY_GATEWAY:
        'Add a ClientTrafficPolicy with `tls.clientValidation` for the host’s listener. It can test `subjectAltNames`, but no CN.',
      usual:
        'Put the CA in a ConfigMap, and name it under the Gateway’s `tls.frontend`. That holds for a whole port, so the host needs a Gateway of its own.',
    },
  ],
  [
    /^auth-tls-(verify-client|pass-)/,
    {
      usual:
        'Have the Gateway pass the certificate on, as in X-Forwarded-Client-Cert, and the backend read that. It must no longer trust nginx’s ssl-client-… headers.',
    },
  ],
  [
    /auth-signin$/,
    {
      usual:
        'Callers with no session would get 401 instead of the sign-in page. Ask the login at a path that redirects by itself, or use the class’s own OIDC.',
    },
  ],
  [/^satisfy$/, { usual: 'Every guard of a rule must pass, so keep one of the logins.' }],
  [/^ssl-passthrough$/, { usual: 'Add a TLS listener with `mode: Passthrough`, and a TLSRoute.' }],
  [
    /^cors-allow-origin$/,
    {
      ENVOY_GATEWAY: 'Use `cors` in a SecurityPolicy in place of the filter. It takes origins of any scheme.',
      TRAEFIK: 'Name a Middleware with `headers` in place of the filter.',
      usual: 'Use the class’s own policy for CORS, or have the backend answer it.',
    },
  ],
  [/^cors-allow-methods$/, { usual: 'Give the filter `allowMethods: ["*"]`, or have the backend answer preflights.' }],
  [
    /^block-(user-agents|referers)$/,
    { usual: 'Refuse those requests by their header, with the class’s own policy or with rules that have no backend.' },
  ],
  [/modsecurity|owasp/, { usual: 'Use a firewall that the class supports, such as Coraza.' }],
  [
    /-snippet$/,
    {
      usual:
        'Restate its directives as filters or as the class’s own policies, then remove the snippet and compare again.',
    },
  ],
  [
    /^(custom-http-errors|default-backend)$/,
    {
      ENVOY_GATEWAY: 'Use `responseOverride` in a BackendTrafficPolicy, or drop it.',
      TRAEFIK: 'Name a Middleware with `errors` in an ExtensionRef filter, or drop it.',
      usual: 'The Gateway API has no equivalent. Have the backend serve its own error pages, or drop it.',
    },
  ],
  [
    /^backend-protocol$/,
    {
      usual:
        'For TLS, add a BackendTLSPolicy for the Service. For gRPC, give its port `appProtocol: kubernetes.io/h2c`. FastCGI needs a web server before it.',
    },
  ],
  [
    /^proxy-ssl-secret$/,
    { usual: 'Put its CA in the BackendTLSPolicy, and any client certificate under the Gateway’s `tls.backend`.' },
  ],
  [/headers$/, { usual: 'Set the headers with a filter on each rule.' }],
  [/^(affinity|session-cookie)/, { usual: 'Use the class’s own setting for sessions.' }],
  [/^limit-/, { usual: 'Use the class’s own policy for rate limits.' }],
  [/^mirror-/, { usual: 'A RequestMirror filter can copy requests to a Service.' }],
  [/^proxy-body-size$/, { usual: 'A Gateway sets no limit unless its own policy does.' }],
  [
    /^proxy-read-timeout$/,
    {
      usual:
        'It becomes `timeouts.request`, which times the whole answer, where nginx times the gap between two reads.',
    },
  ],
];

export function adviceOn(name: string, { id }: Dialect): string | undefined {
  const advice = ADVICE.find(([names]) => names.test(name))?.[1];
  return advice && (advice[id] ?? advice.usual);
}
