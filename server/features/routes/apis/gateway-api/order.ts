// The steps by which matches are ranked. Each implementation lists its own, mostly from these. The specification's:
// https://github.com/kubernetes-sigs/gateway-api/blob/4564255ac2c3/apis/v1/httproute_types.go#L186
import { Field } from '../../../../../common/field.ts';
import { namespacedName } from '../../../../../common/object.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import { withoutTrailingSlashes } from '../../table/conditions.ts';
import { FIRST_BY_NAME, LISTED_FIRST, OLDER } from '../../table/ranking.ts';
import type { Condition, Criterion, Match, Row } from '../../table/types.ts';

export interface Step<Contender = Row> extends Criterion {
  /** Lower wins. */
  readonly of: (contender: Contender) => number | string;
}

export interface WrittenPath {
  readonly type: 'Exact' | 'PathPrefix' | 'RegularExpression';
  readonly value: string;
}

export function rankBy<Contender>(steps: readonly Step<Contender>[], contender: Contender): Row['rank'] {
  return steps.map(({ of }) => of(contender));
}

export function writtenPathOf({ origin }: Match): WrittenPath {
  const path = Field.of(origin.object, ...origin.path, 'path');
  const type = path.at('type').text();
  return {
    type: type === 'Exact' || type === 'RegularExpression' ? type : 'PathPrefix',
    value: path.at('value').text() ?? '/',
  };
}

export function conditionsOn({ conditions }: Match, ...parts: Condition['part'][]): Condition[] {
  return conditions.filter(({ part }) => parts.includes(part));
}

export function byPathType(reason: string, ...order: WrittenPath['type'][]): Step {
  return { reason, of: ({ match }) => order.indexOf(writtenPathOf(match).type) };
}

const BY_HEADERS: Step = {
  reason: 'has more header conditions',
  of: ({ match }) => -conditionsOn(match, 'header', 'authority').length,
};
export const BY_QUERY: Step = {
  reason: 'has more query conditions',
  of: ({ match }) => -conditionsOn(match, 'query').length,
};
export const BY_AGE: Step = { ...OLDER, of: ({ owner }) => ageRank(owner) };
export const BY_POSITION: Step = { ...LISTED_FIRST, of: ({ rule }) => Number(rule.origin.path[2] ?? 0) };

/** All that ranks TLSRoutes of one hostname, and TCPRoutes. */
export const TIE_BREAKS: readonly Step[] = [
  BY_AGE,
  { ...FIRST_BY_NAME, of: ({ owner }) => namespacedName(owner) },
  BY_POSITION,
];

export const AFTER_THE_PATH: readonly Step[] = [
  { reason: 'names a method', of: ({ match }) => -conditionsOn(match, 'method').length },
  BY_HEADERS,
  BY_QUERY,
  ...TIE_BREAKS,
];

export const HTTP_ORDER: readonly Step[] = [
  byPathType('matches the exact path', 'RegularExpression', 'Exact', 'PathPrefix'),
  {
    reason: 'has a longer path prefix',
    of: ({ match }) => {
      const { type, value } = writtenPathOf(match);
      return type === 'PathPrefix' ? -withoutTrailingSlashes(value).length : 0;
    },
  },
  ...AFTER_THE_PATH,
];

export const GRPC_ORDER: readonly Step[] = [
  ...['service', 'method'].map(
    (part): Step => ({
      reason: `names a longer ${part}`,
      of: ({ match: { origin } }) => -(Field.of(origin.object, ...origin.path, 'method', part).text() ?? '').length,
    }),
  ),
  BY_HEADERS,
  ...TIE_BREAKS,
];
