import { withValueAt } from '../../../common/field.ts';
import type { KubeObject, Labels } from '../../../common/object.ts';

const NAMESPACE = 'shop';

export const object = (apiVersion: string, kind: string, name: string, rest: object = {}): KubeObject => ({
  apiVersion,
  kind,
  metadata: { name, namespace: NAMESPACE, uid: `${kind}-${name}` },
  ...rest,
});

/** `set(pod, 'status.phase', 'Failed')`. */
export const set = (target: KubeObject, path: string, value: unknown) => withValueAt(target, path.split('.'), value);

export const labelled = (target: KubeObject, labels: Labels) =>
  set(target, 'metadata.labels', { ...target.metadata.labels, ...labels });

export const ownedBy = (child: KubeObject, { apiVersion, kind, metadata: { name, uid } }: KubeObject) =>
  set(child, 'metadata.ownerReferences', [{ apiVersion, kind, name, uid, controller: true }]);

const podSpec = { containers: [{ name: 'main', image: 'app:1', ports: [{ name: 'http', containerPort: 8080 }] }] };

export const template = (labels: Labels) => ({ metadata: { labels }, spec: podSpec });

export const workload = (kind: string, name: string, labels: Labels, apiVersion = 'apps/v1') =>
  object(apiVersion, kind, name, { spec: { selector: { matchLabels: labels }, template: template(labels) } });

export const deployment = (name: string, labels: Labels = { app: name }) => workload('Deployment', name, labels);

export const cronJob = (name: string, labels: Labels) =>
  object('batch/v1', 'CronJob', name, { spec: { jobTemplate: { spec: { template: template(labels) } } } });

export const pod = (name: string, labels: Labels) =>
  labelled(
    object('v1', 'Pod', name, {
      spec: { ...podSpec, nodeName: 'node-1' },
      status: { phase: 'Running', podIP: '10.0.0.1', conditions: [{ type: 'Ready', status: 'True' }] },
    }),
    labels,
  );

export const service = (name: string, selector?: Labels, targetPort: string | number = 'http') =>
  object('v1', 'Service', name, { spec: { selector, ports: [{ port: 80, targetPort }] } });

/** What the controllers make of a Deployment: a ReplicaSet `NAME-HASH` and its pods `NAME-HASH-0`, … */
export function revision(owner: KubeObject, hash: string, count: number) {
  const { spec } = owner as unknown as { spec: { template: ReturnType<typeof template> } };
  const labels = { ...spec.template.metadata.labels, 'pod-template-hash': hash };
  const replicaSet = ownedBy(labelled(workload('ReplicaSet', `${owner.metadata.name}-${hash}`, labels), labels), owner);
  const pods = Array.from({ length: count }, (_, n) =>
    ownedBy(pod(`${replicaSet.metadata.name}-${n}`, labels), replicaSet),
  );
  return [set(replicaSet, 'spec.replicas', count), ...pods];
}

export const names = (objects: readonly (KubeObject | undefined)[]) => objects.map((each) => each?.metadata.name);
