import { perObject, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { type Finding, identityOf } from '../../model/findings.ts';
import { conditionOf } from '../../model/kube/conditions.ts';
import { labelValue, type Requirement, satisfies, selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { quoted } from '../bgp/wording.ts';
import { type Advertisement, type BgpAdvertisement, clash, goesTo } from './objects/advertisement.ts';
import { describePeer, type Peer } from './objects/peer.ts';
import { anySelects, faultAt, holdsVariable, type Selectors } from './objects/reading.ts';
import type { Setup } from './setup.ts';

export const EXCLUDE_LABEL = 'node.kubernetes.io/exclude-from-external-load-balancers';

/** Why a node announces nothing, whatever the Service. */
export type Exclusion = 'NO_SPEAKER' | 'EXCLUDED' | 'NETWORK_UNAVAILABLE';

/** What the speaker of one node reads. Nodes that are alike in this share the very same Profile. */
export interface Profile {
  readonly setup: Setup;
  readonly exclusion: Exclusion | undefined;
  readonly peers: readonly Peer[];
  readonly bgpAdvertisements: readonly BgpAdvertisement[];
  readonly l2Advertisements: readonly Advertisement[];
  /** With any of these, the speaker keeps its old configuration. */
  readonly faults: readonly Finding[];
}

const profilesIn = perObject((setup: Setup) => {
  const known = new Map<string, Profile>();
  return (node: KubeObject, hasSpeaker: boolean): Profile => {
    const exclusion = hasSpeaker ? exclusionOf(setup, node) : 'NO_SPEAKER';
    const isOn = ({ nodeSelectors }: { nodeSelectors: Selectors }): boolean =>
      hasSpeaker && anySelects(nodeSelectors, node.metadata.labels);
    const { peers, bgpAdvertisements, l2Advertisements } = setup;
    const key = `${exclusion} ${[...peers, ...bgpAdvertisements, ...l2Advertisements].map((it) => Number(isOn(it)))}`;
    const profile =
      known.get(key) ??
      withFaults({
        setup,
        exclusion,
        peers: peers.filter(isOn),
        bgpAdvertisements: bgpAdvertisements.filter(isOn),
        l2Advertisements: l2Advertisements.filter(isOn),
      });
    known.set(key, profile);
    return profile;
  };
});

export function profileOf(setup: Setup, node: KubeObject, hasSpeaker = runsSpeaker(setup, node)): Profile {
  return profilesIn(setup)(node, hasSpeaker);
}

function runsSpeaker({ speaker: { daemonSet } }: Setup, { metadata: { labels } }: KubeObject): boolean {
  if (!daemonSet) return true;
  const pod = Field.of(daemonSet, 'spec', 'template', 'spec');
  const terms = pod
    .at('affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms')
    .items();
  const holds = (expression: Field): boolean => {
    const { key = '', operator } = expression.textMap();
    return satisfies(labels, { key, operator, values: expression.at('values').texts() } as Requirement);
  };
  const fitsAffinity = terms.length === 0 || terms.some((term) => term.at('matchExpressions').items().every(holds));
  return fitsAffinity && selects(selectorOfLabels(pod.at('nodeSelector').textMap()), labels);
}

function exclusionOf({ speaker }: Setup, node: KubeObject): Exclusion | undefined {
  if (!speaker.ignoresExcludeLabel && labelValue(node.metadata.labels, EXCLUDE_LABEL) !== undefined) return 'EXCLUDED';
  return conditionOf(node, 'NetworkUnavailable')?.status === 'True' ? 'NETWORK_UNAVAILABLE' : undefined;
}

function withFaults(profile: Omit<Profile, 'faults'>): Profile {
  const { setup, exclusion, peers, bgpAdvertisements } = profile;
  if (exclusion === 'NO_SPEAKER') return { ...profile, faults: [] };
  // Before 0.16, each speaker parsed the objects of all nodes.
  const parsed = (setup.speaker.minorVersion ?? 16) < 16 ? setup : profile;
  const faults = [
    ...setup.faults,
    ...[...parsed.peers, ...parsed.bgpAdvertisements].flatMap((read) => read.faults),
    ...(setup.speaker.backEnd === 'native' ? [] : peerConflicts(parsed.peers)),
    ...localPrefConflicts(bgpAdvertisements),
    ...echoWithIpv6(peers, bgpAdvertisements),
  ];
  return { ...profile, faults: uniqueBy(faults, identityOf) };
}

/** Each peer against the first that it disagrees with. */
export function peerConflicts(all: readonly Peer[]): Finding[] {
  const peers = all.filter(({ object }) => !holdsVariable(object));
  return peers.flatMap((peer, index) => {
    const earlier = peers.slice(0, index);
    const inVrf = earlier.filter(({ vrf }) => vrf === peer.vrf);
    const differing = (key: string, others: readonly Peer[]): Finding[] => {
      const shown = ({ spec }: Peer): string => (spec.at(key).value ? quoted(spec.at(key).value) : 'not set');
      const other = others.find((one) => shown(one) !== shown(peer));
      if (!other) return [];
      const clause = `${key} is ${shown(peer)}, but it is ${shown(other)} in ${describeObject(other.object)}, which the same speaker reads.`;
      return [faultAt('metallb/peer-conflict', peer.spec.at(key), clause, other.spec.at(key))];
    };
    const twins = inVrf.filter((other) => other.peer === peer.peer && peer.peer !== '').slice(0, 1);
    const key = peer.spec.at('peerAddress').value ? 'peerAddress' : 'interface';
    return [
      ...differing('routerID', earlier),
      ...differing('myASN', inVrf),
      ...twins.map((twin) => {
        const clause = `${describePeer(peer)} is also the peer of ${describeObject(twin.object)}, which the same speaker reads.`;
        return faultAt('metallb/peer-conflict', peer.spec.at(key), clause, twin.spec.at(key));
      }),
    ];
  });
}

function localPrefConflicts(all: readonly BgpAdvertisement[]): Finding[] {
  const advertisements = all.filter((it) => it.serviceSelectors.length === 0 && !holdsVariable(it.object));
  return advertisements.flatMap((one, index) =>
    advertisements.slice(0, index).flatMap((other) => {
      const pool = one.pools.find((it) => clash(one, other, it) && other.pools.includes(it));
      if (!pool) return [];
      const clause = `localPref is ${one.localPref}, but ${describeObject(other.object)} has ${other.localPref} for the same prefixes of pool ${pool.name}, node and peer.`;
      return faultAt('metallb/local-pref-conflict', one.spec.at('localPref'), clause, other.spec.at('localPref'));
    }),
  );
}

function echoWithIpv6(peers: readonly Peer[], advertisements: readonly BgpAdvertisement[]): Finding[] {
  const ofIpv6 = advertisements.filter(({ pools }) => pools.some(({ families }) => families.includes('ipv6')));
  return peers.flatMap(({ name, spec, bfdProfile }) => {
    const hasEcho = bfdProfile && Field.of(bfdProfile, 'spec', 'echoMode').boolean();
    const advertisement = hasEcho && ofIpv6.find((it) => goesTo(it, name));
    if (!advertisement) return [];
    const clause = `the BFD profile has echoMode, which cannot be used with the IPv6 pool of ${describeObject(advertisement.object)}.`;
    return faultAt('metallb/unsupported', spec.at('bfdProfile'), clause, advertisement.spec);
  });
}
