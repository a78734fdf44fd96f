import { type Catalogue, reporterFor } from '../../../../model/findings.ts';

export const traefikCatalogue = {
  'traefik/invalid-rule': {
    severity: 'ERROR',
    title: 'Traefik refuses the rule',
    explanation:
      'The route is dropped, and the next in rank takes its requests. Since Traefik 3, `Host` and `Path` take one value each, and `Headers` is `Header`. `syntax: v2` keeps the old language for one route.',
  },
  'traefik/reference-not-found': {
    severity: 'ERROR',
    title: 'Middleware, TraefikService or ServersTransport not found',
    explanation:
      'Traefik drops the whole route, so its requests go to a broader one, without its guards, or get 404. An annotation names a Middleware as `NAMESPACE-NAME@kubernetescrd`.',
  },
  'traefik/reference-not-permitted': {
    severity: 'ERROR',
    title: 'Traefik’s options forbid the reference',
    explanation:
      'A reference into another namespace needs `allowCrossNamespace`, and an ExternalName Service `allowExternalNameServices`. Without the option, Traefik drops the whole route.',
  },
  'traefik/reference-loop': {
    severity: 'ERROR',
    title: 'Chain or TraefikService leads back to itself',
    explanation: 'Traefik drops every route that uses it. Remove one of the references in the circle.',
  },
  'traefik/invalid-middleware': {
    severity: 'ERROR',
    title: 'Traefik cannot build the Middleware',
    explanation:
      'Traefik drops every route that uses it. A Middleware has exactly one type, and a login needs its Secret.',
  },
  'traefik/route-not-served': {
    severity: 'WARNING',
    title: 'No Traefik serves the route',
    explanation:
      'Its class, its namespace or its entry points fit no Traefik in view, it has no services or an unknown `scheme`, or a later route of the same object has the same `match`. A Gateway’s listener needs an entry point with its very port, which under the chart is 8000 or 8443.',
  },
  'traefik/unsupported-setting': {
    severity: 'ERROR',
    title: 'Traefik does not support a setting of an HTTPRoute',
    explanation:
      'Traefik answers 500 for the filters `CORS`, `RequestMirror` and `ExternalAuth`, for an `ExtensionRef` to anything but a Middleware of `traefik.io`, and for a backend whose `appProtocol` it does not know. It drops a rule that redirects with a status other than 301 or 302. A Middleware can take the place of most of these.',
  },
  'traefik/equal-priority': {
    severity: 'WARNING',
    title: 'Two routes have the same priority',
    explanation:
      'A request fits both, they do different things, and which one wins can change whenever Traefik reloads. A route with no `priority` has the length of its `match`.',
  },
} satisfies Catalogue;

export const report = reporterFor(traefikCatalogue);
