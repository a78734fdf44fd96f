import type { KubeObject } from '../../../../common/object.ts';
import { callerNamed, namespace, workload } from '../../routes/testing/mesh.ts';
import { object } from '../../routes/testing/objects.ts';

export const networkPolicy = (name: string, spec: object) =>
  object('networking.k8s.io/v1', 'NetworkPolicy', name, spec);

export const tierPolicy = (name: string, tier: string, priority: number, spec: object): KubeObject => ({
  apiVersion: 'policy.networking.k8s.io/v1alpha2',
  kind: 'ClusterNetworkPolicy',
  metadata: { name },
  spec: { tier, priority, subject: { namespaces: {} }, ...spec },
});

export const app = (name: string) => ({ matchLabels: { app: name } });
export const inNamespace = (name: string) => ({ matchLabels: { 'kubernetes.io/metadata.name': name } });

/** Guards the pods of `name`, and admits these peers on 8080. */
export const admitting = (name: string, ...from: object[]) =>
  networkPolicy(name, { podSelector: app(name), ingress: [{ from, ports: [{ port: 8080 }] }] });

export const WORKLOADS = ['one', 'two', 'qa/tester'];

/** Pods for the Services one and two, and a caller in another namespace. */
export const PODS = [
  namespace('app', {}),
  namespace('qa', { team: 'test' }),
  ...WORKLOADS.map((name) => workload(name)),
];

export const endNamed = (text: string) => (/^[\d.]+$/.test(text) ? { ip: text } : callerNamed(text));
