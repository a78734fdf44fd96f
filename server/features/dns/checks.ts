import { perObject } from '../../../common/collections.ts';
import type { Check } from '../../model/checks.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import type { DnsSpec } from './dns-spec.ts';
import { kubeletRules } from './kubelet-rules.ts';
import { SEARCH_LIMITS } from './limits.ts';
import { barePodSpecsIn, dnsSpecOf, isPod, namespacesWithPods, templateSpecsIn } from './owners.ts';
import { type PodDns, podDnsOf } from './pod-dns.ts';
import { leastSearchCount, nameOf, specRules } from './spec-rules.ts';
import { judgeRuntime } from './versions.ts';

export const dnsChecks: readonly Check[] = [
  inEveryNamespace((snapshot, namespace) => findingsFromKnownInputs(snapshot, templateSpecsIn(snapshot, namespace))),
  inEveryNamespace((snapshot, namespace) => findingsFromKnownInputs(snapshot, barePodSpecsIn(snapshot, namespace))),
  inEveryNamespace((snapshot, namespace) =>
    snapshot.list(Kind.Pod, namespace).flatMap((pod) => checkRuntime(snapshot, dnsSpecOf(pod))),
  ),
];

/** Everything about one pod or template, including what rests on assumed settings. */
export function findingsOfPodDns(snapshot: Snapshot, dns: PodDns): Finding[] {
  return [
    ...specFindings(dns.spec),
    ...kubeletRules.flatMap(({ check }) => check(dns)),
    ...checkRuntime(snapshot, dns.spec),
  ];
}

function inEveryNamespace(run: Check['run']): Check {
  return { units: namespacesWithPods, run };
}

const specFindings = perObject((spec: DnsSpec): readonly Finding[] => specRules.flatMap((rule) => rule(spec)));

function findingsFromKnownInputs(snapshot: Snapshot, specs: readonly DnsSpec[]): Finding[] {
  return specs.flatMap((spec) => {
    const dns = podDnsOf(snapshot, spec);
    return [
      ...specFindings(spec),
      ...kubeletRules.flatMap((rule) => (rule.hasKnownInputs(dns) ? rule.check(dns) : [])),
    ];
  });
}

function checkRuntime(snapshot: Snapshot, spec: DnsSpec | undefined): Finding[] {
  const limit = SEARCH_LIMITS.LEGACY.searches;
  if (!spec || !isPod(spec.field.object) || leastSearchCount(spec) <= limit) return [];
  const node = snapshot.get(Kind.Node, undefined, spec.field.at('nodeName').text() ?? '');
  const runtime = node && judgeRuntime(node);
  if (!node || runtime?.support !== 'UNSUPPORTED') return [];
  const message = `${nameOf(spec)} has ${leastSearchCount(spec)} search domains, but Node ${node.metadata.name} runs ${runtime.version}, which refuses more than ${limit}: the pod stays Pending. Upgrade the runtime, or shorten the list.`;
  return [report('dns/runtime-too-old', spec.field.at('dnsConfig', 'searches'), { message, related: [runtime.field] })];
}
