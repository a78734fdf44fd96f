import { UserError } from '../../model/errors.ts';
import type { Origin } from '../../model/field.ts';
import { byBytes, didYouMean, listed, sortedUnique } from '../../model/text.ts';
import {
  canonicalPeer,
  canonicalPrefix,
  covers,
  FAMILY_NAMES,
  type Prefix,
  parseAddress,
  parsePrefix,
  samePrefix,
} from './address.ts';
import { describeFilter, describeLengths, matches } from './filter.ts';
import type { Outcome } from './groups.ts';
import { frrVrf } from './live.ts';
import type { Neighbor, PrefixAttribute, Router } from './merge/merged.ts';
import { neighborsOf } from './peers.ts';
import { rawTextAbout } from './raw-text.ts';
import { familiesOf } from './validate/entries.ts';
import { capitalised, neighborName, quoted } from './wording.ts';

export type Answer = 'YES' | 'NO' | 'UNKNOWN';

/** The rule that decides. The GraphQL schema describes each. */
export type DecidingRule =
  | 'NODE_FAILS'
  | 'UNREADABLE'
  | 'RAW_TEXT'
  | 'NO_SUCH_NEIGHBOR'
  | 'AMBIGUOUS_NEIGHBOR'
  | 'FAMILY_NOT_ACTIVE'
  | 'ALLOWED_PREFIX'
  | 'MODE_ALL'
  | 'MODE_ALL_IS_LOCAL'
  | 'NOT_ALLOWED'
  | 'ALWAYS_BLOCK'
  | 'FILTER'
  | 'FILTER_LENGTH'
  | 'NO_FILTER';

export interface Verdict {
  readonly answer: Answer;
  readonly rule: DecidingRule;
  readonly explanation: string;
  readonly origins: readonly Origin[];
}

export interface PrefixQuestion {
  readonly peer: string;
  /** Needed only if the node has that peer in several VRFs. */
  readonly vrf?: string | undefined;
  /** A bare address stands for its host route. */
  readonly prefix: string;
}

export interface PrefixAnswer {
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
  const prefix = canonicalPrefix(route);
  const both = (verdict: Verdict): PrefixAnswer => ({
    prefix,
    advertised: verdict,
    accepted: verdict,
    ...NO_ATTRIBUTES,
  });
  if (outcome.state !== 'VALID') return both(withoutConfiguration(outcome));

  const [neighbor, twin] = findNeighbors(outcome, question);
  const qualify = (verdict: Verdict): Verdict => qualified(verdict, outcome, neighbor?.peer ?? question.peer.trim());
  if (!neighbor) return both(qualify(noSuchNeighbor(outcome, question)));
  if (twin) {
    const explanation = `frr-k8s makes two neighbours, ${neighbor.id} and ${twin.id}, of what FRR takes as one. Which filters it ends up with is not modelled.`;
    return both({
      answer: 'UNKNOWN',
      rule: 'AMBIGUOUS_NEIGHBOR',
      explanation,
      origins: [...neighbor.origins, ...twin.origins],
    });
  }
  const inactive = inactiveFamily(neighbor, route);
  if (inactive) return both(qualify(inactive));

