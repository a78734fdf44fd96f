import { Field } from '../../../../../common/field.ts';
import { describeObject } from '../../../../../common/object.ts';
import { didYouMean } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { NETWORKING_LAYERS } from '../../../knative/names.ts';
import { pathTestOf, segmentsCondition } from '../../table/conditions.ts';
import type { ProxyModel, RouteApi, RouteKind } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import { reasonAt } from '../../table/reasons.ts';
import { withRows } from '../../table/rows.ts';
import type { HostTable, Row } from '../../table/types.ts';
import { claimOnGateways } from './claims.ts';
import { knativeClassOf, readKnativeIngress } from './paths.ts';
import { knativeEntry, knativeTables } from './tables.ts';

export const knativeIngress: RouteKind = {
  kind: Kind.KnativeIngress,
  api: 'KNATIVE',
  hostsOf: (route) => readKnativeIngress(route).flatMap(({ hosts }) => hosts),
  rulesOf: (route) => readKnativeIngress(route).map(({ rule, match }) => ({ rule, matches: [match] })),
};

export const knativeApi: RouteApi = {
  name: 'KNATIVE',
  claims: [claimOnGateways],
  tablesOf: knativeTables,
  entryPointsIn: (snapshot) =>
    snapshot
      .list(Kind.KnativeIngress)
      .filter((ingress) => !['', 'istio'].includes(knativeClassOf(ingress)))
      .flatMap(readKnativeIngress)
      .map(knativeEntry),
  obstaclesAt: (_, __, { owner }) => {
    const name = knativeClassOf(owner);
    const message = `No networking layer that is known takes the class ${name} of ${describeObject(owner)}.${didYouMean(name, NETWORKING_LAYERS)}`;
    return NETWORKING_LAYERS.includes(name)
      ? []
      : [reasonAt('UNKNOWN', 'PROXY', Field.of(owner, 'metadata', 'annotations'), message)];
  },
  controllerOf: (_, { gateway }) => [gateway.split(':')[1] ?? ''],
};

export const netContour: ProxyModel = {
  api: 'KNATIVE',
  controller: /^contour$/,
  adapt: (_, tables) => tables.map(longestPathFirst),
};

/** It writes HTTPRoutes, whose prefixes are of whole segments. */
export const netGatewayApi: ProxyModel = {
  api: 'KNATIVE',
  controller: /^gateway-api$/,
  adapt: (_, tables) => tables.map((table) => longestPathFirst(withRows(table, bySegments))),
};

function bySegments({ match }: Row): Partial<Row> {
  const conditions = match.conditions.map((it) =>
    it.part === 'path' && it.test.type === 'prefix' ? segmentsCondition(it.test.value) : it,
  );
  return { match: { ...match, conditions } };
}

function longestPathFirst(table: HostTable): HostTable {
  const { rows } = withRows(table, ({ match, rank }) => {
    const path = pathTestOf(match);
    return path && 'value' in path ? { rank: [-path.value.length, -match.conditions.length, ...rank.slice(2)] } : {};
  });
  return { ...table, rows: ranked(rows) };
}
