import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import { rolloutsFeature } from '../../rollouts/feature.ts';
import { movedRequests } from '../compare/moved-requests.ts';
import { routesFeature } from '../feature.ts';
import type { TraceRequest } from '../request.ts';
import { explainTrace } from '../trace/explain.ts';
import { traceRequest } from '../trace/trace.ts';
import { HOST, ingress, object, planned, stateWith } from './objects.ts';

export const traefik = (kind: string, name: string, spec: object) => object('traefik.io/v1alpha1', kind, name, spec);
export const middleware = (name: string, spec: object) => traefik('Middleware', name, spec);
export const ingressRoute = (name: string, routes: object[], spec = {}) =>
  traefik('IngressRoute', name, { routes, ...spec });
/** `match` is what it asks besides the host. */
export const router = (match: string, service: string, ...middlewares: string[]) => ({
  match: `Host(\`${HOST}\`)${match && ` && ${match}`}`,
  services: [{ name: service, port: 80 }],
  middlewares: middlewares.map((name) => ({ name })),
});

/** Traefik as its chart runs it, with the ports 80 and 443 of its Service led to 8000 and 8443. */
export function installedTraefik(...more: string[]): KubeObject[] {
  const labels = { app: 'traefik' };
  const args = ['web.address=:8000', 'websecure.address=:8443'].map((it) => `--entryPoints.${it}`);
  const providers = ['--providers.kubernetescrd', '--providers.kubernetesgateway'];
  const containers = [{ name: 'traefik', image: 'traefik:v3.7.1', args: [...args, ...providers, ...more] }];
  const ports = [
    { port: 80, targetPort: 8000 },
    { port: 443, targetPort: 8443 },
  ];
  return [
    object('apps/v1', 'Deployment', 'edge/traefik', {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    }),
    object('v1', 'Service', 'edge/traefik', { type: 'LoadBalancer', selector: labels, ports }),
  ];
}

export const openShiftRoute = (name: string, service: string, spec = {}, age = 1, metadata = {}) =>
  object(
    'route.openshift.io/v1',
    'Route',
    name,
    { host: HOST, to: { kind: 'Service', name: service }, ...spec },
    age,
    metadata,
  );

/** An Ingress of this class. An annotation that is no text is written as JSON. */
export function ingressOf(
  className: string,
  prefix: string,
  name: string,
  paths: object[],
  written = {},
  host = HOST,
): KubeObject {
  const annotations = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [
      prefix + key,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  );
  const plain = ingress(name, paths, { annotations, host });
  return { ...plain, spec: { ...(plain.spec as object), ingressClassName: className } };
}
export const albIngress = ingressOf.bind(null, 'alb', 'alb.ingress.kubernetes.io/');
export const traefikIngress = ingressOf.bind(null, 'traefik', 'traefik.ingress.kubernetes.io/');

export function traced(objects: KubeObject[], url = HOST, more: Partial<TraceRequest> = {}) {
  const state = stateWith(...objects);
  return explainTrace(state, traceRequest(state, { url, ...more }));
}

export const CHECKS = [routesFeature, rolloutsFeature].flatMap(({ checks = [] }) => checks);
export const findingsOn = (...objects: KubeObject[]) => runChecks(CHECKS, stateWith(...objects));
export const codesOn = (...objects: KubeObject[]) => findingsOn(...objects).map(({ code }) => code);

export function movesOf(stored: KubeObject[], drafted: KubeObject[], deleted: KubeObject[] = []) {
  const { moves, undecided } = movedRequests(...planned(stored, drafted, deleted));
  return [...moves.map(({ summary }) => summary), ...undecided.map(({ reason }) => reason)];
}
