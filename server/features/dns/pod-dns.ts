import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { composeResolvConf, type Kubelet, kept, lost, type ResolvConf } from './compose.ts';
import { type DnsSpec, textsOf } from './dns-spec.ts';
import { type KubeletInputs, kubeletInputs, kubeletOf } from './kubelet.ts';
import { type LimitsName, listLength, SEARCH_LIMITS } from './limits.ts';
import { podsByOwnerIn } from './owners.ts';

/** The resolv.conf of a pod or pod template, and what it was worked out from. */
export interface PodDns {
  readonly spec: DnsSpec;
  readonly inputs: KubeletInputs;
  readonly kubelet: Kubelet;
  readonly conf: ResolvConf;
}

export interface Meter {
  /** Before the kubelet cuts. */
  readonly used: number;
  readonly limit: number;
}

export interface Usage {
  readonly limits: LimitsName;
  readonly searches: Meter;
  readonly characters: Meter;
  readonly lost: readonly string[];
}

export function podDnsOf(snapshot: Snapshot, spec: DnsSpec): PodDns {
  const inputs = kubeletInputs(snapshot, spec.field.at('nodeName').text() || undefined);
  const kubelet = kubeletOf(inputs);
  return { spec, inputs, kubelet, conf: composeResolvConf(spec, kubelet) };
}

/** How the merged search list stands against either set of limits, whichever is in force. */
export function usageUnder({ spec, kubelet }: PodDns, limits: LimitsName): Usage {
  const { searches } = composeResolvConf(spec, { ...kubelet, limits });
  return {
    limits,
    searches: { used: searches.length, limit: SEARCH_LIMITS[limits].searches },
    characters: { used: listLength(textsOf(searches)), limit: SEARCH_LIMITS[limits].characters },
    lost: textsOf(lost(searches)),
  };
}

/** The search domains that the pod keeps only thanks to the expanded limits. */
export function searchesNeedingExpansion({ spec, kubelet }: PodDns): string[] {
  const keptUnder = (limits: LimitsName): string[] => kept(composeResolvConf(spec, { ...kubelet, limits }).searches);
  return keptUnder('EXPANDED').slice(keptUnder('LEGACY').length);
}

/** The kubelet's `DNSConfigForming` warnings about these pods. They quote the line that was really applied. */
export function kubeletReports(snapshot: Snapshot, object: KubeObject): string[] {
  const { namespace = '' } = object.metadata;
  const pods = podsByOwnerIn(snapshot, namespace).get(object) ?? (object.kind === 'Pod' ? [object] : []);
  const uidByName = new Map(pods.map(({ metadata }) => [metadata.name, metadata.uid]));
  const messages = snapshot.list('Event', namespace).flatMap((event) => {
    const { kind, name = '', uid } = Field.of(event, 'involvedObject').textMap();
    const isAboutThem = kind === 'Pod' && uidByName.has(name) && (!uid || uid === uidByName.get(name));
    return isAboutThem && event.reason === 'DNSConfigForming' ? (Field.of(event, 'message').text() ?? []) : [];
  });
  return [...new Set(messages)];
}
