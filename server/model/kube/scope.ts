import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { Kind } from './kinds.ts';

const CLUSTER_SCOPED: ReadonlySet<KindId> = new Set([
  Kind.Namespace,
  Kind.Node,
  Kind.IngressClass,
  Kind.ServiceCidr,
  Kind.CustomResourceDefinition,
  Kind.ClusterRole,
  Kind.ClusterRoleBinding,
  Kind.ClusterDomainClaim,
  Kind.GatewayClass,
  Kind.FrrNodeState,
  'PersistentVolume',
  'APIService.apiregistration.k8s.io',
  'CSIDriver.storage.k8s.io',
  'StorageClass.storage.k8s.io',
  'PriorityClass.scheduling.k8s.io',
  'RuntimeClass.node.k8s.io',
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io',
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io',
  'AdminNetworkPolicy.policy.networking.k8s.io',
  'BaselineAdminNetworkPolicy.policy.networking.k8s.io',
  'ClusterNetworkPolicy.policy.networking.k8s.io',
  'CiliumClusterwideEnvoyConfig.cilium.io',
  'CiliumClusterwideNetworkPolicy.cilium.io',
  'ClusterNetworkPolicy.crd.antrea.io',
  'GlobalNetworkPolicy.projectcalico.org',
  'GlobalNetworkPolicy.crd.projectcalico.org',
  'KongClusterPlugin.configuration.konghq.com',
]);

export type Scopes = (ref: Pick<ObjectRef, 'apiVersion' | 'kind'>) => 'cluster' | 'namespace';

/** Which kinds are cluster-scoped: what the CRDs among `objects` say, else what we know by name. */
export function scopesFrom(objects: Iterable<KubeObject>): Scopes {
  const declared = new Map<KindId, boolean>();
  for (const object of objects) {
    if (kindIdOf(object) !== Kind.CustomResourceDefinition) continue;
    declared.set(kindDefinedBy(object), Field.of(object, 'spec', 'scope').text() === 'Cluster');
  }
  return (ref) => {
    // OAM's definitions became namespaced with KubeVela, under the same names.
    const isOldOamDefinition = ref.apiVersion === 'core.oam.dev/v1alpha2' && ref.kind.endsWith('Definition');
    const kind = kindIdOf(ref);
    return (declared.get(kind) ?? (isOldOamDefinition || CLUSTER_SCOPED.has(kind))) ? 'cluster' : 'namespace';
  };
}

export function kindDefinedBy(crd: KubeObject): KindId {
  const spec = Field.of(crd, 'spec');
  return `${spec.at('names', 'kind').text()}.${spec.at('group').text()}`;
}

/** The namespace that the API server would store an object under. */
export function namespaceFor(ref: ObjectRef, scopes: Scopes, defaultNamespace: string): string | undefined {
  return scopes(ref) === 'cluster' ? undefined : ref.namespace || defaultNamespace;
}
