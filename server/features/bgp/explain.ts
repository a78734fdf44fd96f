import { UserError } from '../../../common/errors.ts';
import { byBytes, didYouMean, listed, sortedUnique } from '../../../common/text.ts';
import { describeGap } from '../../model/gap.ts';
import { canonicalPeer, canonicalPrefix, type Prefix, parseAddress, parsePrefix, samePrefix } from './address.ts';
import type { Outcome } from './groups.ts';
import { frrVrf } from './live.ts';
import type { Neighbor, PrefixAttribute, Router } from './merge/merged.ts';
import { doubtOfAdvertising, neighborsOf } from './peers.ts';
import { doubtsAbout, withCauses } from './prediction.ts';
import { rawTextAbout } from './raw-text.ts';
import { acceptance, advertisement, inactiveFamily, no, type Verdict } from './verdict.ts';
import { neighborName, quoted } from './wording.ts';

export interface PrefixQuestion {
  readonly peer: string;
  /** Needed only if the node has that peer in several VRFs. */
  readonly vrf?: string | undefined;
  /** A bare address stands for its host route. */
  readonly prefix: string;
}

export interface PrefixAnswer {
  readonly peer: string;
  readonly vrf: string;
  /** In canonical form. */
  readonly prefix: string;
  readonly advertised: Verdict;
  readonly accepted: Verdict;
  /** What the route carries, if it is advertised. */
  readonly communities: readonly string[];
  readonly localPref: number | undefined;
  readonly nextHop: string | undefined;
}

const NO_ATTRIBUTES = { communities: [], localPref: undefined, nextHop: undefined };

/** Whether the nodes with this outcome would send the peer that very route, and take it from the peer. */
export function explainPrefix(outcome: Outcome, question: PrefixQuestion): PrefixAnswer {
  const route = readRoute(question.prefix);
  const [neighbor, twin] = outcome.state === 'VALID' ? findNeighbors(outcome, question) : [];
  const asked = {
    peer: neighbor?.peer ?? question.peer.trim(),
    vrf: neighbor?.vrf ?? question.vrf ?? '',
    prefix: route.text,
  };
  const both = (verdict: Verdict): PrefixAnswer => ({
    ...asked,
    advertised: verdict,
    accepted: verdict,
    ...NO_ATTRIBUTES,
  });
  const doubtsOfNo = doubtsAbout(outcome.doubts, route).filter(({ answer }) => answer === 'NO');
  // A doubt that is not about certain addresses is about the sessions too.
  const ofSessions = doubtsOfNo.find(({ within }) => !within)?.reason;
  const qualify = (verdict: Verdict, doubtOfYes?: string, doubtOfNo = ofSessions): Verdict =>
    qualified({ ...verdict, origins: withCauses(verdict.origins) }, outcome, asked.peer, { doubtOfYes, doubtOfNo });
  if (outcome.state !== 'VALID') return both(withoutConfiguration(outcome));
  if (!neighbor) return both(qualify(noSuchNeighbor(outcome, asked)));
  if (twin) return both(ambiguous(neighbor, twin));
  const inactive = inactiveFamily(neighbor, route);
  if (inactive) return both(qualify(inactive));

  const router = outcome.merged.routers.find(({ vrf }) => vrf === neighbor.vrf) as Router;
  const [sent, taken] = [advertisement(neighbor, router, route), acceptance(neighbor, outcome, route)];
  const advertised = qualify(sent, doubtOfAdvertising(outcome.doubts, route, sent.origins), doubtsOfNo[0]?.reason);
  const accepted = qualify(taken, outcome.daemon.gap?.reason);
  return {
    ...asked,
    advertised,
    accepted,
    ...(advertised.answer === 'YES' ? attributesOf(neighbor, route) : NO_ATTRIBUTES),
  };
}

function ambiguous(neighbor: Neighbor, twin: Neighbor): Verdict {
  const explanation = `frr-k8s makes two neighbours, ${neighbor.id} and ${twin.id}, of what FRR takes as one. Which filters it ends up with is not modelled.`;
  return {
    answer: 'UNKNOWN',
    rule: 'AMBIGUOUS_NEIGHBOR',
    explanation,
    origins: [...neighbor.origins, ...twin.origins],
  };
}

