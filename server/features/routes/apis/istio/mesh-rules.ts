// Which VirtualService, or which HTTPRoutes, serve a host for one sidecar.
import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { bestPattern, breadth, hostsOf, serviceHost } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import { ageRank, exportGroupOf, oldestFirst, type Scope, type Viewpoint } from '../../../mesh/visibility.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import type { HostTable, LeftOut, Row } from '../../table/types.ts';
import { parentRefsOf } from '../gateway-api/attachment.ts';
import { HTTP_ROUTE_CRITERIA, rankedRowsOf } from '../gateway-api/tables.ts';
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

/** A VirtualService, or the HTTPRoutes of which Istio makes one. */
interface Candidate {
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
  const candidates = [...ofVirtualServices(question, host), ...ofHttpRoutes(question, host)].sort(
    (a, b) => breadth(a.pattern) - breadth(b.pattern) || a.group - b.group || ageRank(a.object) - ageRank(b.object),
  );
  const exact = candidates.filter(({ pattern }) => pattern === host);
  const chosen = (exact.length > 0 ? exact : candidates.slice(0, 1)).find(({ rows }) => rows.length > 0);
  if (!chosen) return undefined;
  const others = candidates.filter((it) => it !== chosen && it.rows.length > 0);
  const isHttpRoute = chosen.object.kind === 'HTTPRoute';
  return {
    virtualHost: chosen.pattern,
    rows: chosen.rows,
    criteria: isHttpRoute ? HTTP_ROUTE_CRITERIA : ISTIO_CRITERIA,
    unusableBackend: { status: isHttpRoute ? 500 : 503 },
    leftOut: [...chosen.leftOut, ...others.map((other) => leftOutBy(chosen, other))],
  };
}

export function tcpRulesFor(question: MeshQuestion, host: string): Rules | undefined {
  return asRules(host, connectionRoutesFor(question, host, 'tcp'));
}

/** `null` where there are rules, but none for this SNI. */
export function tlsRulesFor(question: MeshQuestion, host: string, sni: string | undefined): Rules | undefined | null {
  const routes = connectionRoutesFor(question, host, 'tls');
  if (routes.length === 0) return undefined;
  return asRules(host, (sni && routesForSni(routes, sni)?.routes) || []) ?? null;
}

function asRules(virtualHost: string, routes: readonly ConnectionRoute[]): Rules | undefined {
  const rows = connectionRows(routes);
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
    };
  });
}

/** A route in another namespace than its Service serves only the callers there. */
function ofHttpRoutes({ finder, port, viewpoint, scope }: MeshQuestion, host: string): Candidate[] {
  const attachments = oldestFirst(finder.naming(host).filter((route) => kindIdOf(route) === Kind.HttpRoute))
    .flatMap((route) =>
      parentRefsOf(route).map((parent) => ({ route, parent, rules: finder.kindOf(route)?.rulesOf?.(route) })),
    )
    .filter(
      ({ parent }) => parent.kind === Kind.Service && serviceHost(parent) === host && (parent.port ?? port) === port,
    )
    .filter(({ route, parent }) => [parent.namespace, viewpoint?.namespace].includes(namespaceOf(route)))
    .filter(({ route }) => scope?.imports(route, [host]) ?? true);
  return [...groupBy(attachments, ({ route, parent }) => `${namespaceOf(route)} ${parent.port}`).values()].map(
    (group) => {
      const object = group[0]?.route as KubeObject;
      const rows = rankedRowsOf(
        uniqueBy(group, ({ route }) => route),
        host,
      );
      return {
        object,
        pattern: host,
        group: namespaceOf(object) === viewpoint?.namespace ? 1.5 : 2,
        rows,
        leftOut: [],
      };
    },
  );
}

function leftOutBy(chosen: Candidate, { object, pattern, group, rows }: Candidate): LeftOut {
  const origin = Field.of(object, 'spec', object.kind === 'HTTPRoute' ? 'parentRefs' : 'hosts');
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
