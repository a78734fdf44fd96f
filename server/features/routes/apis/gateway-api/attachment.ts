// Follows the specification of Listener and AllowedRoutes:
// https://github.com/kubernetes-sigs/gateway-api/blob/4564255ac2c3/apis/v1/gateway_types.go#L364

import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../../common/object.ts';
import { kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import {
  labelsOfNamespace,
  NAMESPACE_NAME_LABEL,
  readLabelSelector,
  selects,
} from '../../../../model/kube/selector.ts';
import { mayBePlacedElsewhere } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import type { Scheme } from '../../request.ts';
import { whyUnread } from '../../table/unread.ts';

export const GATEWAY_API_GROUP = 'gateway.networking.k8s.io';
/** In order of precedence, where they meet on a port of a Service. */
export const GATEWAY_ROUTE_KINDS: readonly KindId[] = [Kind.GrpcRoute, Kind.HttpRoute, Kind.TlsRoute, Kind.TcpRoute];

/** By a listener's protocol. */
export const SCHEMES: ReadonlyMap<string, Scheme> = new Map([
  ['HTTP', 'http'],
  ['HTTPS', 'https'],
  ['TLS', 'tls'],
  ['TCP', 'tcp'],
]);

export interface ParentRef extends ServiceName {
  readonly origin: Field;
  readonly kind: KindId;
  readonly sectionName: string | undefined;
  readonly port: number | undefined;
}

export interface Listener {
  readonly origin: Field;
  readonly name: string;
  readonly port: number;
  readonly protocol: string;
  readonly hostname: string;
}

/** `reason` completes "the listener …", or for `unknown` stands alone. */
export type Admission =
  { readonly state: 'admitted' } | { readonly state: 'refused' | 'unknown'; readonly reason: string };

export const parentRefsOf = perObject((route: KubeObject): readonly ParentRef[] =>
  Field.of(route, 'spec', 'parentRefs')
    .items()
    .map((origin) => ({
      origin,
      kind: kindIn(origin, 'Gateway', GATEWAY_API_GROUP),
      namespace: origin.at('namespace').text() || namespaceOf(route),
      name: origin.at('name').text() ?? '',
      sectionName: origin.at('sectionName').text() || undefined,
      port: origin.at('port').number(),
    })),
);

export function usesDefaultGateways(route: KubeObject): boolean {
  return Field.of(route, 'spec', 'useDefaultGateways').text() === 'All';
}

/** Of the listeners that take a route of this kind. */
export function protocolsFor({ kind }: KubeObject): readonly string[] {
  if (kind === 'TLSRoute') return ['TLS'];
  return kind === 'TCPRoute' ? ['TCP'] : ['HTTP', 'HTTPS'];
}

export function hostnamesOf(route: KubeObject): string[] {
  const hostnames = Field.of(route, 'spec', 'hostnames').texts();
  return hostnames.length > 0 ? hostnames.map((hostname) => hostname.toLowerCase()) : ['*'];
}

export const listenersOf = perObject((gateway: KubeObject): readonly Listener[] =>
  Field.of(gateway, 'spec', 'listeners')
    .items()
    .map((origin) => ({
      origin,
      name: origin.at('name').text() ?? '',
      port: origin.at('port').number() ?? 0,
      protocol: origin.at('protocol').text() ?? '',
      hostname: (origin.at('protocol').text() !== 'TCP' && origin.at('hostname').text()?.toLowerCase()) || '*',
    })),
);

export function namesListener({ sectionName, port }: ParentRef, listener: Pick<Listener, 'name' | 'port'>): boolean {
  return (sectionName ?? listener.name) === listener.name && (port ?? listener.port) === listener.port;
}

export function admissionOf(snapshot: Snapshot, { origin, protocol }: Listener, route: KubeObject): Admission {
  const kinds = origin.at('allowedRoutes', 'kinds').items();
  const fitsProtocol = protocolsFor(route).includes(protocol);
  const isListed = kinds.some((kind) => kindIn(kind, '', GATEWAY_API_GROUP) === `${route.kind}.${GATEWAY_API_GROUP}`);
  if (!fitsProtocol || (kinds.length > 0 && !isListed)) return refused(`takes no ${route.kind}`);
  return admissionFrom(snapshot, origin.at('allowedRoutes', 'namespaces'), namespaceOf(route), 'routes');
}

/** `namespaces` has a `from` and perhaps a `selector`. `what` names the objects that it admits. */
export function admissionFrom(snapshot: Snapshot, namespaces: Field, namespace: string, what: string): Admission {
  const own = namespaceOf(namespaces.object);
  const from = namespaces.at('from').text() ?? 'Same';
  if (from === 'All' || (from === 'Same' && namespace === own)) return { state: 'admitted' };
  if ([namespace, own].some((it) => mayBePlacedElsewhere(snapshot, it))) {
    return { state: 'unknown', reason: 'one of the two may get another namespace as it is deployed' };
  }
  if (from !== 'Selector') return refused(`takes ${what} from the namespace ${own} only`);
  return admissionBySelector(snapshot, namespaces.at('selector'), namespace);
}

/** Whether a ReferenceGrant lets this route, Gateway or policy use an object of another namespace. */
export function isGranted(
  snapshot: Snapshot,
  route: KubeObject,
  { namespace, name }: ServiceName,
  kind: KindId = Kind.Service,
): boolean {
  return snapshot.list(Kind.ReferenceGrant, namespace).some((grant) => {
    const [sources, targets] = [Field.of(grant, 'spec', 'from').items(), Field.of(grant, 'spec', 'to').items()];
    return (
      sources.some(
        (it) => kindIn(it, '', '') === kindIdOf(route) && it.at('namespace').text() === namespaceOf(route),
      ) && targets.some((it) => kindIn(it, '', '') === kind && (it.at('name').text() || name) === name)
    );
  });
}

function admissionBySelector(snapshot: Snapshot, field: Field, namespace: string): Admission {
  const read = readLabelSelector(field);
  if (!field.exists || 'fault' in read) return refused('has no valid namespace selector');
  const object = snapshot.get(Kind.Namespace, undefined, namespace);
  const needsLabels = !object && read.selector.some(({ key }) => key !== NAMESPACE_NAME_LABEL);
  const unread = needsLabels && whyUnread(snapshot, Kind.Namespace);
  if (unread) return { state: 'unknown', reason: unread };
  if (selects(read.selector, labelsOfNamespace(object?.metadata ?? { name: namespace }))) return { state: 'admitted' };
  return refused(`has a namespace selector that leaves out ${namespace}`);
}

function refused(reason: string): Admission {
  return { state: 'refused', reason };
}
