// Istio as a Gateway's controller. It makes a VirtualService of the routes of each hostname, and serves those.
import { describeObject } from '../../../../../common/object.ts';
import { meshConfigOf } from '../../../mesh/config.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import { isTrivial, withoutTrailingSlashes } from '../../table/conditions.ts';
import { OLDER } from '../../table/ranking.ts';
import type { Match, Row } from '../../table/types.ts';
import type { Attached, Implementation } from './implementation.ts';
import { AFTER_THE_PATH, byPathType, rankBy, type Step, writtenPathOf } from './order.ts';
import {
  filtersAt,
  hasInvalidRegex,
  isRootPrefix,
  withPrefixRewrites,
  withRootAsCharacter,
  writtenRows,
} from './rows.ts';

const ORDER: readonly Step[] = [
  byPathType(
    'has a kind of path that Istio ranks higher: exact, prefix, regex',
    'Exact',
    'PathPrefix',
    'RegularExpression',
  ),
  {
    reason: 'has a longer path',
    of: ({ match }) => {
      const { type, value } = writtenPathOf(match);
      return -(type === 'PathPrefix' ? withoutTrailingSlashes(value) : value).length;
    },
  },
  ...AFTER_THE_PATH,
];

export const istioGateways: Implementation = {
  name: 'Istio',
  controller: /^istio(\.io\/gateway-controller)?$/,
  hostnames: 'BEST',
  criteria: [{ reason: 'does not take every request' }, OLDER, ...ORDER],
  rowsOf: (_, attached, all) => {
    if (attached.rules.some(({ rule }) => filtersAt(rule.origin, 'ExtensionRef').length > 0)) return [];
    const acrossHostnames = rankAcrossHostnames(attached, all);
    return writtenRows(attached).map((row) => ({
      ...withJoinedRoot(row),
      rank: [...acrossHostnames(row.match), ...rankBy(ORDER, row)],
    }));
  },
  settingsAt: (snapshot) => ({ pathNormalization: meshConfigOf(snapshot).pathNormalization }),
  doubtAbout: (rows) => {
    const invalid = rows.find(({ match }) => hasInvalidRegex(match));
    return invalid && `${describeObject(invalid.owner)} has a regex that is not RE2, so Envoy keeps an older table.`;
  },
  onInvalidRegex: 'Envoy refuses the whole table, and keeps an older one',
};

/** Where a listener narrows several hostnames to one, their lists are joined by age, and then each catch-all goes last. */
function rankAcrossHostnames(
  { hostname, virtualHost }: Attached,
  all: readonly Attached[],
): (match: Match) => number[] {
  const joined = all.filter((it) => it.virtualHost === virtualHost);
  const own = joined.filter((it) => it.hostname === hostname);
  if (own.length === joined.length) return () => [0, 0];
  const isCatchAll = (match: Match): boolean => match.conditions.every(isTrivial);
  const hasCatchAll = own.flatMap(writtenRows).some(({ match }) => isCatchAll(match));
  const age = Math.min(...own.map(({ route }) => ageRank(route)));
  return (match) => [
    Number(isCatchAll(match) || (hasCatchAll && writtenPathOf(match).type === 'RegularExpression')),
    age,
  ];
}

function withJoinedRoot(row: Row): Row {
  if (!isRootPrefix(row)) return row;
  const joining = withPrefixRewrites(row.rule, (text) => {
    const value = withoutTrailingSlashes(text);
    return value ? { type: 'prefix', value } : undefined;
  });
  return withRootAsCharacter(row, joining);
}
