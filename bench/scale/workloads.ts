import type { KubeObject } from '../../common/object.ts';
import type { Random } from './random.ts';

export interface App {
  index: number;
  name: string;
  namespace: string;
}

const STARTED = '2026-01-05T08:00:00Z';
const APPS_PER_BALANCER = 300;

/** A Deployment with its ReplicaSet, its pods as a kubelet leaves them, and a Service. */
export function workloadOf(
  { index: appIndex, name, namespace }: App,
  replicas: number,
  nodeCount: number,
  random: Random,
): KubeObject[] {
  const hash = random.hex(10);
  const labels = {
    app: name,
    tier: ['frontend', 'backend', 'worker'][random.below(3)],
    'app.kubernetes.io/part-of': namespace,
  };
  const podLabels = { ...labels, 'pod-template-hash': hash };
  const spec = podSpec(name);
  const ownedBy = ({ apiVersion, kind, metadata }: KubeObject) => [
    { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true },
  ];
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace, labels, uid: random.uuid() },
    spec: { replicas, selector: { matchLabels: { app: name } }, template: { metadata: { labels }, spec } },
  };
  const replicaSet = {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    metadata: {
      name: `${name}-${hash}`,
      namespace,
      labels: podLabels,
      uid: random.uuid(),
      ownerReferences: ownedBy(deployment),
    },
    spec: {
      replicas,
      selector: { matchLabels: { app: name, 'pod-template-hash': hash } },
      template: { metadata: { labels: podLabels }, spec },
    },
  };
  const pods = Array.from({ length: replicas }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `${name}-${hash}-${random.hex(4)}${index}`,
      namespace,
      labels: podLabels,
      annotations: { 'prometheus.io/scrape': 'true', 'checksum/config': random.hex(64) },
      uid: random.uuid(),
      ownerReferences: ownedBy(replicaSet),
    },
    spec: { ...spec, nodeName: `node-${random.below(nodeCount)}` },
    status: podStatus(spec.containers, random),
  }));
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name, namespace, labels },
    spec: { selector: { app: name }, ports: [{ name: 'http', port: 80, targetPort: 'http' }] },
  };
  const balancer = appIndex % APPS_PER_BALANCER === 0 && {
    ...service,
    spec: { ...service.spec, type: 'LoadBalancer' },
    status: { loadBalancer: { ingress: [{ ip: `203.0.113.${1 + appIndex / APPS_PER_BALANCER}` }] } },
  };
  return [deployment, replicaSet, ...pods, balancer || service];
}

function podSpec(name: string) {
  const resources = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } };
  const probe = (path: string) => ({ httpGet: { path, port: 'http' }, periodSeconds: 10 });
  const settings = { LOG_LEVEL: 'info', DB_HOST: `${name}-db`, CACHE_URL: 'redis://cache:6379', REGION: 'eu-west-1' };
  return {
    containers: [
      {
        name: 'app',
        image: `registry.example.com/${name}:1.4.2`,
        ports: [{ name: 'http', containerPort: 8080 }],
        env: Object.entries(settings).map(([key, value]) => ({ name: key, value })),
        resources,
        readinessProbe: probe('/ready'),
        livenessProbe: probe('/live'),
        volumeMounts: [{ name: 'config', mountPath: '/etc/app', readOnly: true }],
        securityContext: { runAsNonRoot: true, allowPrivilegeEscalation: false },
      },
      { name: 'logs', image: 'registry.example.com/log-shipper:2.0.1', args: ['--source', '/var/log/app'], resources },
    ],
    volumes: [{ name: 'config', configMap: { name: `${name}-config` } }],
  };
}

function podStatus(containers: { name: string; image: string }[], random: Random) {
  const ip = `10.${128 + random.below(4)}.${random.below(256)}.${2 + random.below(250)}`;
  return {
    phase: 'Running',
    podIP: ip,
    podIPs: [{ ip }],
    startTime: STARTED,
    conditions: ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => ({
      type,
      status: 'True',
      lastTransitionTime: STARTED,
    })),
    containerStatuses: containers.map(({ name, image }) => ({
      name,
      image,
      imageID: `${image}@sha256:${random.hex(64)}`,
      containerID: `containerd://${random.hex(64)}`,
      ready: true,
      restartCount: 0,
      state: { running: { startedAt: STARTED } },
    })),
  };
}
