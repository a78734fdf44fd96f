// A network plugin's own policies can allow as well as deny. We work out only whom they select.

import { Field } from '../../../common/field.ts';
import type { KindId, KubeObject } from '../../../common/object.ts';
import { kindIdOf } from '../../../common/object.ts';
import { capitalised } from '../../../common/text.ts';
import { readLabelSelector } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { accountOf } from '../workloads/templates.ts';
import { calicoSelects } from './calico-selector.ts';
import { requirementFits } from './matching.ts';
import type { KnownLabels, PodParty } from './parties.ts';
import { DIRECTIONS, type Direction } from './policy.ts';

type MaySelect = (spec: Field, pod: PodParty, direction: Direction) => boolean;

const CILIUM_NAMESPACE_LABEL = 'io.cilium.k8s.namespace.labels.';

const byCilium: MaySelect = (spec, pod, direction) => {
  if (spec.at('nodeSelector').exists || !(spec.at(direction).exists || spec.at(`${direction}Deny`).exists))
    return false;
  // Cilium's keys may name a source, as in `k8s:app`, which is no valid label key.
  const plain = JSON.stringify(spec.at('endpointSelector').value ?? {});
  if (plain.includes('"reserved:')) return plain.includes('NotIn') || plain.includes('DoesNotExist');
  const selector = JSON.parse(plain.replaceAll(/"(k8s|any):/g, '"').replaceAll(`"${CILIUM_NAMESPACE_LABEL}`, '"ns.'));
  const read = readLabelSelector(Field.of({ ...spec.object, selector }, 'selector'));
  const own = withLabels(pod.labels, {
    'io.kubernetes.pod.namespace': pod.namespace,
    ...(pod.template && { 'io.cilium.k8s.policy.serviceaccount': accountOf(pod.template) }),
  });
  return (
    !('selector' in read) ||
    read.selector.every((term) => {
      if (term.key.startsWith('ns.')) return requirementFits({ ...term, key: term.key.slice(3) }, pod.namespaceLabels);
      return (term.key.startsWith('io.cilium.') && !(term.key in own.known)) || requirementFits(term, own);
    })
  );
};

const byCalico: MaySelect = (spec, pod, direction) => {
  const withRules = DIRECTIONS.filter((it) => spec.at(it).items().length > 0);
  const types = spec.at('types').texts();
  const directions = types.length > 0 ? DIRECTIONS.filter((it) => types.includes(capitalised(it))) : withRules;
  const account = pod.template && accountOf(pod.template);
  const labels = {
    selector: withLabels(pod.labels, {
      'projectcalico.org/namespace': pod.namespace,
      'projectcalico.org/orchestrator': 'k8s',
      ...(account && { 'projectcalico.org/serviceaccount': account }),
    }),
    namespaceSelector: withLabels(pod.namespaceLabels, { 'projectcalico.org/name': pod.namespace }),
    serviceAccountSelector: {
      known: { ...(account && { 'projectcalico.org/name': account }) },
      whyMore: 'The labels of ServiceAccounts are not read.',
    },
  };
  return (
    (directions.length > 0 ? directions.includes(direction) : direction === 'ingress') &&
    Object.entries(labels).every(([key, own]) => calicoSelects(spec.at(key).text(), own))
  );
};

const byAntrea: MaySelect = (spec, _, direction) => spec.at(direction).exists;

const IN_NAMESPACE: Readonly<Record<KindId, MaySelect>> = {
  'CiliumNetworkPolicy.cilium.io': byCilium,
  'NetworkPolicy.projectcalico.org': byCalico,
  'NetworkPolicy.crd.projectcalico.org': byCalico,
  'NetworkPolicy.crd.antrea.io': byAntrea,
};

const CLUSTER_WIDE: Readonly<Record<KindId, MaySelect>> = {
  'CiliumClusterwideNetworkPolicy.cilium.io': byCilium,
  'GlobalNetworkPolicy.projectcalico.org': byCalico,
  'GlobalNetworkPolicy.crd.projectcalico.org': byCalico,
  'ClusterNetworkPolicy.crd.antrea.io': byAntrea,
};

export const PLUGIN_POLICY_KINDS: readonly KindId[] = Object.keys({ ...IN_NAMESPACE, ...CLUSTER_WIDE });

export function pluginPoliciesOver(snapshot: Snapshot, namespace: string): KubeObject[] {
  return PLUGIN_POLICY_KINDS.flatMap((kind) => snapshot.list(kind, kind in IN_NAMESPACE ? namespace : undefined));
}

export function pluginMaySelect(policy: KubeObject, pod: PodParty, direction: Direction): boolean {
  const maySelect = IN_NAMESPACE[kindIdOf(policy)] ?? CLUSTER_WIDE[kindIdOf(policy)];
  return [Field.of(policy, 'spec'), ...Field.of(policy, 'specs').items()].some(
    (spec) => spec.exists && maySelect?.(spec, pod, direction),
  );
}

function withLabels(labels: KnownLabels, more: Readonly<Record<string, string>>): KnownLabels {
  return { ...labels, known: { ...labels.known, ...more } };
}
