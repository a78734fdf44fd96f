import type { Origin } from '../../../common/field.ts';
import { capitalised, listed, sortedUnique } from '../../../common/text.ts';
import { canonicalPrefix, covers, FAMILY_NAMES, type Prefix, samePrefix } from './address.ts';
import { describeFilter, describeLengths, matches } from './filter.ts';
import type { Outcome } from './groups.ts';
import type { Neighbor, Router } from './merge/merged.ts';
import { predictionOf } from './prediction.ts';
import { familiesOf } from './validate/entries.ts';
import { neighborName } from './wording.ts';

export const ANSWERS = ['YES', 'NO', 'UNKNOWN'] as const;
export type Answer = (typeof ANSWERS)[number];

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

export function inactiveFamily(neighbor: Neighbor, route: Prefix): Verdict | undefined {
  const name = capitalised(neighborName(neighbor));
  if (neighbor.unicast.length === 0) {
    return no('FAMILY_NOT_ACTIVE', `${name} has only evpn in its addressFamilies.`, neighbor.evpn);
  }
  if (familiesOf(neighbor.family).includes(route.family)) return undefined;
  const explanation = `${name} does not carry ${FAMILY_NAMES[route.family]}, as it has no dualStackAddressFamily.`;
  return no('FAMILY_NOT_ACTIVE', explanation, neighbor.origins);
}

export function advertisement(neighbor: Neighbor, router: Router, route: Prefix): Verdict {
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

export function acceptance(neighbor: Neighbor, { daemon: { alwaysBlock } }: Outcome, route: Prefix): Verdict {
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

function owners(origins: readonly Origin[]): string {
  return listed(
    sortedUnique(
      origins.map(({ object }) => (predictionOf(object) ? 'MetalLB’s configuration' : object.metadata.name)),
    ),
  );
}

function yes(rule: DecidingRule, explanation: string, origins: readonly Origin[]): Verdict {
  return { answer: 'YES', rule, explanation, origins };
}

export function no(rule: DecidingRule, explanation: string, origins: readonly Origin[]): Verdict {
  return { answer: 'NO', rule, explanation, origins };
}
