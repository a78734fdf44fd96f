import { Field } from '../../../../common/field.ts';
import type { KindId, KubeObject, Labels } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { readLabelSelector, type Selector, satisfies } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

/** The pods behind a backend, as far as they are known. */
export interface Recipients {
  readonly namespace: string;
  readonly labels: readonly Labels[];
  /** False where `labels` is only the Service's selector, so that the pods may have more. */
  readonly isExact: boolean;
}

type MayRefuse = (spec: Field, recipients: Recipients) => boolean;

const byCilium: MayRefuse = (spec, recipients) =>
  !spec.at('nodeSelector').exists &&
  (spec.at('ingress').exists || spec.at('ingressDeny').exists) &&
  maySelect(spec.at('endpointSelector'), recipients);

const byCalico: MayRefuse = (spec) => !spec.at('types').exists || spec.at('types').texts().includes('Ingress');

const byAdmin: MayRefuse = (spec) =>
  spec
    .at('ingress')
    .items()
    .some((rule) => rule.at('action').text() === 'Deny');

const MAY_REFUSE: Readonly<Record<KindId, MayRefuse>> = {
  [Kind.NetworkPolicy]: (spec, recipients) =>
    (!spec.at('policyTypes').exists || spec.at('policyTypes').texts().includes('Ingress')) &&
    maySelect(spec.at('podSelector'), recipients),
  'CiliumNetworkPolicy.cilium.io': byCilium,
  'CiliumClusterwideNetworkPolicy.cilium.io': byCilium,
  'NetworkPolicy.projectcalico.org': byCalico,
  'NetworkPolicy.crd.projectcalico.org': byCalico,
  'GlobalNetworkPolicy.projectcalico.org': byCalico,
  'GlobalNetworkPolicy.crd.projectcalico.org': byCalico,
  'AdminNetworkPolicy.policy.networking.k8s.io': byAdmin,
  'BaselineAdminNetworkPolicy.policy.networking.k8s.io': byAdmin,
  'ClusterNetworkPolicy.policy.networking.k8s.io': byAdmin,
  'Server.policy.linkerd.io': (spec, recipients) => maySelect(spec.at('podSelector'), recipients),
};

export const NETWORK_POLICY_KINDS: readonly KindId[] = Object.keys(MAY_REFUSE);

const CLUSTER_WIDE = /^(CiliumClusterwide|Global|Admin|BaselineAdmin|Cluster)NetworkPolicy\./;

/** The policies that could keep a connection from these pods. Whom they let in is not worked out. */
export function policiesOver(snapshot: Snapshot, recipients: Recipients): KubeObject[] {
  const policies = Object.entries(MAY_REFUSE).flatMap(([kind, mayRefuse]) => {
    const candidates = snapshot.list(kind, CLUSTER_WIDE.test(kind) ? undefined : recipients.namespace);
    return candidates.filter((policy) => specsOf(policy).some((spec) => mayRefuse(spec, recipients)));
  });
  const isNative = ({ apiVersion }: KubeObject): boolean => apiVersion.startsWith('networking.k8s.io/');
  // NetworkPolicies only add to what is allowed, so one that admits everyone settles them all.
  const isOpen = recipients.isExact && policies.some((policy) => isNative(policy) && admitsEveryone(policy));
  return isOpen ? policies.filter((policy) => !isNative(policy)) : policies;
}

function specsOf(policy: KubeObject): Field[] {
  const several = Field.of(policy, 'specs').items();
  return several.length > 0 ? several : [Field.of(policy, 'spec')];
}

function admitsEveryone(policy: KubeObject): boolean {
  return Field.of(policy, 'spec', 'ingress')
    .items()
    .some((rule) => rule.at('from').items().length === 0 && rule.at('ports').items().length === 0);
}

/** A selector that we cannot read, such as one with Cilium's `k8s:` keys, may select anything. */
function maySelect(field: Field, { labels, isExact }: Recipients): boolean {
  const read = readLabelSelector(field);
  const selector: Selector = 'selector' in read ? read.selector : [];
  const isOpen = (own: Labels, key: string): boolean => key.startsWith('io.') || (!isExact && !Object.hasOwn(own, key));
  return labels.some((own) => selector.every((term) => isOpen(own, term.key) || satisfies(own, term)));
}
