// Puts the rows of all the routes that meet at a port in one order, whatever their kinds.
import { type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import { breadth } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { GRPC_CONTENT_TYPE } from '../../request.ts';
import { ranked, withHostFallback } from '../../table/ranking.ts';
import type { Condition, Criterion, HostTable, Row } from '../../table/types.ts';
import type { Attached, Implementation } from './implementation.ts';
import { GRPC_ORDER, rankBy, TIE_BREAKS } from './order.ts';

/** A route with its rows, as its implementation has them. */
export interface Lowered extends Attached {
  readonly rows: readonly Row[];
}

export type RankedRows = Pick<HostTable, 'rows' | 'criteria' | 'unusableBackend'>;

const HOSTNAME: Criterion = { reason: 'is in a route with a more specific hostname' };
const NARROWED_HOSTNAME: Criterion = {
  ...HOSTNAME,
  assumption: 'Routes rank by their own hostnames, even where the listener narrows them to the same one.',
};
const GRPC_FIRST: Criterion = {
  reason: 'is in a GRPCRoute',
  assumption: 'A gRPC call goes to a GRPCRoute before an HTTPRoute; implementations differ.',
};
const IS_GRPC: Condition = { part: 'header', name: 'content-type', test: { type: 'prefix', value: GRPC_CONTENT_TYPE } };

export function isGrpcRoute(route: KubeObject): boolean {
  return kindIdOf(route) === Kind.GrpcRoute;
}

export function isHttpRoute(route: KubeObject): boolean {
  return kindIdOf(route) === Kind.HttpRoute;
}

export function rankedRows(
  routes: readonly Lowered[],
  { hostnames, criteria }: Pick<Implementation, 'hostnames' | 'criteria'>,
): RankedRows {
  const [hasGrpc, hasHttp] = [isGrpcRoute, isHttpRoute].map((is) => routes.some(({ route }) => is(route)));
  const distinct = (key: 'hostname' | 'virtualHost'): number => new Set(routes.map((it) => it[key])).size;
  const ordered = (own: readonly Criterion[], rerank: (row: Row) => Row): Pick<RankedRows, 'rows' | 'criteria'> => {
    const rows = routes.flatMap(({ route, hostname, rows }) => {
      const counts = hostnames === 'RANKED' || (hostnames === 'POOLED' && !isHttpRoute(route));
      return rows.map(rerank).map((row) => ({ ...row, rank: [counts ? breadth(hostname) : 0, ...row.rank] }));
    });
    return {
      rows: hostnames === 'RANKED' ? withHostFallback(ranked(rows)) : ranked(rows),
      criteria: [distinct('virtualHost') < distinct('hostname') ? NARROWED_HOSTNAME : HOSTNAME, ...own],
    };
  };
  if (hasGrpc && hasHttp)
    return { ...ordered([GRPC_FIRST, ...GRPC_ORDER, ...criteria], besideOtherKind), unusableBackend: { status: 500 } };
  if (hasHttp || routes.length === 0) return { ...ordered(criteria, (row) => row), unusableBackend: { status: 500 } };
  const order = hasGrpc ? GRPC_ORDER : TIE_BREAKS;
  return {
    ...ordered(order, (row) => ({ ...row, rank: rankBy(order, row) })),
    unusableBackend: { status: undefined, ...(hasGrpc && { grpcStatus: 'UNAVAILABLE' }) },
  };
}

/** Beside an HTTPRoute, a GRPCRoute takes only gRPC calls. */
function besideOtherKind(row: Row): Row {
  if (!isGrpcRoute(row.owner)) return { ...row, rank: [1, ...GRPC_ORDER.map(() => 0), ...row.rank] };
  const match = { ...row.match, conditions: [...row.match.conditions, IS_GRPC] };
  return { ...row, match, rank: [0, ...rankBy(GRPC_ORDER, row)] };
}
