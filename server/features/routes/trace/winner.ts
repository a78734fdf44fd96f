import { describeObject, refOf } from '../../../../common/object.ts';
import type { Proviso } from '../proviso.ts';
import { GRPC_CONTENT_TYPE, type HttpRequest, queryValues } from '../request.ts';
import { failedCondition, pathTestOf } from '../table/conditions.ts';
import { areUnranked, decidingCriterion } from '../table/ranking.ts';
import type { HostTable, Row } from '../table/types.ts';

export interface Decision {
  readonly winner: Row | undefined;
  /** Why it may not be the winner after all. */
  readonly unless: readonly Proviso[];
  readonly assumptions: readonly string[];
}

const NOT_GRPC = 'A GRPCRoute takes a request that is no gRPC call as if it were one; implementations differ.';
const UNNORMALISED = /\/\/|\/\.\.?(\/|$)|%2f/i;

export function decide(table: HostTable, request: HttpRequest): Decision {
  const [winner, ...others] = table.rows.filter(({ match }) => !failedCondition(match, request));
  const assumptions = [...table.assumptions];
  if (!table.pathNormalization && !table.matchesDecodedPath && UNNORMALISED.test(request.path))
    assumptions.push('The path is matched as sent, with //, .. and %2F left alone.');
  const repeated = table.rows
    .flatMap(({ match }) => (request.search ? match.conditions : []))
    .find(({ part, name, anyValue }) => part === 'query' && !anyValue && queryValues(request.search, name).length > 1);
  if (repeated) assumptions.push(`Of the repeated query parameter ${repeated.name}, the first value counts.`);
  const unless: Proviso[] = table.unknown
    ? [
        {
          cause: 'NOT_MODELLED',
          clause: table.unless ?? 'the entry point decides otherwise',
          reason: table.unknown,
          mayServe: true,
          onChoice: true,
          onHost: true,
        },
      ]
    : [];
  if (!winner) return { winner, unless, assumptions };

  const rivals = others.filter(({ rule }) => rule !== winner.rule);
  assumptions.push(
    ...(winner.assumptions ?? []),
    ...rivals.flatMap((rival) => decidingCriterion(table, winner, rival).assumption ?? []),
    ...prefixAssumptions(winner, request),
    ...(winner.owner.kind === 'GRPCRoute' && !request.headers.get('content-type')?.startsWith(GRPC_CONTENT_TYPE)
      ? [NOT_GRPC]
      : []),
  );
  return { winner, unless: [...unless, ...provisosOn(table, winner, rivals)], assumptions };
}

function provisosOn({ whyUnranked }: HostTable, winner: Row, rivals: readonly Row[]): Proviso[] {
  const { object, path } = winner.match.origin;
  const about = { cause: 'NOT_MODELLED', object: refOf(object), path, onChoice: true } as const;
  const open = winner.match.conditions.filter(({ part }) => part === 'unknown');
  const reason =
    whyUnranked ??
    'A RegularExpression path and another match both fit, and Gateway API leaves their order to the implementation.';
  return [
    ...open.map(({ name }) => ({
      ...about,
      clause: winner.match.unless ?? 'its rule does not apply',
      reason: `A rule of ${describeObject(winner.rule.origin.object)} fits so far, but depends on ${name}.`,
    })),
    ...(rivals.some((rival) => areUnranked(winner, rival))
      ? [{ ...about, clause: 'another rule comes first', reason }]
      : []),
  ];
}

function prefixAssumptions({ rule, match }: Row, { path }: HttpRequest): string[] {
  const test = pathTestOf(match);
  if (rule.api !== 'KNATIVE' || test?.type !== 'prefix' || test.value.endsWith('/')) return [];
  return /^(\/|$)/.test(path.slice(test.value.length))
    ? []
    : [`The Knative path ${test.value} is a prefix of characters, so it takes ${path}.`];
}
