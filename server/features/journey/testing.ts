import type { KubeObject } from '../../../common/object.ts';
import { deployment, object, revision, service, set } from '../workloads/testing.ts';

export const ADDRESS = '203.0.113.10';

const proxy = deployment('proxy', { istio: 'edge' });

export const balancer = {
  ...set(service('proxy', { istio: 'edge' }), 'spec.type', 'LoadBalancer'),
  status: { loadBalancer: { ingress: [{ ip: ADDRESS }] } },
};

export const web = deployment('web');

export const node = (name: string): KubeObject => ({ apiVersion: 'v1', kind: 'Node', metadata: { name } });

export const inFrr = (each: KubeObject) => set(each, 'metadata.namespace', 'frr-k8s-system');

export const advertising = (...prefixes: string[]) => {
  const neighbors = [{ address: '10.0.0.1', asn: 64_601, toAdvertise: { allowed: { mode: 'all' } } }];
  const spec = { bgp: { routers: [{ asn: 64_512, prefixes, neighbors }] } };
  return inFrr(object('frrk8s.metallb.io/v1beta1', 'FRRConfiguration', 'rack', { spec }));
};

/** One rule for each list of destinations: the first for /0, the second for /1, and so on. */
export const routeTo = (name: string, ...rules: object[][]) =>
  object('networking.istio.io/v1', 'VirtualService', name, {
    spec: {
      hosts: [`${name}.example.com`],
      gateways: ['edge'],
      http: rules.map((route, index) => ({ match: [{ uri: { prefix: `/${index}` } }], route })),
    },
  });

export const to = (host: string, weight?: number, subset?: string) => ({ destination: { host, subset }, weight });

/** Two nodes advertise an Istio gateway, which sends shop.example.com/0 to web. */
export const SHOP: KubeObject[] = [
  node('node-1'),
  node('node-2'),
  advertising(`${ADDRESS}/32`),
  proxy,
  ...revision(proxy, 'a', 1),
  balancer,
  object('networking.istio.io/v1', 'Gateway', 'edge', {
    spec: { selector: { istio: 'edge' }, servers: [{ port: { number: 80, protocol: 'HTTP' }, hosts: ['*'] }] },
  }),
  routeTo('shop', [to('web')]),
  web,
  ...revision(web, 'a', 2),
  service('web', { app: 'web' }),
];