  const router = outcome.merged.routers.find(({ vrf }) => vrf === neighbor.vrf) as Router;
  const advertised = qualify(advertisement(neighbor, router, route));
  const accepted = qualify(acceptance(neighbor, outcome, route));
  return {
    prefix,
    advertised,
    accepted,
    ...(advertised.answer === 'YES' ? attributesOf(neighbor, route) : NO_ATTRIBUTES),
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

function withoutConfiguration({ state, faults, caveats }: Outcome): Verdict {
  if (state === 'UNKNOWN')
    return { answer: 'UNKNOWN', rule: 'UNREADABLE', explanation: caveats.join(' '), origins: [] };
  const explanation =
    "The daemon refuses this node's configurations, so it keeps its previous one, which is not known here.";
  return { answer: 'UNKNOWN', rule: 'NODE_FAILS', explanation, origins: faults.map(({ origin }) => origin) };
}

/** Takes back an answer that raw text, or something that we cannot read, could overturn. */
function qualified(verdict: Verdict, outcome: Outcome, peer: string): Verdict {
  const raw = rawTextAbout(outcome, peer);
  if (raw) {
    const explanation = `Raw text, which is not modelled, may decide this: ${quoted(raw.text)}. Without it: ${verdict.explanation}`;
    return { answer: 'UNKNOWN', rule: 'RAW_TEXT', explanation, origins: [raw.origin, ...verdict.origins] };
  }
  const isAcceptance = verdict.answer === 'YES' && verdict.origins.some(({ path }) => path.includes('toReceive'));
  const doubt = (verdict.answer === 'NO' && outcome.unseen) || (isAcceptance && outcome.daemon.alwaysBlockUnknown);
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

function inactiveFamily(neighbor: Neighbor, route: Prefix): Verdict | undefined {
  const name = capitalised(neighborName(neighbor));
  if (neighbor.unicast.length === 0) {
    return no('FAMILY_NOT_ACTIVE', `${name} has only evpn in its addressFamilies.`, neighbor.evpn);
  }
  if (familiesOf(neighbor.family).includes(route.family)) return undefined;
  const explanation = `${name} does not carry ${FAMILY_NAMES[route.family]}, as it has no dualStackAddressFamily.`;
  return no('FAMILY_NOT_ACTIVE', explanation, neighbor.origins);
}

function advertisement(neighbor: Neighbor, router: Router, route: Prefix): Verdict {
  const allowing = neighbor.entries.filter(({ advertised }) =>
    advertised.some(({ prefix }) => samePrefix(prefix, route)),
  );
  const origins = neighbor.advertised.filter(({ value }) => samePrefix(value, route)).flatMap((one) => one.origins);
  const listing = allowing.filter(({ advertiseAll }) => !advertiseAll).map(({ field }) => field);
  if (listing.length > 0)
    return yes('ALLOWED_PREFIX', `${route.text} is listed in toAdvertise.allowed of ${owners(listing)}.`, origins);
  if (allowing.length > 0) {
    return yes(
      'MODE_ALL',
      `toAdvertise has "mode: all" in ${owners(origins)}, whose router entry has or imports ${route.text}.`,
      origins,
    );
  }

  const wider = neighbor.advertised.find(({ value }) => covers(value, route));
  const aside = wider ? ` Its addresses are reached through ${wider.value.text}, which is advertised.` : '';
  const declared = router.prefixes.filter(({ value }) => samePrefix(value, route)).flatMap((one) => one.origins);
  const modes = neighbor.entries.flatMap(({ advertiseAll }) => advertiseAll ?? []);
  if (modes.length > 0) {
    const elsewhere =
      declared.length > 0
        ? `is in another entry, of ${owners(declared)}`
        : 'is not among them, and learned routes are never passed on';
    const explanation = `"mode: all" in ${owners(modes)} covers only the prefixes of its own router entry. ${route.text} ${elsewhere}.`;
    return no('MODE_ALL_IS_LOCAL', explanation + aside, [...modes, ...declared]);
  }
  const lead =
    declared.length > 0 ? `The router has ${route.text}, but no entry allows it` : `No entry allows ${route.text}`;
  const lists = neighbor.entries.map(({ field }) => field.at('toAdvertise'));
  return no('NOT_ALLOWED', `${lead} for ${neighborName(neighbor)}.${aside}`, [...declared, ...lists]);
}

function acceptance(neighbor: Neighbor, { daemon: { alwaysBlock } }: Outcome, route: Prefix): Verdict {
  const blocked = alwaysBlock.value.find((range) => covers(range, route));
  if (blocked) {
    const explanation = `${route.text} lies in the always-blocked range ${canonicalPrefix(blocked)}, which comes before every filter.`;
    return no('ALWAYS_BLOCK', explanation, alwaysBlock.origins);
  }
  const { receiveAll, filters } = neighbor;
  if (receiveAll.length > 0) return yes('MODE_ALL', `toReceive has "mode: all" in ${owners(receiveAll)}.`, receiveAll);

  const matching = filters.find(({ value }) => matches(value, route));
  const filter = matching ?? filters.findLast(({ value }) => covers(value.prefix, route));
  if (!filter) {
    const explanation =
      filters.length > 0
        ? `No receive filter covers ${route.text}.`
        : 'The neighbour has no receive filter, and nothing is accepted by default.';
    return no(
      'NO_FILTER',
      explanation,
      neighbor.entries.map(({ field }) => field.at('toReceive')),
    );
  }
  const named = `The filter "${describeFilter(filter.value)}" of ${owners(filter.origins)}`;
  const lengths = describeLengths(filter.value);
  if (matching) return yes('FILTER', `${named} accepts ${lengths}, so ${route.text} too.`, filter.origins);
  const cause = filter.value.le || filter.value.ge ? '' : ', as it has neither le nor ge';
  return no('FILTER_LENGTH', `${named} covers ${route.text}, but accepts ${lengths}${cause}.`, filter.origins);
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

function owners(origins: readonly Origin[]): string {
  return listed(sortedUnique(origins.map(({ object }) => object.metadata.name)));
}

function yes(rule: DecidingRule, explanation: string, origins: readonly Origin[]): Verdict {
  return { answer: 'YES', rule, explanation, origins };
}

function no(rule: DecidingRule, explanation: string, origins: readonly Origin[]): Verdict {
  return { answer: 'NO', rule, explanation, origins };
}
