import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import { routesFeature } from '../feature.ts';
import type { TraceRequest } from '../request.ts';
import { deliveryOf } from '../trace/delivery.ts';
import { traceRequest } from '../trace/trace.ts';
import { describeOutcome } from '../trace/words.ts';
import { gatewayApi, gatewayClass, object, stateWith } from './objects.ts';

export const CONTROLLERS = {
  envoy: 'gateway.envoyproxy.io/gatewayclass-controller',
  istio: 'istio.io/gateway-controller',
  traefik: 'traefik.io/gateway-controller',
  other: 'example.com/gateway-controller',
};

export const listener = (name: string, protocol = 'HTTP', port = 80, more = {}) => ({ name, protocol, port, ...more });

/** Takes the place of the Gateway `main`. */
export const gatewayOn = (controller: keyof typeof CONTROLLERS, listeners = [listener('http')], spec = {}) => [
  gatewayClass('own', CONTROLLERS[controller]),
  gatewayApi('Gateway', 'main', { gatewayClassName: 'own', listeners, ...spec }),
];

export const envoy = (kind: string, name: string, spec: object, age?: number) =>
  object('gateway.envoyproxy.io/v1alpha1', kind, name, spec, age);
export const on = (kind: string, name: string, sectionName?: string) => ({
  targetRefs: [{ group: 'gateway.networking.k8s.io', kind, name, sectionName }],
});
export const filteredBy = (name: string, kind = 'HTTPRouteFilter', group = 'gateway.envoyproxy.io') => ({
  filters: [{ type: 'ExtensionRef', extensionRef: { group, kind, name } }],
});

/** `one /a`, `one /a, BLOCKED` or `status 500`. */
export function fateOf(objects: KubeObject[], url: string, more: Partial<TraceRequest> = {}): string {
  const snapshot = stateWith(...objects);
  const trace = traceRequest(snapshot, { url, ...more });
  const status = deliveryOf(snapshot, trace)?.status ?? 'REACHES';
  const path = trace.forwarded ? ` ${trace.forwarded.path}` : '';
  return `${describeOutcome(trace)}${path}${status === 'REACHES' ? '' : `, ${status}`}`;
}

/** `route/backend-not-found site`. */
export const faultsIn = (...objects: KubeObject[]): string[] =>
  runChecks(routesFeature.checks ?? [], stateWith(...objects))
    .map(({ code, origin }) => `${code} ${origin.object.metadata.name}`)
    .sort();
