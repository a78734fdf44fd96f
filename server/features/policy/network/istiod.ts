// Istio's proxies get their configuration and certificates from istiod, over a connection that policies see like any other.
import { uniqueBy } from '../../../../common/collections.ts';
import type { Comparison } from '../../../model/effect.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { callingPod } from '../../mesh/callers.ts';
import { ISTIO_NAMESPACE } from '../../mesh/config.ts';
import { namespaceLabelsOf, type PodParty, partiesIn, unseenParty } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { holdsPort } from '../../network-policy/ports.ts';
import { describeDenial } from '../../network-policy/words.ts';
import type { Loss } from './by-cause.ts';
import type { ComparedPod } from './compared-pods.ts';

const XDS = { protocol: 'TCP', port: 15012 } as const;

export interface IstiodLoss extends Loss {
  /** False where istiod is not in view, and only taken to run in its usual namespace. */
  readonly isSure: boolean;
}

/** Those of the pods whose proxies are newly cut off from every istiod. */
export function istiodLosses(
  pods: readonly Pick<ComparedPod, 'before' | 'after'>[],
  { before, after }: Comparison,
): IstiodLoss[] {
  const [was, is] = [new Network(before), new Network(after)];
  const losses = pods.flatMap((pod) => {
    const cause = denialOf(is, pod.after);
    return cause && !denialOf(was, pod.before) ? { pod: pod.after, isSure: istiodsIn(after).length > 0, cause } : [];
  });
  return uniqueBy(losses, ({ pod }) => pod.name);
}

function denialOf(network: Network, pod: PodParty): string | undefined {
  const { snapshot } = network;
  const proxy = pod.owner && callingPod(snapshot, pod.owner)?.proxy;
  if (proxy !== 'SIDECAR' && proxy !== 'GATEWAY') return undefined;
  const known = istiodsIn(snapshot);
  if (known.length === 0 && hasRuleForXds(network, pod)) return undefined;
  const denials = (known.length > 0 ? known : [assumedIstiod(snapshot)]).map((istiod) =>
    describeDenial(network.connection(pod, istiod, XDS)),
  );
  return denials.every(Boolean) ? denials[0] : undefined;
}

/** Its author knows better where istiod runs. */
function hasRuleForXds(network: Network, pod: PodParty): boolean {
  return network
    .over(pod, 'egress')
    .policies.flatMap(({ policy }) => policy.rules.egress)
    .some(({ action, ports }) => action === 'ALLOW' && ports.some((it) => 'port' in it && holdsPort(it, XDS)));
}

const istiodsIn = derive((snapshot): readonly PodParty[] =>
  partiesIn(snapshot, ISTIO_NAMESPACE).filter(({ labels }) => labels.known.app === 'istiod'),
);

function assumedIstiod(snapshot: Snapshot): PodParty {
  const labels = { known: { app: 'istiod' }, whyMore: 'The pods of istiod are not in view.' };
  return { ...unseenParty(ISTIO_NAMESPACE, namespaceLabelsOf(snapshot, ISTIO_NAMESPACE), labels), name: 'istiod' };
}
