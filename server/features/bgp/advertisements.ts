import { Field, type Origin } from '../../../common/field.ts';
import { byBytes, capitalised } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { covers, type Prefix, parseAddress, parsePrefix } from './address.ts';
import {
  configurationsOf,
  distinctConfigurationsOf,
  type NodeGroup,
  namesOf,
  nodeGroupsOf,
  type Outcome,
  outcomeOf,
} from './groups.ts';
import { type Session, sessionWith } from './live.ts';
import { advertisedTo, doubtOfAdvertising, neighborsOf } from './peers.ts';
import { type Doubt, doubtsAbout } from './prediction.ts';
import { rawTextAbout } from './raw-text.ts';
import { keepTheirConfiguration, metalLbKeepsItsConfiguration, nodeNames } from './wording.ts';

export interface Advertisement {
  readonly node: string;
  readonly peer: string;
  readonly vrf: string;
  /** The peer's: a number, `internal` or `external`. */
  readonly asn: string;
  /** The narrowest advertised prefix that holds the address. */
  readonly prefix: string;
  readonly origins: readonly Origin[];
  readonly session: Session | undefined;
}

export interface Advertisements {
  /** False if it is known that the daemon reads no FRRConfiguration, so that BGP plays no part. */
  readonly usesBgp: boolean;
  /** By node. */
  readonly advertisements: readonly Advertisement[];
  /** Why the list may be wrong or incomplete, as sentences. */
  readonly unknowns: readonly string[];
}

/** Which nodes advertise an IP address, to which peers. Text that is no address is advertised by none. */
export const advertisementsOf = derive((snapshot: Snapshot, address: string): Advertisements => {
  const parsed = parseAddress(address);
  const groups = nodeGroupsOf(snapshot);
  const { unread } = outcomeOf(snapshot, []);
  const usesBgp = unread !== undefined || configurationsOf(snapshot).length > 0;
  const valid = groups.filter(({ outcome }) => outcome.state === 'VALID');
  const advertisements = valid.flatMap((group) => (parsed ? advertisementsIn(snapshot, group, parsed) : []));
  const refused = namesOf(groups.filter(({ outcome }) => outcome.isRefusedByMetalLb));
  const failing = namesOf(groups.filter(({ outcome }) => outcome.state === 'FAILS' && !outcome.isRefusedByMetalLb));
  const doubts = parsed ? valid.flatMap(({ outcome }) => doubtsAbout(weightyDoubts(outcome), parsed)) : [];
  const withRawText = namesOf(valid.filter(({ outcome }) => hasDecidingRawText(outcome)));
  const nodeCoverage = snapshot.coverage(Kind.Node);
  const unknowns = [
    unread?.reason,
    ...new Set(doubts.map(({ reason }) => reason)),
    refused.length > 0 && metalLbKeepsItsConfiguration(refused),
    usesBgp && !isComplete(nodeCoverage) && `${explainCoverage(nodeCoverage, Kind.Node)}.`,
    failing.length > 0 && `frr-k8s refuses some configurations. ${keepTheirConfiguration(failing)}`,
    withRawText.length > 0 && `${capitalised(nodeNames(withRawText))}: raw FRR text may change what is advertised.`,
  ].filter((sentence) => typeof sentence === 'string');
  return { usesBgp, advertisements: advertisements.sort((a, b) => byBytes(a.node, b.node)), unknowns };
});

/** Whether any router originates a prefix that holds the address, which shows that it is meant to be reached by BGP. */
export function isOriginated(snapshot: Snapshot, address: string): boolean {
  const parsed = parseAddress(address);
  return distinctConfigurationsOf(snapshot)
    .flatMap((object) => Field.of(object, 'spec', 'bgp', 'routers').items())
    .flatMap((router) => router.at('prefixes').texts())
    .map((text) => parsePrefix(text))
    .some((prefix) => prefix && parsed && covers(prefix, parsed));
}

function advertisementsIn(snapshot: Snapshot, group: NodeGroup, address: Prefix): Advertisement[] {
  return neighborsOf(group.outcome).flatMap((neighbor) => {
    const covering = advertisedTo(neighbor).filter(
      ({ value, origins }) =>
        covers(value, address) && !doubtOfAdvertising(weightyDoubts(group.outcome), value, origins),
    );
    const [narrowest] = covering.sort((a, b) => b.value.length - a.value.length);
    if (!narrowest) return [];
    return namesOf([group]).map((node) => ({
      node,
      peer: neighbor.peer,
      vrf: neighbor.vrf,
      asn: neighbor.remoteAs?.value ?? '',
      prefix: narrowest.value.text,
      origins: narrowest.origins,
      session: sessionWith(snapshot, node, neighbor),
    }));
  });
}

function hasDecidingRawText(outcome: Outcome): boolean {
  return neighborsOf(outcome).some(({ peer }) => rawTextAbout(outcome, peer));
}

function weightyDoubts({ doubts }: Outcome): Doubt[] {
  return doubts.filter(({ isDetail }) => !isDetail);
}
