import type { KubeObject } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { WHOLE_PROXIES } from '../apis/index.ts';
import type { WholeProxyModel } from '../table/extension-points.ts';
import type { Rule } from '../table/types.ts';
import { routeKindOf, rulesOf } from './route-objects.ts';

/** Undefined for a route whose tables are built by its API. */
export function wholeProxyOf(snapshot: Snapshot, route: KubeObject): WholeProxyModel | undefined {
  return WHOLE_PROXIES.find((proxy) => proxy.takes(snapshot, route));
}

/** A route's rules with their backends as its proxy finds them. */
export function rulesAsRead(snapshot: Snapshot, route: KubeObject): readonly Rule[] {
  return (
    wholeProxyOf(snapshot, route)?.rulesOf(snapshot, route) ??
    routeKindOf(route)?.rulesAsRead?.(snapshot, route) ??
    rulesOf(route)
  );
}
