/** The areas of the findings about routes. An area is the part of a finding's code before the slash. */
export const ROUTING_AREAS = [
  'route',
  'nginx',
  'traefik',
  'openshift',
  'alb',
  'rollout',
  'knative',
  'design',
  'istio',
  'envoy-gateway',
];
