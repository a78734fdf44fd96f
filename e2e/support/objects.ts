import type { KubeObject } from '../../common/object.ts';

export const service = (name: string, namespace = 'default', spec: object = {}): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name, namespace },
  spec: { selector: { app: name }, ports: [{ name: 'http', port: 80 }], ...spec },
});

export const namespace = (name: string): KubeObject => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

interface Grant {
  name: string;
  /** Left out, the rights hold across the cluster. */
  namespace?: string;
  subject: { kind: 'User' | 'Group' | 'ServiceAccount'; name: string; namespace?: string };
  verbs: string[];
  resources?: string[];
}

/** A role and its binding. */
export function grant({ name, namespace, subject, verbs, resources = ['*'] }: Grant): [KubeObject, KubeObject] {
  const kind = namespace ? 'Role' : 'ClusterRole';
  const common = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata: { name, namespace } };
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind, name };
  return [
    { ...common, kind, rules: [{ apiGroups: ['*'], resources, verbs }] },
    { ...common, kind: `${kind}Binding`, roleRef, subjects: [subject] },
  ];
}
