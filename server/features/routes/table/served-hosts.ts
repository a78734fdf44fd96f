import { type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { listenersOf, parentRefsOf } from './gateway-api/attachment.ts';
import { covers, isWildcard, serviceHost, serviceReachedAs } from './hosts.ts';
import { istioGatewayNamed } from './istio/gateways.ts';
import { boundGateways, MESH } from './istio/names.ts';
import { objectsDelegatingTo } from './route-index.ts';
import { hostsNamedBy, ROUTE_KINDS } from './route-objects.ts';

/** The hosts whose tables may hold an object's rules: its own, and those that a gateway narrows its wildcards to. */
export function hostsServedBy(snapshot: Snapshot, object: KubeObject): readonly string[] {
  const named = hostsNamedBy(object);
  if (named.length === 0) return [...new Set(rootsOf(snapshot, object).flatMap((it) => hostsServedBy(snapshot, it)))];
  const wildcards = named.filter(isWildcard);
  if (wildcards.length === 0) return named;
  const narrowed = gatewayHostsOf(snapshot, object).filter((host) => wildcards.some((it) => covers(it, host)));
  return [...new Set([...named, ...narrowed])];
}

/** The VirtualServices with hosts that delegate to this one. */
export function rootsOf(snapshot: Snapshot, delegate: KubeObject): KubeObject[] {
  if (kindIdOf(delegate) !== Kind.VirtualService) return [];
  const name = { namespace: namespaceOf(delegate), name: delegate.metadata.name };
  return objectsDelegatingTo(snapshot, name).filter((root) => hostsNamedBy(root).length > 0);
}

/** Leaves out `search.shop` and `search.shop.svc` where the Service's full name is among them. */
export function withoutShortNames(hosts: readonly string[]): string[] {
  const all = new Set(hosts);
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

function gatewayHostsOf(snapshot: Snapshot, object: KubeObject): string[] {
  if (kindIdOf(object) === Kind.VirtualService) {
    return boundGateways(object)
      .flatMap((name) => (name === MESH ? [] : (istioGatewayNamed(snapshot, name)?.servers ?? [])))
      .flatMap(({ hosts }) => hosts.map(({ host }) => host));
  }
  return parentRefsOf(object)
    .flatMap(({ kind, namespace, name }) => (kind === Kind.Gateway && snapshot.get(kind, namespace, name)) || [])
    .flatMap((gateway) => listenersOf(gateway).map(({ hostname }) => hostname));
}
