import type { KubeObject } from '../../common/object.ts';
import type { App } from './workloads.ts';

const CROWDED_HOST = 'api.gateway.example.com';

/** Of every six apps, one shares the crowded host; the others have a host each, spread over the four APIs. */
const APIS = ['crowded', 'istio', 'gateway', 'ingress', 'knative', 'istio'] as const;

export function apiOf({ index }: App) {
  return APIS[index % APIS.length];
}

export function urlOf(app: App) {
  return `http://${hostOf(app)}/${app.name}/items`;
}

function hostOf(app: App) {
  return apiOf(app) === 'crowded' ? CROWDED_HOST : `${app.name}.${apiOf(app)}.example.com`;
}

export function routeOf(app: App, path = `/${app.name}/`): KubeObject {
  const { name, namespace } = app;
  const metadata = { name, namespace };
  const host = hostOf(app);
  const api = apiOf(app);
  if (api === 'istio') {
    const route = [{ destination: { host: name, port: { number: 80 } } }];
    const canary = {
      match: [{ uri: { prefix: path }, headers: { 'x-canary': { exact: '1' } } }],
      route,
      timeout: '5s',
    };
    const http = [canary, { match: [{ uri: { prefix: path } }], route }];
    // No real cluster is without findings: in one route of five, the canary comes too late to match.
    const spec = { hosts: [host], gateways: ['edge/istio'], http: app.index % 5 ? http : http.toReversed() };
    return { apiVersion: 'networking.istio.io/v1', kind: 'VirtualService', metadata, spec };
  }
  if (api === 'ingress') {
    const paths = [{ path, pathType: 'Prefix', backend: { service: { name, port: { number: 80 } } } }];
    return {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'Ingress',
      metadata: { ...metadata, annotations: { 'nginx.ingress.kubernetes.io/proxy-body-size': '8m' } },
      spec: { ingressClassName: 'nginx', rules: [{ host, http: { paths } }] },
    };
  }
  if (api === 'knative') {
    const splits = [{ serviceName: name, serviceNamespace: namespace, servicePort: 80, percent: 100 }];
    return {
      apiVersion: 'networking.internal.knative.dev/v1alpha1',
      kind: 'Ingress',
      metadata: {
        ...metadata,
        annotations: { 'networking.knative.dev/ingress.class': 'istio.ingress.networking.knative.dev' },
      },
      spec: {
        rules: [
          {
            hosts: [host],
            visibility: 'ExternalIP',
            http: {
              paths: [
                { path, splits },
                { path: '/healthz', splits },
              ],
            },
          },
        ],
      },
    };
  }
  const rules = [{ matches: [{ path: { type: 'PathPrefix', value: path } }], backendRefs: [{ name, port: 80 }] }];
  const spec = { parentRefs: [{ name: 'shared', namespace: 'edge' }], hostnames: [host], rules };
  return { apiVersion: 'gateway.networking.k8s.io/v1', kind: 'HTTPRoute', metadata, spec };
}
