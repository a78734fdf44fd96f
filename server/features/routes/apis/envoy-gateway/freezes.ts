// Two faults that leave the proxy on whatever configuration it had last, which no object shows.
import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { narrower, overlap } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { admissionOf, hostnamesOf, type Listener } from '../gateway-api/attachment.ts';
import { type GatewayListener, listenersAt, parentsOf, reaches } from '../gateway-api/gateways.ts';
import { readHttpRoute } from '../gateway-api/http-route.ts';
import { routeFiltersAt } from './filters.ts';
import { HTTP_ROUTE_FILTER } from './kinds.ts';
import { builtRules } from './rows.ts';

export interface Freeze {
  readonly field: Field;
  /** Undefined where it holds up the whole Gateway. */
  readonly port: number | undefined;
  /** A sentence. */
  readonly reason: string;
}

export const freezesAt = derive((snapshot, gateway: string): readonly Freeze[] => {
  const listeners = listenersAt(snapshot, gateway).filter(({ conflict }) => !conflict);
  const plain = groupBy(
    listeners.filter(({ protocol }) => protocol === 'HTTP'),
    ({ port }) => port,
  );
  return [
    ...emptySubstitutions(snapshot, gateway, listeners),
    ...[...plain.values()].flatMap((onPort) => repeatedHosts(snapshot, gateway, onPort)),
  ];
});

/** A virtual host that has a listener of its own on the port is left to that one. */
export function isLeftToAnother(listener: Listener, virtualHost: string, onPort: readonly Listener[]): boolean {
  return virtualHost !== listener.hostname && onPort.some(({ hostname }) => hostname === virtualHost);
}

export function isAttachedTo(snapshot: Snapshot, route: KubeObject, listener: Listener): boolean {
  return (
    parentsOf(snapshot, route).some((parent) => reaches(parent, listener)) &&
    hostnamesOf(route).some((hostname) => overlap(hostname, listener.hostname)) &&
    admissionOf(snapshot, listener, route).state !== 'refused'
  );
}

function emptySubstitutions(snapshot: Snapshot, gateway: string, listeners: readonly GatewayListener[]): Freeze[] {
  return snapshot.list(HTTP_ROUTE_FILTER).flatMap((filter) => {
    const replacement = Field.of(filter, 'spec', 'urlRewrite', 'path', 'replaceRegexMatch');
    if (!replacement.exists || replacement.at('substitution').text()) return [];
    const routes = snapshot
      .list(Kind.HttpRoute, namespaceOf(filter))
      .filter((route) =>
        readHttpRoute(route).some(({ rule }) => routeFiltersAt(snapshot, rule.origin).includes(filter)),
      )
      .filter((route) => listeners.some((listener) => isAttachedTo(snapshot, route, listener)));
    const reason = `${describeObject(filter)} has an empty substitution, so Envoy Gateway sends the proxies of Gateway ${gateway} nothing new.`;
    return routes.length > 0 ? { field: replacement.at('substitution'), port: undefined, reason } : [];
  });
}

function repeatedHosts(snapshot: Snapshot, gateway: string, onPort: readonly GatewayListener[]): Freeze[] {
  // Only two wildcards, one within the other, can both make a name that is neither's own.
  const wildcards = onPort.filter(({ hostname }) => hostname.startsWith('*'));
  const nested = wildcards.filter((a) => wildcards.some((b) => a !== b && overlap(a.hostname, b.hostname)));
  const routes = nested.length > 0 ? [...snapshot.list(Kind.HttpRoute), ...snapshot.list(Kind.GrpcRoute)] : [];
  const made = routes.flatMap((route) =>
    nested
      .filter((listener) => isAttachedTo(snapshot, route, listener) && hasRules(snapshot, route))
      .flatMap((listener) =>
        hostnamesOf(route)
          .filter((hostname) => overlap(hostname, listener.hostname))
          .map((hostname) => ({ route, listener, host: narrower(hostname, listener.hostname) }))
          .filter(({ host }) => !isLeftToAnother(listener, host, onPort)),
      ),
  );
  return [...groupBy(made, ({ host }) => host)].flatMap(([host, makers]) => {
    const [first] = makers;
    const second = makers.find(({ listener }) => listener !== first?.listener);
    if (!first || !second) return [];
    const { name, port } = first.listener;
    return {
      field: Field.of(second.route, 'spec', 'parentRefs'),
      port,
      reason: `The listeners ${name} and ${second.listener.name} of Gateway ${gateway} both get routes for ${host}, so Envoy refuses the table of port ${port}, and keeps an older one.`,
    };
  });
}

function hasRules(snapshot: Snapshot, route: KubeObject): boolean {
  return route.kind !== 'HTTPRoute' || builtRules(snapshot, readHttpRoute(route)).length > 0;
}
