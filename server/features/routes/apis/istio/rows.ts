// Follows SortVHostRoutes and IsCatchAllRoute:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/route/route.go#L1616

import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { isWildcard } from '../../../../model/kube/hosts.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import { holdsFor } from '../../table/conditions.ts';
import { FIRST_BY_NAME, LISTED_FIRST, OLDER } from '../../table/ranking.ts';
import type { Criterion, Row } from '../../table/types.ts';
import { type IstioRoute, isCatchAll } from './virtual-service.ts';

const UNDEFINED_ORDER =
  'Istio documents the order of rules from several VirtualServices as undefined. This is the order that it uses today.';

export const ISTIO_CRITERIA: readonly Criterion[] = [
  { reason: 'comes first, and Istio drops what follows a catch-all in one object' },
  { reason: 'comes first, as Istio moves catch-alls to the end' },
  { reason: 'is bound to an older Gateway or an earlier server', arbitrary: true, assumption: UNDEFINED_ORDER },
  { reason: 'is in an object with a narrower exportTo', assumption: UNDEFINED_ORDER },
  { ...OLDER, assumption: UNDEFINED_ORDER },
  { ...FIRST_BY_NAME, assumption: UNDEFINED_ORDER },
  { ...FIRST_BY_NAME, assumption: UNDEFINED_ORDER },
  LISTED_FIRST,
];

/**
 * Istio drops what follows an object's first catch-all. We rank it last, where it gets no request either, so that
 * a trace and a finding can still name it.
 */
export function istioRows(owner: KubeObject, routes: readonly IstioRoute[], server = 0, exportGroup = 0): Row[] {
  const catchAll = routes.findIndex(({ match }) => isCatchAll(match));
  const ofObject = [server, exportGroup, ageRank(owner), owner.metadata.name, namespaceOf(owner)];
  return routes.map(({ rule, match }, position) => ({
    rule,
    match,
    owner,
    rank: [Number(catchAll >= 0 && position > catchAll), Number(position === catchAll), ...ofObject, position],
  }));
}

/** net-istio puts the rules of all of an Ingress's hosts in one object, and tells them apart by authority. */
export function canServe({ match }: Row, names: readonly string[]): boolean {
  return match.conditions.every((condition) => {
    const { part, test, negated } = condition;
    if (part !== 'authority' || negated || test.type === 'regex' || test.type === 'present') return true;
    return names.some((name) => isWildcard(name) || holdsFor(condition, name) || test.value.startsWith(`${name}:`));
  });
}
