// Which VirtualService, or which of the Gateway API's routes, serve a host for one sidecar.

import { Field } from '../../../../../common/field.ts';
import { type KindId, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { bestPattern, breadth, hostsOf } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import { ageRank, exportGroupOf, oldestFirst, type Scope, type Viewpoint } from '../../../mesh/visibility.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import type { HostTable, LeftOut, Row } from '../../table/types.ts';
import { GATEWAY_ROUTE_KINDS } from '../gateway-api/attachment.ts';
import { routesOnService, type ServiceRoutes } from '../gateway-api/mesh.ts';
import {
  CLOSED,
  CONNECTION_CRITERIA,
  type ConnectionRoute,
  connectionRoutesOf,
  connectionRows,
  routesForSni,
} from './connections.ts';
import { boundGateways, MESH } from './names.ts';
import { canServe, ISTIO_CRITERIA, istioRows } from './rows.ts';
import { fromSource, httpRoutesAt, lowerVirtualService, routesAt } from './virtual-service.ts';

/** One caller's question about one port. With no viewpoint, it is asked for any sidecar. */
export interface MeshQuestion {
  readonly snapshot: Snapshot;
  readonly finder: RouteFinder;
  /** The host as the request spells it. */
  readonly sent: string;
  readonly port: number | undefined;
  readonly viewpoint: Viewpoint | undefined;
  readonly scope: Scope | undefined;
}

/** A VirtualService, or the routes on a Service of which Istio makes one. */
interface Candidate extends Pick<HostTable, 'criteria' | 'unusableBackend'> {
  readonly object: KubeObject;
  readonly pattern: string;
  readonly group: number;
  readonly rows: readonly Row[];
  readonly leftOut: readonly LeftOut[];
}

export type Rules = Pick<HostTable, 'rows' | 'virtualHost' | 'leftOut' | 'criteria' | 'unusableBackend'>;

/** The VirtualServices for the mesh that cover a host and that the caller sees, in Istio's order. */
export function virtualServicesFor(question: MeshQuestion, host: string): KubeObject[] {
  const { snapshot, finder, scope } = question;
  return oldestFirst(finder.covering(host, Kind.VirtualService))
    .filter((object) => boundGateways(object).includes(MESH) && (scope?.imports(object, hostsOf(object)) ?? true))
    .sort((a, b) => groupOf(snapshot, question.viewpoint, a) - groupOf(snapshot, question.viewpoint, b));
}

export function usualHostsOf(snapshot: Snapshot, object: KubeObject): string[] {
  return hostsOf(object).map((host) => inUsualDomain(snapshot, host));
}

/** Undefined where the host itself gets the request. */
export function httpRulesFor(question: MeshQuestion, host: string): Rules | undefined {
  const candidates = [
    ...ofVirtualServices(question, host),
    ...ofServiceRoutes(question, host, Kind.HttpRoute, Kind.GrpcRoute),
  ].sort(
    (a, b) => breadth(a.pattern) - breadth(b.pattern) || a.group - b.group || ageRank(a.object) - ageRank(b.object),
  );
  const exact = candidates.filter(({ pattern }) => pattern === host);
  const chosen = (exact.length > 0 ? exact : candidates.slice(0, 1)).find(({ rows }) => rows.length > 0);
  if (!chosen) return ofConnectionRoutes(question, host);
  const others = candidates.filter((it) => it !== chosen && it.rows.length > 0);
  return {
    virtualHost: chosen.pattern,
    rows: chosen.rows,
    criteria: chosen.criteria,
    unusableBackend: chosen.unusableBackend,
    leftOut: [...chosen.leftOut, ...others.map((other) => leftOutBy(chosen, other))],
  };
}

/** As the specification has it, for a mesh that knows no VirtualService. The caller's own routes come first. */
export function serviceRulesFor(question: MeshQuestion, host: string): Rules | undefined {
  const [first] = ofServiceRoutes(question, host, ...GATEWAY_ROUTE_KINDS).sort((a, b) => a.group - b.group);
  return (
    first && {
      virtualHost: host,
      rows: first.rows,
      criteria: first.criteria,
      unusableBackend: first.unusableBackend,
      leftOut: [],
    }
  );
}

export function tcpRulesFor(question: MeshQuestion, host: string): Rules | undefined {
  return (
    asRules(host, connectionRows(connectionRoutesFor(question, host, 'tcp'))) ?? ofConnectionRoutes(question, host)
  );
}

/** `null` where there are rules, but none for this SNI. */
export function tlsRulesFor(question: MeshQuestion, host: string, sni: string | undefined): Rules | undefined | null {
  const routes = connectionRoutesFor(question, host, 'tls');
  if (routes.length === 0) return ofConnectionRoutes(question, host);
  return asRules(host, connectionRows((sni && routesForSni(routes, sni)?.routes) || [])) ?? null;
}

function asRules(virtualHost: string, rows: readonly Row[]): Rules | undefined {
  return rows.length > 0
    ? { virtualHost, rows, criteria: CONNECTION_CRITERIA, unusableBackend: CLOSED, leftOut: [] }
    : undefined;
}

function connectionRoutesFor(question: MeshQuestion, host: string, protocol: 'tcp' | 'tls'): ConnectionRoute[] {
  const routes = virtualServicesFor(question, host).flatMap((object) => connectionRoutesOf(object, protocol));
  return fromSource(routesAt(routes, MESH, question.port), question.viewpoint);
}

/** For any sidecar, the VirtualService that all of them see speaks first. */
function groupOf(snapshot: Snapshot, viewpoint: Viewpoint | undefined, object: KubeObject): number {
  const group = exportGroupOf(snapshot, object, viewpoint?.namespace);
  return viewpoint || group === 2 ? group : 3;
}

function ofVirtualServices(question: MeshQuestion, host: string): Candidate[] {
  const { snapshot, sent, port, viewpoint } = question;
  return virtualServicesFor(question, host).map((object) => {
    const { routes, leftOut } = lowerVirtualService(snapshot, object);
    const rows = ranked(istioRows(object, httpRoutesAt(routes, MESH, port, viewpoint)));
    const pattern = bestPattern(usualHostsOf(snapshot, object), host) ?? host;
    return {
      object,
      pattern,
      group: groupOf(snapshot, viewpoint, object),
      rows: rows.filter((row) => canServe(row, [sent])),
      leftOut,
      criteria: ISTIO_CRITERIA,
      unusableBackend: { status: 503 },
    };
  });
}

function serviceRoutesFor({ snapshot, finder, port, viewpoint, scope }: MeshQuestion, host: string): ServiceRoutes[] {
  const isSeen = (route: KubeObject): boolean => scope?.imports(route, [host]) ?? true;
  return routesOnService(snapshot, finder, { host, port, caller: viewpoint?.namespace }, isSeen);
}

function ofServiceRoutes(question: MeshQuestion, host: string, ...kinds: KindId[]): Candidate[] {
  return serviceRoutesFor(question, host)
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, oldest: object, ...order }) => {
      const group = namespaceOf(object) === question.viewpoint?.namespace ? 1.5 : 2;
      return { object, pattern: host, group, leftOut: [], ...order };
    });
}

/** A TLSRoute's or TCPRoute's, the caller's own first. */
function ofConnectionRoutes(question: MeshQuestion, host: string): Rules | undefined {
  const [first] = ofServiceRoutes(question, host, Kind.TlsRoute, Kind.TcpRoute).sort((a, b) => a.group - b.group);
  return first && asRules(host, first.rows);
}

function leftOutBy(chosen: Candidate, { object, pattern, group, rows }: Candidate): LeftOut {
  const origin = Field.of(object, 'spec', object.kind === 'VirtualService' ? 'hosts' : 'parentRefs');
  if (pattern !== chosen.pattern) {
    return {
      origin,
      hiddenRows: rows,
      reason: `It serves ${pattern}, but the request takes the more specific ${chosen.pattern}.`,
    };
  }
  const reason =
    group === chosen.group
      ? 'In the mesh, only the oldest VirtualService of a host counts.'
      : 'In the mesh, one object serves a host, and for a caller the one that is kept to its namespace comes first.';
  return { origin, hiddenRows: [], reason };
}
