// Follows BuildSidecarOutboundVirtualHosts:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/httproute.go#L309
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { bestPattern, breadth, covers, hostsOf, serviceHost, serviceReachedAs } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import type { Scheme } from '../../request.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { oldestFirst, ranked } from '../../table/ranking.ts';
import { implicitRow } from '../../table/rows.ts';
import { serviceEntryFor, serviceObjectNamed } from '../../table/services.ts';
import type { EntryPoint, HostTable, Row } from '../../table/types.ts';
import { parentRefsOf } from '../gateway-api/attachment.ts';
import { withEnvoyFilters } from './envoy-filters.ts';
import { boundGateways, ISTIO_ROOT_NAMESPACE, isExportedToAll, MESH } from './names.ts';
import { canServe, ISTIO_CRITERIA, istioRows } from './rows.ts';
import { lowerVirtualService, routesAt } from './virtual-service.ts';

export const MESH_ENTRY: EntryPoint = { id: MESH, type: 'MESH', gateway: MESH, label: 'the mesh', internal: true };
const WAYPOINT_LABEL = 'istio.io/use-waypoint';

/** A host as a sidecar knows it. */
interface MeshHost {
  /** As the request spells it. */
  readonly sent: string;
  /** A Service's full name, or else the same. */
  readonly name: string;
  /** The Service or ServiceEntry. */
  readonly object: KubeObject | undefined;
  /** A Gateway API route whose parent is the Service. */
  readonly attached: KubeObject | undefined;
}

interface Candidate {
  readonly object: KubeObject;
  readonly pattern: string;
}

export function meshTables(snapshot: Snapshot, sent: string, finder: RouteFinder): HostTable[] {
  const host = meshHostOf(snapshot, sent, finder);
  const named = [host.name, sent].flatMap((name) => finder.covering(name, Kind.VirtualService));
  const candidates = oldestFirst([...new Set(named)])
    .filter((object) => boundGateways(object).includes(MESH))
    .flatMap((object) => {
      const hosts = hostsOf(object).map((it) => inUsualDomain(snapshot, it));
      const pattern = hostsOf(object).includes(sent) ? sent : bestPattern(hosts, host.name);
      return pattern ? [{ object, pattern }] : [];
    })
    .sort((a, b) => breadth(a.pattern) - breadth(b.pattern));
  const ports = candidates.flatMap(({ object }) =>
    lowerVirtualService(snapshot, object).routes.map(({ port }) => port),
  );
  return [
    ...[...new Set([...ports, undefined])].map((port) => tableOf(snapshot, host, 'http', port, candidates)),
    tableOf(snapshot, host, 'https', undefined, candidates),
  ].filter(({ rows, unknown }) => rows.length > 0 || unknown);
}

function meshHostOf(snapshot: Snapshot, sent: string, finder: RouteFinder): MeshHost {
  const reached = serviceReachedAs(inUsualDomain(snapshot, sent));
  const service = reached && serviceObjectNamed(snapshot, reached);
  const isService = reached && (service || finder.naming(serviceHost(reached)).length > 0);
  const name = isService ? serviceHost(reached) : sent;
  const attached = finder.naming(name).find((it) => parentRefsOf(it).some(({ kind }) => kind === Kind.Service));
  return { sent, name, object: service ?? serviceEntryFor(snapshot, sent), attached };
}

function tableOf(
  snapshot: Snapshot,
  host: MeshHost,
  scheme: Scheme,
  port: number | undefined,
  candidates: readonly Candidate[],
): HostTable {
  // A sidecar cannot read a request that the caller has encrypted.
  const applying = (scheme === 'http' ? candidates : [])
    .map((candidate) => ({ ...candidate, ...lowerVirtualService(snapshot, candidate.object) }))
    .map((candidate) => ({ ...candidate, routes: routesAt(candidate.routes, MESH, port) }))
    .filter(({ routes }) => routes.length > 0);
  const [chosen, ...others] = applying;
  const rows = chosen
    ? ranked(istioRows(chosen.object, chosen.routes)).filter((row) => canServe(row, [host.sent]))
    : directRows(host);
  const table: HostTable = {
    entry: MESH_ENTRY,
    scheme,
    port,
    servicePorts: [],
    virtualHost: chosen?.pattern ?? host.name,
    rows,
    criteria: ISTIO_CRITERIA,
    leftOut: [
      ...(chosen?.leftOut ?? []),
      ...others.map(({ object, pattern, routes }) => ({
        hiddenRows: pattern === chosen?.pattern ? [] : istioRows(object, routes),
        origin: Field.of(object, 'spec', 'hosts'),
        reason:
          pattern === chosen?.pattern
            ? 'In the mesh, only the oldest VirtualService of a host counts.'
            : `It serves ${pattern}, but the request takes the more specific ${chosen?.pattern}.`,
      })),
    ],
    assumptions: chosen ? ['The caller has an Istio sidecar.'] : [],
    unknown: unknownAbout(snapshot, host, chosen?.object, candidates),
  };
  return scheme === 'http' && rows.length > 0 ? withEnvoyFilters(snapshot, table, []) : table;
}

function directRows({ name, object }: MeshHost): Row[] {
  if (!object) return [];
  const origin = Field.of(object);
  const destination = { origin, target: { type: 'host', host: name } as const, weight: 1, edits: [], traits: [] };
  return [implicitRow('ISTIO', origin, 'no route in between', { type: 'forward', destinations: [destination] })];
}

function unknownAbout(
  snapshot: Snapshot,
  host: MeshHost,
  chosen: KubeObject | undefined,
  candidates: readonly Candidate[],
): string | undefined {
  const lowLevel = candidates.find(({ object }) => ['tls', 'tcp'].some((key) => Field.of(object, 'spec', key).exists));
  if (!chosen && lowLevel) return `${describeObject(lowLevel.object)} has tcp or tls rules, which are not modelled.`;
  if (host.attached) return `${describeObject(host.attached)} is attached to this Service, which is not modelled.`;
  if (host.object && usesWaypoint(snapshot, host.object))
    return 'The Service uses an ambient waypoint, which is not modelled.';
  if (!chosen) return undefined;
  if (!isExportedToAll(chosen)) {
    return `${describeObject(chosen)} is exported to some namespaces only, so the answer depends on the caller's.`;
  }
  const sidecar = snapshot.list(Kind.Sidecar).find((it) => !imports(it, namespaceOf(chosen), host.name));
  return (
    sidecar && `${describeObject(sidecar)} hides this host from some callers, so the answer depends on the caller.`
  );
}

function usesWaypoint(snapshot: Snapshot, service: KubeObject): boolean {
  const namespace = snapshot.get(Kind.Namespace, undefined, namespaceOf(service));
  const waypoint = service.metadata.labels?.[WAYPOINT_LABEL] ?? namespace?.metadata.labels?.[WAYPOINT_LABEL];
  return waypoint !== undefined && waypoint !== 'none';
}

function imports(sidecar: KubeObject, namespace: string, host: string): boolean {
  const listeners = Field.of(sidecar, 'spec', 'egress').items();
  const admits = (entry: string): boolean => {
    const [scope, pattern = ''] = entry.split('/');
    // A Sidecar in the root namespace applies everywhere, and its "." is each caller's own namespace.
    const own = scope === '.' && namespaceOf(sidecar) === namespace && namespace !== ISTIO_ROOT_NAMESPACE;
    return (own || scope === '*' || scope === namespace) && covers(pattern, host);
  };
  return listeners.length === 0 || listeners.some((listener) => listener.at('hosts').texts().some(admits));
}
