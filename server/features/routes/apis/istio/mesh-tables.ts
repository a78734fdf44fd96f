// What becomes of a request that a pod sends. Follows the sidecar's outbound listeners and virtual hosts:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/listener.go
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/httproute.go#L309

import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import {
  bestPattern,
  breadth,
  covers,
  hostOfService,
  serviceHost,
  serviceReachedAs,
} from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import type { Caller } from '../../../mesh/callers.ts';
import { ISTIO_NAMESPACE, meshConfigOf } from '../../../mesh/config.ts';
import type { PortProtocol } from '../../../mesh/ports.ts';
import { isExportedToAll, scopeOf } from '../../../mesh/visibility.ts';
import type { Scheme } from '../../request.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { implicitRow } from '../../table/rows.ts';
import type { Action, BackendRef, EntryPoint, HostTable } from '../../table/types.ts';
import { parentRefsOf } from '../gateway-api/attachment.ts';
import { otherMeshOf } from '../gateway-api/mesh.ts';
import { CLOSED, connectionRoutesOf } from './connections.ts';
import { withEnvoyFilters } from './envoy-filters.ts';
import {
  httpRulesFor,
  type MeshQuestion,
  type Rules,
  serviceRulesFor,
  tcpRulesFor,
  tlsRulesFor,
  usualHostsOf,
  virtualServicesFor,
} from './mesh-rules.ts';
import { MESH } from './names.ts';
import {
  addressesOfEntry,
  entryHostsFor,
  hasAddress,
  type MeshHost,
  resolveName,
  servicesWithHttpOn,
} from './registry.ts';
import { ISTIO_CRITERIA } from './rows.ts';
import { type IstioRoute, lowerVirtualService } from './virtual-service.ts';

export const MESH_ENTRY: EntryPoint = { id: MESH, type: 'MESH', gateway: MESH, label: 'the mesh', internal: true };

export interface MeshAddress {
  readonly host: string;
  readonly scheme: Scheme;
  /** Undefined stands for every port that no rule names, of a host whose ports are not known. */
  readonly port: number | undefined;
}

const WAYPOINT_LABEL = 'istio.io/use-waypoint';

/** Where a host can be called inside the cluster. */
export function meshAddressesOf(snapshot: Snapshot, host: string, finder: RouteFinder): MeshAddress[] {
  const question = questionOf(snapshot, finder, host, undefined, undefined);
  const called = calledHost(question);
  const routes = virtualServicesFor(question, called.name);
  const ports = called.ports ?? entriesSeen(question).find(({ name }) => covers(name, called.name))?.ports;
  const hasTcpRules = routes.some((route) => connectionRoutesOf(route, 'tcp').length > 0);
  const schemes: Record<PortProtocol, readonly Scheme[]> = {
    HTTP: ['http'],
    TLS: ['tls'],
    TCP: ['tcp'],
    SNIFFED: hasTcpRules ? ['http', 'tcp'] : ['http'],
  };
  if (ports)
    return ports.flatMap(({ number, protocol }) => schemes[protocol].map((scheme) => ({ host, scheme, port: number })));
  const named = (some: readonly IstioRoute[], scheme: Scheme): MeshAddress[] =>
    [...new Set(some.map(({ port }) => port))].map((port) => ({ host, scheme, port }));
  return [
    ...named(
      routes.flatMap((route) => lowerVirtualService(snapshot, route).routes).filter(({ port }) => port),
      'http',
    ),
    { host, scheme: 'http', port: undefined },
    ...(['tcp', 'tls'] as const).flatMap((it) =>
      named(
        routes.flatMap((route) => connectionRoutesOf(route, it)),
        it,
      ),
    ),
  ];
}

