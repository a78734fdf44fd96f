// Whether network policies let a proxy connect to the provider that it asks.
import { perObject, uniqueBy } from '../../../../common/collections.ts';
import { describeObject, type KubeObject, keyOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { binds, placingOfPod } from '../../mesh/authorization/binding.ts';
import { policyOf } from '../../mesh/authorization/policy.ts';
import { type Provider, providerNamed, providerServices } from '../../mesh/authorization/providers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { meshPodOf } from '../../mesh/pods.ts';
import { hopFrom } from '../../network-policy/hop.ts';
import { partiesOf } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { hasNetworkPolicies } from '../../network-policy/policies.ts';
import { targetsOf } from '../../network-policy/targets.ts';
import { namespacesWithWorkloads, topLevelWorkloadOf, topLevelWorkloads } from '../../workloads/ownership.ts';

/** A clause. */
export function whyCutOff(
  snapshot: Snapshot,
  { name, service, port }: Provider,
  owner: KubeObject,
): string | undefined {
  if (!service || !port || !hasNetworkPolicies(snapshot)) return undefined;
  const network = new Network(snapshot);
  const targets = targetsOf(snapshot, service, { protocol: 'TCP', port });
  const hops = partiesOf(snapshot, owner).flatMap((sender) => targets.map((it) => hopFrom(network, sender, it)));
  const [first] = hops;
  if (!first || hops.some(({ verdict }) => verdict !== 'DENIED')) return undefined;
  const by = first.origin ? describeObject(first.origin.object) : 'a network policy';
  return `the connection to the provider ${name} is denied by ${by}`;
}

/** The workloads whose proxy reaches its provider on one side of a change, and not on the other. */
export function proxiesWithOtherReach(before: Snapshot, after: Snapshot): readonly KubeObject[] {
  return otherReachBetween(before)(after);
}

const otherReachBetween = perObject((before: Snapshot) =>
  perObject((after: Snapshot): readonly KubeObject[] => {
    if (providerServices(after).length === 0 || ![before, after].some(hasNetworkPolicies)) return [];
    const changed = after.list(Kind.AuthorizationPolicy).flatMap((policy) => {
      const { provider } = policyOf(policy);
      if (!provider) return [];
      const isCutOff = (side: Snapshot, owner: KubeObject): boolean =>
        whyCutOff(side, providerNamed(side, provider), owner) !== undefined;
      return workloadsBoundBy(after, policy).filter((owner) => {
        const former = before.find(refOf(owner));
        return former && isCutOff(before, former) !== isCutOff(after, owner);
      });
    });
    return uniqueBy(changed, keyOf);
  }),
);

function workloadsBoundBy(snapshot: Snapshot, policy: KubeObject): KubeObject[] {
  const isInRoot = namespaceOf(policy) === meshConfigOf(snapshot).rootNamespace;
  const namespaces = isInRoot
    ? new Set([...namespacesWithWorkloads(snapshot), ...snapshot.namespacesWith(Kind.Pod)])
    : [namespaceOf(policy)];
  return [...namespaces]
    .flatMap((namespace) => [
      ...topLevelWorkloads(snapshot, namespace),
      ...snapshot.list(Kind.Pod, namespace).filter((pod) => !topLevelWorkloadOf(snapshot, pod)),
    ])
    .filter((owner) => {
      const pod = meshPodOf(snapshot, owner);
      return pod && pod.proxy !== 'NONE' && binds(snapshot, policy, placingOfPod(pod)) !== false;
    });
}
