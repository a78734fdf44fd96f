import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, type KubeObject, refOf } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { daemonOf } from '../bgp/daemon.ts';
import { isMetalLbs } from '../bgp/generator.ts';
import { type Speaker, speakerDaemonSets, speakerOf } from '../bgp/speaker.ts';
import {
  type Advertisement,
  type BgpAdvertisement,
  readBgpAdvertisement,
  readL2Advertisement,
} from './objects/advertisement.ts';
import { readCommunities } from './objects/community.ts';
import { type Peer, readPeer } from './objects/peer.ts';
import { overlapsAmong, type Pool, readPool } from './objects/pool.ts';
import { faultAt } from './objects/reading.ts';

export const METALLB_KINDS: readonly KindId[] = [
  Kind.BgpPeer,
  Kind.IpAddressPool,
  Kind.BgpAdvertisement,
  Kind.L2Advertisement,
  Kind.BfdProfile,
  Kind.Community,
];

/** The oldest release whose rules are followed. */
const MINOR_VERSION = 15;

/** All of MetalLB's own objects that its speaker reads. */
export interface Setup {
  readonly speaker: Speaker;
  /** Where its FRRConfigurations go. */
  readonly frrNamespace: string;
  readonly pools: readonly Pool[];
  readonly peers: readonly Peer[];
  readonly bgpAdvertisements: readonly BgpAdvertisement[];
  readonly l2Advertisements: readonly Advertisement[];
  readonly bfdProfiles: readonly KubeObject[];
  /** Those that fail every node. A peer or a BGPAdvertisement fails only the nodes that it selects. */
  readonly faults: readonly Finding[];
  /** What is missing from the above, so that more may be announced than it shows. */
  readonly gaps: readonly Gap[];
  /** What is taken for granted about the speaker. */
  readonly assumptions: readonly Gap[];
}

export const usesMetalLb = derive(
  (snapshot: Snapshot): boolean =>
    speakerDaemonSets(snapshot).length > 0 || METALLB_KINDS.some((kind) => snapshot.list(kind).length > 0),
);

const storedNamespace = derive(
  (snapshot: Snapshot): string | undefined => snapshot.list(Kind.FrrConfiguration).find(isMetalLbs)?.metadata.namespace,
);

/** Where a new object of MetalLB's belongs. */
export function homeNamespaceOf(snapshot: Snapshot): string {
  const [first] = METALLB_KINDS.flatMap((kind) => snapshot.list(kind));
  return speakerOf(snapshot).namespace ?? first?.metadata.namespace ?? 'metallb-system';
}

export const setupOf = derive((snapshot: Snapshot): Setup => {
  const speaker = speakerOf(snapshot);
  const list = (kind: KindId): readonly KubeObject[] => snapshot.list(kind, speaker.namespace);
  const pools = list(Kind.IpAddressPool).map(readPool);
  const bfdProfiles = list(Kind.BfdProfile);
  const { reads: communities, aliases } = readCommunities(list(Kind.Community));
  const peers = list(Kind.BgpPeer).map((object) => readPeer(snapshot, object, bfdProfiles));
  const bgpAdvertisements = list(Kind.BgpAdvertisement).map((it) => readBgpAdvertisement(snapshot, it, pools, aliases));
  const l2Advertisements = list(Kind.L2Advertisement).map((object) => readL2Advertisement(object, pools));
  const [ofAllNodes, ofSomeNodes] = [
    [...pools, ...communities, ...l2Advertisements],
    [...peers, ...bgpAdvertisements],
  ];
  const unreadableNodeSelectors = ofSomeNodes
    .flatMap(({ faults }) => faults)
    .filter(({ code, origin }) => code === 'metallb/invalid-selector' && origin.path[1] === 'nodeSelectors');
  return {
    speaker,
    frrNamespace:
      speaker.frrNamespace ?? daemonOf(snapshot).namespace ?? storedNamespace(snapshot) ?? homeNamespaceOf(snapshot),
    pools,
    peers,
    bgpAdvertisements,
    l2Advertisements,
    bfdProfiles,
    faults: [
      ...ofAllNodes.flatMap(({ faults }) => faults),
      ...unreadableNodeSelectors,
      ...overlapsAmong(pools),
      ...unsupported(snapshot, speaker, bfdProfiles),
    ],
    gaps: [
      ...coverageGaps(snapshot, METALLB_KINDS, speaker.namespace),
      ...[...ofAllNodes, ...ofSomeNodes].flatMap(({ gaps }) => gaps),
      ...furtherSpeakers(snapshot),
    ],
    assumptions: assumptionsAbout(speaker),
  };
});

function unsupported(snapshot: Snapshot, { backEnd, namespace }: Speaker, profiles: readonly KubeObject[]): Finding[] {
  const refuse = (field: Field, what: string): Finding =>
    faultAt('metallb/unsupported', field, `${what} is not supported by the ${backEnd} back end.`);
  if (backEnd === 'native') return profiles.map((profile) => refuse(Field.of(profile), 'BFD'));
  const map = backEnd === 'frr-k8s' && namespace && snapshot.get(Kind.ConfigMap, namespace, 'bgpextras');
  const extras = map ? Field.of(map, 'data', 'extras') : undefined;
  return extras?.text() ? [refuse(extras, 'the key "extras"')] : [];
}

function furtherSpeakers(snapshot: Snapshot): Gap[] {
  return speakerDaemonSets(snapshot)
    .slice(1)
    .map((object) => ({
      cause: 'NOT_MODELLED',
      reason: `${describeObject(object)} is a further MetalLB speaker, and only the first is analysed.`,
      object: refOf(object),
    }));
}

function assumptionsAbout({ daemonSet, backEnd, minorVersion = MINOR_VERSION }: Speaker): Gap[] {
  if (!daemonSet) {
    const reason = `MetalLB’s speaker is not in view, so it is taken to run on every node, with the ${backEnd} back end.`;
    return [{ cause: 'NOT_READ', reason }];
  }
  if (minorVersion >= MINOR_VERSION) return [];
  const reason = `The speaker is MetalLB 0.${minorVersion}, and the rules of 0.${MINOR_VERSION} are followed. Before that, each peer gets the addresses of both families.`;
  return [{ cause: 'NOT_MODELLED', reason, object: refOf(daemonSet) }];
}