function readRoute(text: string): Prefix {
  const route = parsePrefix(text.trim()) ?? parseAddress(text.trim());
  if (!route) throw new UserError('BAD_INPUT', `${quoted(text)} is not a prefix such as 192.0.2.0/24, or an address.`);
  return { ...route, text: canonicalPrefix(route) };
}

function findNeighbors(outcome: Outcome, { peer, vrf }: PrefixQuestion): Neighbor[] {
  const wanted = canonicalPeer(peer.trim());
  const candidates = neighborsOf(outcome).filter((neighbor) => canonicalPeer(neighbor.peer) === wanted);
  const vrfs = sortedUnique(candidates.map((neighbor) => frrVrf(neighbor.vrf)));
  if (vrf === undefined && vrfs.length > 1 && !vrfs.includes('')) {
    throw new UserError('BAD_INPUT', `${peer} is a neighbour in the VRFs ${listed(vrfs)}. Say which one is meant.`);
  }
  return candidates.filter((neighbor) => frrVrf(neighbor.vrf) === frrVrf(vrf ?? vrfs[0] ?? ''));
}

function withoutConfiguration({ state, faults, gaps, isRefusedByMetalLb }: Outcome): Verdict {
  if (state === 'UNKNOWN')
    return { answer: 'UNKNOWN', rule: 'UNREADABLE', explanation: gaps.map(describeGap).join(' '), origins: [] };
  const explanation = isRefusedByMetalLb
    ? 'MetalLB refuses its configuration on this node, so it keeps the old one, which is not known here.'
    : "The daemon refuses this node's configurations, so it keeps its previous one, which is not known here.";
  return { answer: 'UNKNOWN', rule: 'NODE_FAILS', explanation, origins: faults.map(({ origin }) => origin) };
}

/** Turns an answer into UNKNOWN if raw FRR text, or something that could not be read, could overturn it. */
function qualified(
  verdict: Verdict,
  outcome: Outcome,
  peer: string,
  { doubtOfYes, doubtOfNo }: Record<'doubtOfYes' | 'doubtOfNo', string | undefined>,
): Verdict {
  const raw = rawTextAbout(outcome, peer);
  if (raw) {
    const explanation = `Raw text, which is not modelled, may decide this: ${quoted(raw.text)}. Without it: ${verdict.explanation}`;
    return { answer: 'UNKNOWN', rule: 'RAW_TEXT', explanation, origins: [raw.origin, ...verdict.origins] };
  }
  // Further configurations can only let more routes pass, and always-block only fewer.
  const doubt = verdict.answer === 'NO' ? (outcome.unread?.reason ?? doubtOfNo) : doubtOfYes;
  if (!doubt || verdict.rule === 'ALWAYS_BLOCK') return verdict;
  return {
    ...verdict,
    answer: 'UNKNOWN',
    rule: 'UNREADABLE',
    explanation: `${doubt} By what is known: ${verdict.explanation}`,
  };
}

function noSuchNeighbor(outcome: Outcome, { peer, vrf = '' }: PrefixQuestion): Verdict {
  const peers = neighborsOf(outcome).map((neighbor) => neighbor.peer);
  return no('NO_SUCH_NEIGHBOR', `This node has no ${neighborName({ peer, vrf })}.${didYouMean(peer, peers)}`, []);
}

function attributesOf(neighbor: Neighbor, route: Prefix): Pick<PrefixAnswer, keyof typeof NO_ATTRIBUTES> {
  const valuesFor = (attributes: readonly PrefixAttribute[]): string[] =>
    attributes
      .filter(({ prefixes }) => prefixes.some(({ value }) => samePrefix(value, route)))
      .map(({ value }) => value);
  return {
    communities: valuesFor(neighbor.communities).sort(byBytes),
    localPref: valuesFor(neighbor.localPrefs).map(Number).at(-1),
    nextHop: neighbor.nextHops[route.family]?.value,
  };
}
