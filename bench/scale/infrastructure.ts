import type { KubeObject } from '../../common/object.ts';
import type { Random } from './random.ts';

const NODES_PER_RACK = 40;

export function node(index: number): KubeObject {
  const name = `node-${index}`;
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: {
      name,
      labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', rack: `r${rackOf(index)}` },
    },
    spec: { podCIDRs: [`10.${128 + (index >> 8)}.${index & 255}.0/24`] },
    status: {
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion: 'v1.34.3', containerRuntimeVersion: 'containerd://2.1.4' },
    },
  };
}

/** As MetalLB's speaker writes it: one for each node, with the addresses announced from there listed one by one. */
export function frrConfiguration(index: number, random: Random): KubeObject {
  const prefixes = ['203.0.113.1/32', `198.51.100.${random.below(128)}/32`, `198.51.100.${128 + random.below(128)}/32`];
  const neighbor = (host: number) => ({
    address: `172.16.${rackOf(index)}.${host}`,
    asn: 64_600,
    port: 179,
    toAdvertise: { allowed: { prefixes }, withCommunity: [{ community: '64512:100', prefixes }] },
  });
  return {
    apiVersion: 'frrk8s.metallb.io/v1beta1',
    kind: 'FRRConfiguration',
    metadata: { name: `metallb-node-${index}`, namespace: 'frr-k8s-system' },
    spec: {
      nodeSelector: { matchLabels: { 'kubernetes.io/hostname': `node-${index}` } },
      bgp: { routers: [{ asn: 64_512, prefixes, neighbors: [neighbor(1), neighbor(2)] }] },
    },
  };
}

export function gateways(): KubeObject[] {
  return [
    {
      apiVersion: 'networking.istio.io/v1',
      kind: 'Gateway',
      metadata: { name: 'istio', namespace: 'edge' },
      spec: {
        selector: { istio: 'edge' },
        servers: [{ port: { name: 'http', number: 80, protocol: 'HTTP' }, hosts: ['*.istio.example.com'] }],
      },
    },
    {
      apiVersion: 'gateway.networking.k8s.io/v1',
      kind: 'Gateway',
      metadata: { name: 'shared', namespace: 'edge' },
      spec: {
        gatewayClassName: 'edge',
        listeners: [
          {
            name: 'http',
            port: 80,
            protocol: 'HTTP',
            hostname: '*.gateway.example.com',
            allowedRoutes: { namespaces: { from: 'All' } },
          },
        ],
      },
    },
  ];
}

function rackOf(index: number) {
  return Math.floor(index / NODES_PER_RACK);
}
