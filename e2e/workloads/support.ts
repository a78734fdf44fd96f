import type { KubeObject, Labels } from '../../common/object.ts';
import type { ControlPlane } from '../support/control-plane.ts';

const containers = [
  { name: 'main', image: 'registry.example.com/app:1', ports: [{ name: 'http', containerPort: 8080 }] },
];

/** The EndpointSlice controller passes over pods whose node it does not know. */
export const NODE: KubeObject = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'node-1' } };

export const podOf = (name: string, labels: Labels, namespace = 'default'): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace, labels },
  spec: { containers },
});

export const deploymentOf = (name: string, labels: Labels): KubeObject => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'default' },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels }, spec: { containers, nodeName: NODE.metadata.name } },
  },
});

export async function listPods(plane: ControlPlane, selector: string): Promise<KubeObject[]> {
  const { body } = await plane.request('GET', `/api/v1/pods?labelSelector=${encodeURIComponent(selector)}`);
  return body.items;
}

/** Does what a kubelet would. */
export function startPod(plane: ControlPlane, { metadata }: KubeObject, podIP: string, ready = true) {
  const conditions = [{ type: 'Ready', status: ready ? 'True' : 'False' }];
  const ref = { apiVersion: 'v1', kind: 'Pod', namespace: metadata.namespace, name: metadata.name };
  return plane.setStatus(ref, { phase: 'Running', podIP, podIPs: [{ ip: podIP }], conditions });
}
