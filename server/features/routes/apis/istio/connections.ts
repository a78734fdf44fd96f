// A VirtualService's rules for connections that the proxy does not read as HTTP:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/tls.go

import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { bestPattern } from '../../../../model/kube/hosts.ts';
import { unknownCondition } from '../../table/conditions.ts';
import type { Criterion, HostTable, Row } from '../../table/types.ts';
import { readMatch } from './matches.ts';
import { type IstioRoute, readVirtualService, routeOf } from './virtual-service.ts';

/** One match of a `tcp` or `tls` rule. */
export interface ConnectionRoute extends IstioRoute {
  readonly sniHosts: readonly string[];
}

/** A failed connection is closed, and gets no status. */
export const CLOSED: HostTable['unusableBackend'] = { status: undefined };

export const CONNECTION_CRITERIA: readonly Criterion[] = [{ reason: 'comes first' }];

const routesOf = perObject((object: KubeObject) => {
  const read = (protocol: string): ConnectionRoute[] =>
    readVirtualService(object)
      .filter(({ rule }) => rule.origin.path[1] === protocol)
      .flatMap(({ rule }) => {
        const field = Field.of(object, ...rule.origin.path);
        const matches = field.at('match').items();
        return (matches.length > 0 ? matches : [field]).map((match) => {
          const subnets = match.at('destinationSubnets').exists ? [unknownCondition('the address that is called')] : [];
          const sniHosts = match
            .at('sniHosts')
            .texts()
            .map((host) => host.toLowerCase());
          return { ...routeOf(rule, { ...readMatch(match), conditions: subnets }), sniHosts };
        });
      });
  return { tcp: read('tcp'), tls: read('tls') };
});

export function connectionRoutesOf(object: KubeObject, protocol: 'tcp' | 'tls'): readonly ConnectionRoute[] {
  return routesOf(object)[protocol];
}

export function hasConnectionRules(object: KubeObject): boolean {
  return Object.values(routesOf(object)).some((routes) => routes.length > 0);
}

export function connectionRows(routes: readonly Pick<IstioRoute, 'rule' | 'match'>[]): Row[] {
  return routes.map(({ rule, match }, position) => ({ rule, match, owner: rule.origin.object, rank: [position] }));
}

/** The routes for an SNI, by the most specific name. A match that repeats an earlier one's name is dropped whole. */
export function routesForSni<Route extends ConnectionRoute>(
  routes: readonly Route[],
  sni: string,
): { pattern: string; routes: Route[] } | undefined {
  const claimed = new Set<string>();
  const kept = routes.filter(({ sniHosts, match }) => {
    if (sniHosts.some((host) => claimed.has(host))) return false;
    // One that may not apply to this caller leaves its names to the next.
    if (match.conditions.length === 0) for (const host of sniHosts) claimed.add(host);
    return true;
  });
  const pattern = bestPattern(
    kept.flatMap(({ sniHosts }) => sniHosts),
    sni,
  );
  return pattern ? { pattern, routes: kept.filter(({ sniHosts }) => sniHosts.includes(pattern)) } : undefined;
}
