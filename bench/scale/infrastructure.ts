import type { KubeObject, Labels } from '../../common/object.ts';
import { advertisement, onRacks, peer, pool } from '../../server/features/metallb/testing.ts';
import { deny, ON_EDGE, operation } from '../../server/features/routes/testing/authorization.ts';
import { ingressClass } from '../../server/features/routes/testing/nginx.ts';
import { object } from '../../server/features/routes/testing/objects.ts';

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

/** Each rack's nodes announce the pool to the rack's two switches. */
export function metalLb(nodeCount: number): KubeObject[] {
  const peers = Array.from({ length: rackOf(nodeCount - 1) + 1 }, (_, rack) =>
    [1, 2].map((host) => peer(`r${rack}-${host}`, { peerAddress: `172.16.${rack}.${host}`, ...onRacks(`r${rack}`) })),
  );
  const container = { name: 'speaker', env: [{ name: 'METALLB_BGP_TYPE', value: 'frr-k8s' }] };
  const speaker = runningOne('DaemonSet', 'frr/speaker', { component: 'speaker' }, container);
  return [speaker, pool(), advertisement('all', { communities: ['64512:100'] }), ...peers.flat()];
}

function runningOne(kind: string, name: string, labels: Labels, container: object): KubeObject {
  const containers = [{ name: 'main', image: `registry.example.com/${name}:1.0`, ...container }];
  return object('apps/v1', kind, name, {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  });
}

export function ingressNginx(): KubeObject[] {
  const controller = { image: 'registry.k8s.io/ingress-nginx/controller:v1.15.1', args: ['/nginx-ingress-controller'] };
  return [ingressClass(), runningOne('Deployment', 'ingress-nginx/controller', { app: 'ingress-nginx' }, controller)];
}

export function gateways(): KubeObject[] {
  return [
    runningOne('Deployment', 'edge/istio', { istio: 'edge' }, { name: 'istio-proxy', args: ['proxy', 'router'] }),
    deny('edge/no-admin', [operation({ paths: ['/admin*'] })], ON_EDGE),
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
