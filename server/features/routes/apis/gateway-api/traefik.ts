// Traefik as a Gateway's controller. Each match becomes a router, and all routers of a port compete by one number.

import { kindIdOf } from '../../../../../common/object.ts';
import { onEach } from '../../../../model/checks.ts';
import { narrower, overlap } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { Interceptor } from '../../table/interceptor.ts';
import type { Condition, Row, Rule } from '../../table/types.ts';
import { gatewayProtocolOf, speaking } from '../traefik/connections.ts';
import { atEntryPoint, whyNoEntryPoint } from '../traefik/listeners.ts';
import { hostnamesOf } from './attachment.ts';
import { gatewayOf, gatewaysOf, listenersAt } from './gateways.ts';
import { type Attached, type Implementation, runs } from './implementation.ts';
import { BY_POSITION, conditionsOn, HTTP_ORDER, rankBy, writtenPathOf } from './order.ts';
import { hasInvalidRegex, isRootPrefix, writtenRows } from './rows.ts';
import { asLoaded, checkEntryPoints, checkRules, whyDropped } from './traefik-limits.ts';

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
  rowsOf: (snapshot, attached) => {
    const isGrpc = kindIdOf(attached.route) === Kind.GrpcRoute;
    const rules = attached.rules
      .filter(({ rule }) => whyDropped(snapshot, rule).length === 0)
      .map((it) => ({ ...it, rule: asLoaded(snapshot, it.rule) }));
    return writtenRows({ ...attached, rules })
      .filter(({ match }) => !hasInvalidRegex(match))
      .map((row) => ({
        ...row,
        match: { ...row.match, conditions: row.match.conditions.map((it) => asMatched(it, isGrpc)) },
        rank: [-priorityOf(row, attached), ...rankBy(HTTP_ORDER, row)],
        assumptions: isGrpc ? [GRPC] : [],
        interceptors: kindIdOf(attached.route) === Kind.HttpRoute ? connectionsOf(snapshot, row.rule) : [],
      }));
  },
  leftOutOf: (snapshot, { rules }) =>
    rules.flatMap(({ rule }) =>
      whyDropped(snapshot, rule)
        .slice(0, 1)
        .map(({ reason }) => ({ origin: rule.origin, reason: `Traefik drops it. ${reason}` })),
    ),
  whyUnserved: (snapshot, { port }) => whyNoEntryPoint(snapshot, port),
  asReached: (snapshot, table) =>
    atEntryPoint(
      snapshot,
      table,
      listenersAt(snapshot, table.entry.gateway).map(({ port }) => port),
    ),
  checks: [
    onEach(
      [Kind.Gateway],
      [(snapshot, it) => (isTraefiks(snapshot, gatewayOf(it)) ? checkEntryPoints(snapshot, it) : [])],
    ),
    onEach(
      [Kind.HttpRoute],
      [
        (snapshot, it) =>
          gatewaysOf(snapshot, it).some((name) => isTraefiks(snapshot, name)) ? checkRules(snapshot, it) : [],
      ],
    ),
  ],
  settingsAt: () => ({ pathNormalization: 'MERGE_SLASHES', unusableBackend: { status: 500, ifNone: 503 } }),
  onInvalidRegex: 'Traefik drops that match',
};

function connectionsOf(snapshot: Snapshot, { action }: Rule): Interceptor[] {
  const used = action.type === 'forward' ? action.destinations.filter(({ weight }) => weight > 0) : [];
  return used.flatMap((it) => speaking(gatewayProtocolOf(snapshot, it)));
}

function isTraefiks(snapshot: Snapshot, gateway: string): boolean {
  return runs(snapshot, gateway, traefikGateways);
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

/** The length from which a path that is not exact has a higher priority than this row of an HTTPRoute. */
export function lengthToOutrank({ rank: [, priority] }: Row): number {
  return Math.max(1, Math.floor((-Number(priority) - 10_000) / 100) + 1);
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