/** With no caller, it is the table of any sidecar, and there is none for a name that the mesh does not know. */
export function meshTable(
  snapshot: Snapshot,
  finder: RouteFinder,
  address: MeshAddress,
  caller?: Caller,
): HostTable | undefined {
  const { host: sent, scheme, port } = address;
  const question = questionOf(snapshot, finder, sent, port, caller);
  const called = calledHost(question, caller?.namespace);
  const hasProxy = !caller || caller.proxy === 'SIDECAR' || caller.proxy === 'UNKNOWN';
  const host = hasProxy ? hostThatTakes(question, called, scheme) : undefined;
  const otherMesh =
    caller?.proxy === 'NONE' && scheme === 'http' && otherMeshOf(snapshot, snapshot.find(caller.object));
  const rules = otherMesh ? serviceRulesFor(question, called.name) : host && rulesOf(question, host, scheme);
  if (!rules && !caller && !called.object) return undefined;
  const { rows, ...rest } = rules || unmatched(question, called, scheme, hasProxy);
  const isRouted = rows.some(({ rule }) => !rule.implicit || rule.action.type !== 'forward');
  const table: HostTable = {
    ...rest,
    rows,
    entry: hasProxy || rules ? MESH_ENTRY : { ...MESH_ENTRY, label: 'the cluster’s network' },
    scheme,
    port,
    servicePorts: [],
    caller: caller?.object,
    viewpoint: hasProxy ? question.viewpoint : undefined,
    pathNormalization: hasProxy && isRouted && scheme === 'http' ? meshConfigOf(snapshot).pathNormalization : undefined,
    assumptions: [
      ...(!caller && isRouted ? ['The caller has an Istio sidecar.'] : []),
      ...(otherMesh && rules ? [`${otherMesh} applies the routes on this Service as the Gateway API says.`] : []),
    ],
    unknown: unknownAbout(question, host ?? called, caller, isRouted),
    unless: caller?.proxy === 'UNKNOWN' && isRouted ? 'the caller has no sidecar' : undefined,
  };
  return scheme === 'http' && host && rules ? withEnvoyFilters(snapshot, table, []) : table;
}

function questionOf(
  snapshot: Snapshot,
  finder: RouteFinder,
  sent: string,
  port: number | undefined,
  caller: Caller | undefined,
): MeshQuestion {
  const viewpoint = caller && ({ type: 'SIDECAR', namespace: caller.namespace, labels: caller.labels } as const);
  return { snapshot, finder, sent, port, viewpoint, scope: viewpoint && scopeOf(snapshot, viewpoint, port) };
}

/** A Service that is not in view is taken to exist where a route names it in full. */
function calledHost({ snapshot, finder, sent, viewpoint }: MeshQuestion, namespace?: string): MeshHost {
  const called = resolveName(snapshot, sent, namespace);
  const short = called.object || viewpoint ? undefined : serviceReachedAs(called.name);
  return short && finder.naming(serviceHost(short)).length > 0 ? { ...called, name: serviceHost(short) } : called;
}

function isSeen({ scope }: MeshQuestion, { object, name }: MeshHost): boolean {
  return !!object && (scope?.imports(object, [name]) ?? true);
}

function entriesSeen(question: MeshQuestion): MeshHost[] {
  return entryHostsFor(question.snapshot, question.viewpoint?.namespace, (host) => isSeen(question, host));
}

function protocolOf({ ports }: MeshHost, port: number | undefined): PortProtocol | undefined {
  return ports ? ports.find(({ number }) => number === port)?.protocol : 'SNIFFED';
}

/** The sidecar goes by the address, then by the Host header, and then by the SNI or the port alone. */
function hostThatTakes(question: MeshQuestion, called: MeshHost, scheme: Scheme): MeshHost | undefined {
  const { port, sent } = question;
  const entries = entriesSeen(question);
  const known = [...(isSeen(question, called) ? [called] : []), ...entries.filter((it) => hasAddress(it, sent))];
  const having = (hosts: readonly MeshHost[], ...protocols: PortProtocol[]): MeshHost[] =>
    hosts.filter((host) => protocols.some((protocol) => protocol === protocolOf(host, port)));
  const mostSpecific = (hosts: readonly MeshHost[], name: string): MeshHost | undefined =>
    hosts.filter((host) => covers(host.name, name)).sort((a, b) => breadth(a.name) - breadth(b.name))[0];

  const [byAddress] = having(known, 'TCP', 'TLS', 'SNIFFED');
  if (byAddress) return byAddress;
  if (scheme === 'http') {
    const named = [...having(entries, 'HTTP'), ...virtualHosts(question, called)];
    // A VirtualService for `web.shop` catches that spelling, although DNS leads it to a Service.
    const asSpelt = sent === called.name ? undefined : named.find(({ name }) => name === sent);
    const byName = asSpelt ?? having(known, 'HTTP')[0] ?? mostSpecific(named, sent) ?? mostSpecific(named, called.name);
    if (byName || listensForHttp(question)) return byName;
  }
  const unaddressed = entries.filter((it) => addressesOfEntry(it).length === 0);
  const bySni = scheme === 'https' || scheme === 'tls' ? mostSpecific(having(unaddressed, 'TLS'), sent) : undefined;
  const isOnlyRouted =
    !question.viewpoint && !called.object && scheme !== 'http' && question.finder.naming(called.name).length > 0;
  return bySni ?? having(unaddressed, 'TCP')[0] ?? (isOnlyRouted ? called : undefined);
}

