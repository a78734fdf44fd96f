// Traefik as a Gateway's controller. Each match becomes a router, and all routers of a port compete by one number.

import { kindIdOf } from '../../../../../common/object.ts';
import { narrower, overlap } from '../../../../model/kube/hosts.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Condition, Row, Rule } from '../../table/types.ts';
import { MIDDLEWARE_KINDS } from '../traefik/names.ts';
import { hostnamesOf } from './attachment.ts';
import type { Attached, Implementation } from './implementation.ts';
import { BY_POSITION, conditionsOn, HTTP_ORDER, rankBy, writtenPathOf } from './order.ts';
import { failing, filtersAt, hasInvalidRegex, isRootPrefix, writtenRows } from './rows.ts';

const AT_A_TIE = 'Of two matches with the same priority, Traefik takes the one that the specification would.';
const GRPC = 'gRPC matches rank as the specification says, although Traefik has an order of its own.';

export const traefikGateways: Implementation = {
  name: 'Traefik',
  controller: /^traefik(\.io\/gateway-controller)?$/,
  hostnames: 'POOLED',
  serves: (listener, _, [best]) => listener.protocol.startsWith('HTTP') || listener === best,
  criteria: [
    { reason: 'has a higher priority in Traefik, which adds up path, method, headers, query, hostname and place' },
    ...HTTP_ORDER.map((step) => ({ ...step, assumption: AT_A_TIE })),
  ],
  rowsOf: (_, attached) => {
    const isGrpc = kindIdOf(attached.route) === Kind.GrpcRoute;
    return writtenRows({ ...attached, rules: attached.rules.map((it) => ({ ...it, rule: checked(it.rule) })) })
      .filter(({ match }) => !hasInvalidRegex(match))
      .map((row) => ({
        ...row,
        match: { ...row.match, conditions: row.match.conditions.map((it) => asMatched(it, isGrpc)) },
        rank: [-priorityOf(row, attached), ...rankBy(HTTP_ORDER, row)],
        assumptions: isGrpc ? [GRPC] : [],
      }));
  },
  settingsAt: () => ({ pathNormalization: 'MERGE_SLASHES', unusableBackend: { status: 500, ifNone: 503 } }),
  onInvalidRegex: 'Traefik drops that match',
};

function checked(rule: Rule): Rule {
  const foreign = filtersAt(rule.origin, 'ExtensionRef')
    .map((filter) => kindIn(filter.at('extensionRef'), '', ''))
    .find((kind) => !MIDDLEWARE_KINDS.includes(kind));
  return foreign === undefined ? rule : failing(rule, `Traefik knows no filter of the kind ${foreign}.`);
}

/** A regex may match anywhere, a gRPC method takes longer names too, and any value of a repeated parameter will do. */
function asMatched(written: Condition, isGrpc: boolean): Condition {
  const { part, test } = written;
  const condition = part === 'query' ? { ...written, anyValue: true } : written;
  if (test.type === 'regex')
    return { ...condition, test: { ...test, value: `.*(?:${test.value}).*`, written: test.written ?? test.value } };
  return isGrpc && part === 'path' && test.type === 'exact'
    ? { ...condition, test: { ...test, type: 'prefix' } }
    : condition;
}

function priorityOf(row: Row, { route, rules, listener }: Attached): number {
  const { type, value } = writtenPathOf(row.match);
  const ofPattern = isRootPrefix(row) ? 1 : 10_000 + 100 * value.length;
  const offered = listener?.hostname ?? '*';
  const hostnames = hostnamesOf(route)
    .filter((hostname) => overlap(hostname, offered))
    .map((hostname) => narrower(hostname, offered));
  return (
    (type === 'Exact' ? 100_000 : ofPattern) +
    1000 * conditionsOn(row.match, 'method').length +
    100 * conditionsOn(row.match, 'header', 'authority').length +
    10 * conditionsOn(row.match, 'query').length +
    Math.max(...hostnames.map((hostname) => (hostname === '*' ? 0 : hostname.length))) +
    (rules.length - Number(BY_POSITION.of(row)))
  );
}
