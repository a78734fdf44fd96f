// All routers on an entry point compete, whatever their hosts, namespaces and kinds.
import { groupBy, uniqueBy, without } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespacedName } from '../../../../../common/object.ts';
import { bestPattern, covers, isWildcard } from '../../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { holdsFor } from '../../table/conditions.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { ranked } from '../../table/ranking.ts';
import { implicitRow } from '../../table/rows.ts';
import { signatureOf } from '../../table/signature.ts';
import type { Criterion, EntryPoint, HostTable, Row } from '../../table/types.ts';
import { takesHost } from '../ingress/tables.ts';
import type { Alternative } from './alternatives.ts';
import type { TraefikEntryPoint } from './entry-points.ts';
import { isTraefiksIngress, type Traefik, traefiksIn, traefiksReading } from './installations.ts';
import { INGRESS_ROUTE_KINDS } from './names.ts';
import { type Router, routersOf } from './routers.ts';
import { entryPointsFor, type Serving, servingOf } from './serving.ts';

const CRITERIA: readonly Criterion[] = [
  { reason: 'has a higher priority, which is the length of its rule unless one is set' },
  { reason: 'has the same priority, and does the same' },
];
const TIE = 'Two routes of the same priority both fit, and Traefik gives them no order.';
const AS_THE_CHART =
  'Traefik’s options are not in view. It is taken to run as its chart has it, with the entry points web on port 80 and websecure, with TLS, on 443.';

/** A router, as far as it bears on one host. */
interface Candidate {
  readonly router: Router;
  readonly siblings: readonly Router[];
  readonly alternatives: readonly Alternative[];
}

export function isTraefiks(snapshot: Snapshot, route: KubeObject): boolean {
  return INGRESS_ROUTE_KINDS.includes(kindIdOf(route)) || isTraefiksIngress(snapshot, route);
}

export function traefikTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const own = routes.covering(host).filter((route) => isTraefiks(snapshot, route));
  const readers = own.flatMap((route) => traefiksReading(snapshot, route).map((traefik) => ({ traefik, route })));
  const byId = groupBy(readers, ({ traefik }) => traefik.entry.id);
  const isNamed = own.length > 0 && !isWildcard(host) && routes.naming(host).length > 0;
  const traefiks = uniqueBy(
    [...traefiksIn(snapshot), ...readers.map(({ traefik }) => traefik)],
    ({ entry }) => entry.id,
  );
  return traefiks.flatMap((traefik) => {
    const candidates = (byId.get(traefik.entry.id) ?? []).flatMap(({ route }) =>
      routersOf(route, traefik.options).flatMap((router, _, siblings) => {
        const alternatives = router.alternatives.flatMap((it) => atHost(it, host, isNamed) ?? []);
        return alternatives.length > 0 ? { router, siblings, alternatives } : [];
      }),
    );
    return traefik.entryPoints.flatMap((at) =>
      at.ports.length > 0 ? tablesAt(snapshot, traefik, at, host, candidates) : [],
    );
  });
}

/** A host that no route names may stand for all under a wildcard, so there a HostRegexp stays a condition. */
function atHost(alternative: Alternative, host: string, isNamed: boolean): Alternative | undefined {
  const { under, hosts, notHosts, conditions } = alternative;
  const isIt = (pattern: string): boolean => takesHost(pattern, host);
  const settled = isNamed ? conditions.filter(({ part }) => part === 'authority') : [];
  if (!covers(under, host) || !hosts.every(isIt) || notHosts.some(isIt) || !settled.every((it) => holdsFor(it, host)))
    return undefined;
  return { ...alternative, conditions: conditions.filter((it) => !settled.includes(it)) };
}

function tablesAt(
  snapshot: Snapshot,
  traefik: Traefik,
  at: TraefikEntryPoint,
  host: string,
  all: readonly Candidate[],
): HostTable[] {
  const served = all
    .filter(({ router }) => entryPointsFor(traefik, router).includes(at))
    .map((it) => ({ ...it, ...servingOf(snapshot, traefik, at, it.router, it.siblings) }));
  const virtualHost =
    bestPattern(
      all.flatMap(({ alternatives }) => alternatives.map(({ under }) => under)),
      host,
    ) ?? '*';
  return (['http', 'https'] as const).flatMap((scheme) => {
    const here = served.filter((it) => it.scheme === scheme);
    const rows = [
      ...(scheme === 'http' ? redirectAt(traefik, at) : []),
      ...here.filter(({ faults }) => faults.length === 0).flatMap(rowsOf),
    ];
    const leftOut = here.flatMap(({ router, faults }) =>
      faults.slice(0, 1).map(({ reason }) => ({ origin: router.origin, reason: `Traefik drops it. ${reason}` })),
    );
    if (rows.length + leftOut.length === 0) return [];
    const table = {
      entry: entryAt(traefik, at),
      virtualHost,
      rows: withTies(ranked(rows)),
      criteria: CRITERIA,
      whyUnranked: TIE,
      pathNormalization: 'MERGE_SLASHES',
      knowsListeners: true,
      isLastResort: all.length === 0,
      leftOut,
      assumptions: traefik.options.areKnown ? [] : [AS_THE_CHART],
    };
    const on = (sent: 'http' | 'https', [port, ...servicePorts]: readonly number[]): HostTable[] =>
      port ? [{ ...table, scheme: sent, port, servicePorts }] : [];
    const offloaded = scheme === 'http' ? at.offloadedPorts : [];
    return [...on(scheme, without(at.ports, offloaded)), ...on('https', offloaded)];
  });
}

/** Two Services may lead one port to two entry points, as an inner and an outer address do. */
function entryAt({ entry, entryPoints }: Traefik, at: TraefikEntryPoint): EntryPoint {
  if (entryPoints.find(({ ports }) => ports.some((port) => at.ports.includes(port))) === at) return entry;
  const gateway = `${entry.gateway}:${at.name}`;
  return { ...entry, id: gateway, gateway, otherNames: [], label: `${entry.label} at ${at.name}` };
}

export function redirectAt({ source }: Traefik, at: TraefikEntryPoint): Row[] {
  if (!at.redirect || !source) return [];
  const { priority, ...redirect } = at.redirect;
  const origin = Field.of(source, 'spec');
  const row = implicitRow('TRAEFIK', origin, `redirect of the entry point ${at.name}`, { type: 'redirect', redirect });
  const reason = `${describeObject(source)} redirects the requests of its entry point ${at.name}.`;
  return [{ ...row, rank: [-priority, ''], influences: [{ origin, reason }] }];
}

function rowsOf({ router, siblings, alternatives, rule, interceptors, assumptions }: Candidate & Serving): Row[] {
  const owner = router.origin.object;
  const rank = [
    -(router.priority ?? router.length),
    `${namespacedName(owner)} ${owner.kind} ${siblings.indexOf(router)}`,
  ];
  return uniqueBy(alternatives, ({ conditions }) => JSON.stringify(conditions)).map(({ conditions }) => ({
    rule,
    match: { origin: router.match, conditions },
    owner,
    rank,
    interceptors,
    assumptions,
  }));
}

/** A tie matters only between routers that do different things. */
function withTies(rows: readonly Row[]): Row[] {
  return [...groupBy(rows, ({ rank }) => rank[0]).values()].flatMap((tied) =>
    tied.length > 1 && new Set(tied.map(signatureOf)).size > 1 ? tied.map((row) => ({ ...row, unranked: true })) : tied,
  );
}
