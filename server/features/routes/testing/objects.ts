import type { KubeObject } from '../../../../common/object.ts';
import { refOf } from '../../../../common/object.ts';
import { layDraft } from '../../../model/snapshot/draft.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { withGenerated } from '../../index.ts';

export const HOST = 'a.test';

/** `name` may be `namespace/name`; the namespace is `app` otherwise. Lower `age` is older. */
export function object(
  apiVersion: string,
  kind: string,
  name: string,
  spec: object,
  age?: number,
  metadata = {},
): KubeObject {
  const [short = '', namespace = 'app'] = name.split('/').reverse();
  const created = age !== undefined && { creationTimestamp: `2026-01-0${age}T00:00:00Z` };
  return { apiVersion, kind, metadata: { name: short, namespace, ...created, ...metadata }, spec };
}

export const istio = (kind: string, name: string, spec: object, age?: number) =>
  object('networking.istio.io/v1', kind, name, spec, age);
export const gatewayApi = (kind: string, name: string, spec: object, age?: number) =>
  object('gateway.networking.k8s.io/v1', kind, name, spec, age);

export const service = (name: string, spec = {}) =>
  object('v1', 'Service', name, { selector: { app: name }, ports: [{ name: 'http', port: 80 }], ...spec });

export const server = (number: number, hosts = ['*'], more = {}) => ({
  port: { number, name: `http-${number}`, protocol: 'HTTP' },
  hosts,
  ...more,
});
export const istioGateway = (name = 'edge', servers: object[] = [server(80)], selector: object = { istio: name }) =>
  istio('Gateway', name, { selector, servers });
export const to = (host: string, more = {}) => ({ route: [{ destination: { host, ...more } }] });
export const prefix = (value: string, more = {}) => ({ match: [{ uri: { prefix: value }, ...more }] });
export const virtualService = (name: string, http: object[], spec = {}, age?: number) =>
  istio('VirtualService', name, { hosts: [HOST], gateways: ['app/edge'], http, ...spec }, age);

export const gateway = (listeners: object[] = [{ name: 'http', port: 80, protocol: 'HTTP' }]) =>
  gatewayApi('Gateway', 'main', { listeners });
export const gatewayClass = (name: string, controllerName: string): KubeObject => ({
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'GatewayClass',
  metadata: { name },
  spec: { controllerName },
});
export const backend = (name: string, more = {}) => ({ backendRefs: [{ name, port: 80, ...more }] });
export const path = (value: string, type = 'PathPrefix') => ({ matches: [{ path: { type, value } }] });
export const httpRoute = (name: string, rules: object[], spec = {}, age?: number) =>
  gatewayApi('HTTPRoute', name, { parentRefs: [{ name: 'main' }], hostnames: [HOST], rules, ...spec }, age);

export const ingressPath = (value: string, name: string, pathType = 'Prefix') => ({
  path: value,
  pathType,
  backend: { service: { name, port: { number: 80 } } },
});
export const ingress = (name: string, paths: object[], { host = HOST, annotations = {}, age = 1 } = {}) =>
  object('networking.k8s.io/v1', 'Ingress', name, { rules: [{ host, http: { paths } }] }, age, { annotations });

export const split = (serviceName: string, percent = 100) => ({
  serviceName,
  serviceNamespace: 'app',
  servicePort: 80,
  percent,
});
export const knativeIngress = (name: string, paths: object[], { host = HOST, className = 'istio', age = 1 } = {}) =>
  object(
    'networking.internal.knative.dev/v1alpha1',
    'Ingress',
    name,
    { rules: [{ hosts: [host], http: { paths } }] },
    age,
    {
      annotations: { 'networking.knative.dev/ingress.class': `${className}.ingress.networking.knative.dev` },
    },
  );

/** Both kinds of Gateway, and the Services one, two and three. */
export const BASICS = [istioGateway(), gateway(), ...['one', 'two', 'three'].map((name) => service(name))];

export const stateWith = (...objects: KubeObject[]) => withGenerated(Snapshot.of([...BASICS, ...objects]));

/** The two sides of a plan. */
export function planned(stored: KubeObject[], objects: KubeObject[], deleted: KubeObject[] = []): [Snapshot, Snapshot] {
  const base = Snapshot.of([...BASICS, ...stored]);
  return [withGenerated(base), withGenerated(layDraft(base, { objects, deletions: deleted.map(refOf) }))];
}
