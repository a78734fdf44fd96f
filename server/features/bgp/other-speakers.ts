// Programs that speak BGP on the nodes without frr-k8s, so that no frr.conf here shows their sessions.

import type { KindId } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { CALICO_BGP_KINDS, CILIUM_BGP_KINDS } from '../../model/kube/known-kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { speakerOf } from './speaker.ts';

const PLUGINS: Readonly<Record<string, readonly KindId[]>> = { Cilium: CILIUM_BGP_KINDS, Calico: CALICO_BGP_KINDS };

/** A sentence, where MetalLB holds its sessions by itself. */
export const whyMetalLbIsApart = derive((snapshot: Snapshot): string | undefined => {
  const { backEnd, namespace } = speakerOf(snapshot);
  if (backEnd === 'frr-k8s' || snapshot.list(Kind.BgpPeer, namespace).length === 0) return undefined;
  return `MetalLB speaks BGP through its ${backEnd} back end, not frr-k8s, so no frr.conf here shows its sessions. Its addresses, announcements and findings are still worked out.`;
});

const pluginSentences = derive((snapshot: Snapshot): readonly string[] => {
  // On a cluster their objects are not watched, but their CRDs are.
  const served = snapshot.list(Kind.CustomResourceDefinition).filter(({ metadata }) => metadata.uid);
  const defined = new Set(served.map(kindDefinedBy));
  return Object.entries(PLUGINS).flatMap(([plugin, kinds]) => {
    const present = kinds.filter((kind) => defined.has(kind) || snapshot.list(kind).length > 0);
    const names = listed(sortedUnique(present.map((kind) => kind.replace(/\..*/, ''))));
    return names ? `${plugin}’s BGP objects (${names}) are not analysed, so it may have sessions of its own.` : [];
  });
});

export function otherSpeakerGaps(snapshot: Snapshot): Gap[] {
  const reasons = [whyMetalLbIsApart(snapshot) ?? [], pluginSentences(snapshot)].flat();
  return reasons.map((reason) => ({ cause: 'NOT_MODELLED', reason }));
}