/** The hosts of VirtualServices that are no host that the caller knows. They count on port 80, or beside a host that does. */
function virtualHosts(question: MeshQuestion, called: MeshHost): MeshHost[] {
  const { snapshot, sent, port, viewpoint } = question;
  const name = viewpoint ? inUsualDomain(snapshot, sent) : called.name;
  const servesHere = (host: string): boolean => {
    const other = resolveName(snapshot, host, undefined);
    return isSeen(question, other) && protocolOf(other, port) === 'HTTP';
  };
  const isElsewhere = !viewpoint && !called.object;
  return [...new Set([name, inUsualDomain(snapshot, sent)])].flatMap((spelling) =>
    virtualServicesFor(question, spelling).flatMap((object) => {
      const hosts = usualHostsOf(snapshot, object);
      const counts = isElsewhere || port === 80 || hosts.some(servesHere);
      const isKnown = (host: string): boolean =>
        host === called.name && (isSeen(question, called) || entriesSeen(question).some((it) => it.name === host));
      const pattern = bestPattern(
        hosts.filter((host) => !isKnown(host)),
        spelling,
      );
      return counts && pattern ? { name: pattern, object: undefined, ports: undefined } : [];
    }),
  );
}

function listensForHttp(question: MeshQuestion): boolean {
  const { snapshot, port, viewpoint } = question;
  if (!viewpoint) return false;
  return (
    entriesSeen(question).some((host) => protocolOf(host, port) === 'HTTP') ||
    servicesWithHttpOn(snapshot, `${port}`).some((object) =>
      isSeen(question, { object, name: hostOfService(object), ports: [] }),
    )
  );
}

function rulesOf(question: MeshQuestion, host: MeshHost, scheme: Scheme): Rules | undefined {
  const { sent, port } = question;
  const isUnknown = !host.ports && !host.object;
  const protocol = isUnknown && scheme !== 'http' && scheme !== 'tcp' ? 'TLS' : protocolOf(host, port);
  const isHttp = protocol === 'HTTP' || (protocol === 'SNIFFED' && scheme === 'http');
  const sni = scheme === 'https' || scheme === 'tls' ? sent : undefined;
  const routed =
    protocol === 'TLS'
      ? tlsRulesFor(question, host.name, sni)
      : (isHttp ? httpRulesFor : tcpRulesFor)(question, host.name);
  if (routed === null || routed || !host.object) return routed ?? undefined;
  const target = { type: 'host', host: host.name } as const;
  return single(host, 'no route in between', forwardTo({ origin: Field.of(host.object), target, port }), isHttp);
}

/** What the sidecar knows no host for goes on to the address that was called, or into its black hole. */
function unmatched(question: MeshQuestion, called: MeshHost, scheme: Scheme, hasProxy: boolean): Rules {
  const { snapshot, scope, port } = question;
  const config = meshConfigOf(snapshot);
  const isHttp = scheme === 'http' && (!scope || listensForHttp(question));
  if (hasProxy && (scope?.outboundMode ?? config.outboundMode) === 'REGISTRY_ONLY') {
    const isOwn = scope?.resource && Field.of(scope.resource, 'spec', 'outboundTrafficPolicy').exists;
    const cause = isOwn ? scope.resource : config.object;
    const hider = scope?.resource ? `, as ${describeObject(scope.resource)} sets what it sees` : '';
    const reason = `The sidecar knows no ${question.sent} on port ${port}${hider}, and the outbound mode is REGISTRY_ONLY.`;
    return single(
      { ...called, object: cause },
      'the black hole',
      { type: 'respond', status: isHttp ? 502 : undefined, reason },
      isHttp,
    );
  }
  const origin = Field.of(called.object ?? NO_OBJECT);
  const action = forwardTo({ origin, target: { type: 'host', host: called.name }, port, isPassedThrough: true });
  return single(called, hasProxy ? 'passed through' : 'no proxy in between', action, isHttp);
}

