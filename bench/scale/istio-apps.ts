// What a team that uses Istio keeps for each application: six objects, in a file and a namespace of their own.
import type { KubeObject } from '../../common/object.ts';

/** By file name. Only the last application has a fault: its route names a subset that is not defined. */
export function istioApplications(count: number): Map<string, KubeObject[]> {
  const names = Array.from({ length: count }, (_, index) => `shop-${index}`);
  return new Map(names.map((name) => [`${name}.yaml`, application(name, name === names.at(-1) ? 'next' : 'stable')]));
}

function application(namespace: string, usualSubset: string): KubeObject[] {
  const name = 'store';
  const object = (apiVersion: string, kind: string, spec: object) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
    spec,
  });
  const istio = (kind: string, spec: object) => object('networking.istio.io/v1', kind, spec);
  const hosts = [`${namespace}.example.com`];
  const route = (subset: string) => [{ destination: { host: name, subset } }];
  const container = { name, image: 'registry.example.com/store:3.0', ports: [{ containerPort: 8080 }] };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels: { 'istio-injection': 'enabled' } } },
    object('apps/v1', 'Deployment', {
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name, track: 'stable' } }, spec: { containers: [container] } },
    }),
    object('v1', 'Service', { selector: { app: name }, ports: [{ name: 'http', port: 80, targetPort: 8080 }] }),
    istio('Gateway', {
      selector: { istio: 'ingressgateway' },
      servers: [
        { hosts, port: { name: 'http', number: 80, protocol: 'HTTP' }, tls: { httpsRedirect: true } },
        {
          hosts,
          port: { name: 'https', number: 443, protocol: 'HTTPS' },
          tls: { mode: 'SIMPLE', credentialName: `${namespace}-certificate` },
        },
      ],
    }),
    istio('DestinationRule', { host: name, subsets: [{ name: 'stable', labels: { track: 'stable' } }] }),
    istio('VirtualService', {
      hosts,
      gateways: [name],
      http: [
        { match: [{ uri: { prefix: '/cart/' } }], timeout: '3s', route: route('stable') },
        { match: [{ headers: { 'x-staff': { exact: 'true' } } }], route: route('stable') },
        { route: route(usualSubset) },
      ],
    }),
  ];
}
