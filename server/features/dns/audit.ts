import { groupBy } from '../../../common/collections.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { nodeNameOf } from '../workloads/pods.ts';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.ts';
import { type DnsSpec, textsOf } from './dns-spec.ts';
import { expandedDnsGate, type KubeletInputs, kubeletInputs } from './kubelet.ts';
import { fitsWithin, SEARCH_LIMITS } from './limits.ts';
import { dnsSpecOf, namespacesWithPods, ownerSpecsIn, podsByOwnerIn } from './owners.ts';
import { podDnsOf, searchesNeedingExpansion, type Usage, usageUnder } from './pod-dns.ts';
import { judgeKubelet, judgeRuntime, type Support, type VersionVerdict } from './versions.ts';

/** An object whose search list does not fit the legacy limits. */
export interface Dependent {
  readonly object: KubeObject;
  readonly legacy: Usage;
  /** An API server with the legacy limits would refuse it outright. */
  readonly refusedByLegacyApi: boolean;
  /** Its pods that depend on the expanded limits. */
  readonly pods: readonly KubeObject[];
}

export interface AuditedNode {
  readonly node: KubeObject;
  readonly support: Support;
  readonly runtime: VersionVerdict;
  readonly kubelet: VersionVerdict;
  /** The pods on it that depend on the expanded limits. */
  readonly pods: readonly KubeObject[];
}

export interface DnsAudit {
  readonly dependents: readonly Dependent[];
  /** Those that cannot serve the expanded limits, then those of which it is not known. */
  readonly nodes: readonly AuditedNode[];
  readonly nodeCount: number;
  /** What could not be looked at. */
  readonly gaps: readonly Gap[];
  readonly inputs: KubeletInputs;
}

export function auditDns(snapshot: Snapshot): DnsAudit {
  const dependents = namespacesWithPods(snapshot).flatMap((namespace) => dependentsIn(snapshot, namespace));
  const podsByNode = groupBy(
    dependents.flatMap(({ pods }) => pods),
    nodeNameOf,
  );
  const gate = expandedDnsGate(snapshot);
  const nodes = snapshot.list(Kind.Node).map((node): AuditedNode => {
    const [runtime, kubelet] = [judgeRuntime(node), judgeKubelet(node, gate)];
    return {
      node,
      runtime,
      kubelet,
      support: worstOf(runtime, kubelet),
      pods: podsByNode.get(node.metadata.name) ?? [],
    };
  });
  const having = (support: Support): AuditedNode[] => nodes.filter((node) => node.support === support);
  const gaps = [Kind.Node, Kind.Pod, ...WORKLOAD_KINDS].flatMap((kind) => coverageGaps(snapshot, [kind]));
  return {
    dependents,
    nodes: [...having('UNSUPPORTED'), ...having('UNKNOWN')],
    nodeCount: nodes.length,
    gaps,
    inputs: kubeletInputs(snapshot, undefined),
  };
}

const dependentsIn = derive((snapshot: Snapshot, namespace: string): readonly Dependent[] => {
  const podsByOwner = podsByOwnerIn(snapshot, namespace);
  const depends = (spec: DnsSpec | undefined): spec is DnsSpec =>
    spec !== undefined && (isRefusedByLegacyApi(spec) || searchesNeedingExpansion(podDnsOf(snapshot, spec)).length > 0);

  return ownerSpecsIn(snapshot, namespace).flatMap((template) => {
    const pods = (podsByOwner.get(template.field.object) ?? []).filter((pod) => depends(dnsSpecOf(pod)));
    // Pods can differ from their template: they predate it, or a webhook added to them.
    const spec = depends(template) ? template : pods[0] && dnsSpecOf(pods[0]);
    if (!spec) return [];
    const legacy = usageUnder(podDnsOf(snapshot, spec), 'LEGACY');
    return [{ object: spec.field.object, legacy, refusedByLegacyApi: isRefusedByLegacyApi(spec), pods }];
  });
});

function isRefusedByLegacyApi({ searches }: DnsSpec): boolean {
  return !fitsWithin(textsOf(searches), SEARCH_LIMITS.LEGACY);
}

function worstOf(...verdicts: VersionVerdict[]): Support {
  const supports = verdicts.map(({ support }) => support);
  if (supports.includes('UNSUPPORTED')) return 'UNSUPPORTED';
  return supports.includes('UNKNOWN') ? 'UNKNOWN' : 'SUPPORTED';
}