/** Stands for Istio's own defaults, where no object is the cause. */
const NO_OBJECT: KubeObject = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'istio', namespace: ISTIO_NAMESPACE },
};

function forwardTo(backend: BackendRef): Action {
  return { type: 'forward', destinations: [{ ...backend, weight: 1, edits: [], traits: [] }] };
}

function single({ name, object }: MeshHost, title: string, action: Action, isHttp: boolean): Rules {
  const rows = [implicitRow('ISTIO', Field.of(object ?? NO_OBJECT), title, action)];
  return {
    virtualHost: name,
    rows,
    criteria: ISTIO_CRITERIA,
    leftOut: [],
    unusableBackend: isHttp ? undefined : CLOSED,
  };
}

function unknownAbout(
  question: MeshQuestion,
  host: MeshHost,
  caller: Caller | undefined,
  isRouted: boolean,
): string | undefined {
  const { snapshot, scope } = question;
  if (caller?.proxy === 'AMBIENT') return 'The caller is in ambient mode, which is not modelled.';
  if (host.object && usesWaypoint(snapshot, host.object))
    return 'The Service uses an ambient waypoint, which is not modelled.';
  if (caller?.proxy === 'NONE' || caller?.proxy === 'GATEWAY') return undefined;
  const config = meshConfigOf(snapshot);
  if (config.unmodelled && isRouted) return `The mesh's setting ${config.unmodelled} is not modelled.`;
  if (!caller) return whyCallersDiffer(question, host);
  if (caller.proxy === 'UNKNOWN' && isRouted)
    return `Whether the caller has a sidecar depends on the Namespace ${caller.namespace}, which is not in view.`;
  if (caller.unmodelled) return `The caller's annotation ${caller.unmodelled} is not modelled.`;
  if (config.capturesDns && host.object?.kind === 'ServiceEntry' && protocolOf(host, question.port) === 'TCP')
    return 'DNS capture gives each host an address of its own, which is not modelled.';
  const listeners = scope?.resource ? Field.of(scope.resource, 'spec', 'egress').items() : [];
  const isBound = listeners.some((it) => it.at('bind').exists || it.at('captureMode').exists);
  return isBound && scope?.resource
    ? `${describeObject(scope.resource)} binds its own listeners, which is not modelled.`
    : undefined;
}

function whyCallersDiffer(question: MeshQuestion, host: MeshHost): string | undefined {
  const { snapshot, finder } = question;
  const routes = virtualServicesFor(question, host.name);
  const consumer = finder
    .naming(host.name)
    .find((it) =>
      parentRefsOf(it).some((parent) => parent.kind === Kind.Service && parent.namespace !== namespaceOf(it)),
    );
  const kept = consumer ?? routes.find((route) => !isExportedToAll(snapshot, route));
  if (kept)
    return `${describeObject(kept)} is exported to some namespaces only, so the answer depends on the caller's.`;
  const [route] = routes;
  const hides = (sidecar: KubeObject): boolean => {
    const labels = Field.of(sidecar, 'spec', 'workloadSelector', 'labels').textMap();
    // The root namespace's Sidecar applies everywhere, and its "." is each caller's own namespace.
    const namespace = namespaceOf(sidecar) === meshConfigOf(snapshot).rootNamespace ? '' : namespaceOf(sidecar);
    return (
      !!route && !scopeOf(snapshot, { type: 'SIDECAR', namespace, labels }, question.port).imports(route, [host.name])
    );
  };
  const sidecar = route && snapshot.list(Kind.Sidecar).find(hides);
  return (
    sidecar && `${describeObject(sidecar)} hides this host from some callers, so the answer depends on the caller.`
  );
}

function usesWaypoint(snapshot: Snapshot, service: KubeObject): boolean {
  const namespace = snapshot.get(Kind.Namespace, undefined, namespaceOf(service));
  const waypoint = service.metadata.labels?.[WAYPOINT_LABEL] ?? namespace?.metadata.labels?.[WAYPOINT_LABEL];
  return waypoint !== undefined && waypoint !== 'none';
}
