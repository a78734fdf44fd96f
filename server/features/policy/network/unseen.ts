// In a repository, policies often speak of pods that are kept elsewhere. A change is compared for those too.

import { type Labels, namespaceOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { bearingOf } from '../../../model/kube/known-kinds.ts';
import type { Selector } from '../../../model/kube/selector.ts';
import { NAMESPACE_NAME_LABEL } from '../../../model/kube/selector.ts';
import { derive, deriveSummary } from '../../../model/snapshot/derive.ts';
import { unrenderedReleases } from '../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { podsFit, selectorFits } from '../../network-policy/matching.ts';
import {
  namespaceLabelsOf,
  namespacesWithParties,
  type PodParty,
  partiesIn,
  unseenParty,
} from '../../network-policy/parties.ts';
import { POLICY_KINDS, policyOf } from '../../network-policy/policies.ts';
import type { PodsPeer } from '../../network-policy/policy.ts';
import { seesAllPods } from '../../workloads/services.ts';

/** Pods that a selector picks, where none in view stands for them. */
export interface Sketch {
  readonly namespace: string;
  /** For a namespace that is not in view either. */
  readonly namespaceLabels: Labels | undefined;
  readonly labels: Labels;
  /** A policy guards them, so what they lose may be a route or their DNS. */
  readonly isSubject: boolean;
}

export function partyOfSketch(snapshot: Snapshot, { namespace, namespaceLabels, labels }: Sketch): PodParty {
  return unseenParty(namespace, namespaceLabels ? { known: namespaceLabels } : namespaceLabelsOf(snapshot, namespace), {
    known: labels,
  });
}

/** For the policies of a namespace, or with '' for the tiers. */
export const sketchesFor = derive((snapshot, namespace: string): readonly Sketch[] =>
  POLICY_KINDS.flatMap((kind) => snapshot.list(kind, namespace))
    .map(policyOf)
    .flatMap(({ subject, directions, rules }) => {
      const peers = directions
        .flatMap((it) => rules[it])
        .flatMap((rule) => rule.peers.filter((peer) => peer.type === 'pods'));
      const isHidden = namespace ? mayHidePods(snapshot, namespace) : !showsEveryPod(snapshot);
      const takesUnseen =
        isHidden && ((namespace && !subject.pods?.length) || podsPickedBy(snapshot, subject).length === 0);
      const missing = showsEveryPod(snapshot) ? [] : peers.filter((peer) => podsPickedBy(snapshot, peer).length === 0);
      return [
        ...(takesUnseen ? [sketchOf(snapshot, subject, true)] : []),
        ...missing.map((peer) => sketchOf(snapshot, peer, false)),
      ];
    }),
);

/** Those in view that a selector picks, or may. */
export function podsPickedBy(snapshot: Snapshot, peer: PodsPeer): PodParty[] {
  return namespacesPickedBy(snapshot, peer).flatMap((namespace) =>
    partiesIn(snapshot, namespace).filter((pod) => podsFit(peer, pod)),
  );
}

export function namespacesPickedBy(snapshot: Snapshot, { field, namespaces }: PodsPeer): readonly string[] {
  return namespaces ? namespacesFitting(snapshot, JSON.stringify(namespaces)) : [namespaceOf(field.object)];
}

const namespacesFitting = derive((snapshot, selectorKey: string): readonly string[] => {
  const selector: Selector = JSON.parse(selectorKey);
  const named = selector.find(({ key, operator }) => key === NAMESPACE_NAME_LABEL && operator === 'In')?.values;
  const all = named ?? [
    ...namespacesWithParties(snapshot),
    ...snapshot.list(Kind.Namespace).map(({ metadata }) => metadata.name),
  ];
  return [...new Set(all)].filter((name) => selectorFits(selector, namespaceLabelsOf(snapshot, name)));
});

const MAKES_PODS = /\.knative\.dev$|^(Prometheus|PrometheusAgent|Alertmanager|ThanosRuler)\.monitoring\.coreos\.com$/;

/** It has no pods in view, or holds a chart or a custom object that could make some. */
export const mayHidePods = derive((snapshot, namespace: string): boolean => {
  if (showsEveryPod(snapshot)) return false;
  const makers = snapshot.kinds().filter((kind) => bearingOf(kind) === 'UNKNOWN' || MAKES_PODS.test(kind));
  return (
    !seesAllPods(snapshot, namespace) ||
    partiesIn(snapshot, namespace).length === 0 ||
    unrenderedReleases(snapshot).some((release) => (release.namespace ?? namespace) === namespace) ||
    makers.some((kind) => snapshot.list(kind, namespace).length > 0)
  );
});

/** As a cluster does, whose objects have uids. */
const showsEveryPod = deriveSummary(
  (snapshot: Snapshot): boolean =>
    snapshot.coverage(Kind.Pod) === 'READ' &&
    snapshot.get(Kind.Namespace, undefined, 'kube-system')?.metadata.uid !== undefined,
);

function sketchOf(snapshot: Snapshot, peer: PodsPeer, isSubject: boolean): Sketch {
  const labels = labelsFitting(peer.pods);
  const inView = namespacesPickedBy(snapshot, peer).find(
    (name) => !peer.namespaces || snapshot.get(Kind.Namespace, undefined, name),
  );
  if (inView) return { namespace: inView, namespaceLabels: undefined, labels, isSubject };
  const namespaceLabels = labelsFitting(peer.namespaces);
  const having = Object.entries(namespaceLabels)
    .map((pair) => pair.join('='))
    .join(',');
  const namespace =
    namespaceLabels[NAMESPACE_NAME_LABEL] ?? (having ? `a namespace with ${having}` : 'another namespace');
  return { namespace, namespaceLabels: { ...namespaceLabels, [NAMESPACE_NAME_LABEL]: namespace }, labels, isSubject };
}

function labelsFitting(selector: Selector = []): Labels {
  const present = selector.filter(({ operator }) => operator === 'In' || operator === 'Exists');
  return Object.fromEntries(present.map(({ key, values: [value = 'any'] }) => [key, value]));
}
