import { type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { covers, isWildcard, serviceHost, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { ROUTE_APIS } from '../apis/index.ts';
import { objectsDelegatingTo } from './route-index.ts';
import { hostsNamedBy, ROUTE_KINDS, routeKindOf } from './route-objects.ts';
import { wholeProxyOf } from './whole-proxies.ts';

/** The hosts whose tables may hold an object's rules: its own, their aliases, and those that a gateway narrows its wildcards to. */
export function hostsServedBy(snapshot: Snapshot, object: KubeObject): readonly string[] {
  const further = wholeProxyOf(snapshot, object)?.furtherHostsOf(snapshot, object) ?? [];
  const own = routeKindOf(object)?.hostsAsServed?.(snapshot, object) ?? hostsNamedBy(object);
  const named = [...new Set([...own, ...further])].map((host) => inClusterDomain(snapshot, host));
  if (named.length === 0) return [...new Set(rootsOf(snapshot, object).flatMap((it) => hostsServedBy(snapshot, it)))];
  const wildcards = named.filter(isWildcard);
  if (wildcards.length === 0) return named;
  const narrowed = gatewayHostsOf(snapshot, object).filter((host) => wildcards.some((it) => covers(it, host)));
  return [...new Set([...named, ...narrowed])];
}

/** The routes with hosts that delegate to this one, by however many steps. */
export function rootsOf(snapshot: Snapshot, delegate: KubeObject): KubeObject[] {
  const kind = routeKindOf(delegate);
  if (!kind?.delegatesOf) return [];
  const roots = new Set<KubeObject>();
  const delegates = new Set([delegate]);
  for (const it of delegates) {
    for (const above of objectsDelegatingTo(snapshot, { namespace: namespaceOf(it), name: it.metadata.name })) {
      if (routeKindOf(above)?.api === kind.api) (hostsNamedBy(above).length > 0 ? roots : delegates).add(above);
    }
  }
  return [...roots];
}

/** Leaves out `search.shop` and `search.shop.svc` where the Service's full name is among them. */
export function withoutShortNames(snapshot: Snapshot, hosts: readonly string[]): string[] {
  const all = new Set(hosts.map((host) => inUsualDomain(snapshot, host)));
  return hosts.filter((host) => {
    const service = serviceReachedAs(host);
    return !service || serviceHost(service) === host || !all.has(serviceHost(service));
  });
}

const hostsIn = derive((snapshot, kind: string, namespace: string): readonly string[] =>
  snapshot.list(kind, namespace).flatMap((object) => hostsServedBy(snapshot, object)),
);

/** Every host and wildcard that a route names. */
export const allHosts = derive((snapshot): readonly string[] =>
  sortedUnique(
    ROUTE_KINDS.flatMap((kind) => snapshot.namespacesWith(kind).flatMap((it) => hostsIn(snapshot, kind, it))),
  ),
);

function gatewayHostsOf(snapshot: Snapshot, object: KubeObject): readonly string[] {
  return ROUTE_APIS.find(({ name }) => name === routeKindOf(object)?.api)?.gatewayHostsOf?.(snapshot, object) ?? [];
}
