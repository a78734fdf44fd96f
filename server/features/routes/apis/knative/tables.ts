import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { sameJson } from '../../../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespacedName, refOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { generationOf, staleBecause } from '../../../knative/controllers.ts';
import { hasTlsListener } from '../../../knative/gateway-parents.ts';
import { isControllerGenerated } from '../../../knative/ownership.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import type { Scheme } from '../../request.ts';
import { isMadeFrom } from '../../table/authorship.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { FIRST_BY_NAME, LISTED_FIRST, OLDER, ranked } from '../../table/ranking.ts';
import { httpsRedirectRow } from '../../table/rows.ts';
import type { Criterion, EntryPoint, HostTable, Row } from '../../table/types.ts';
import { type KnativePath, knativeClassOf, readKnativeIngress } from './paths.ts';

const CRITERIA: readonly Criterion[] = [
  { reason: 'has a longer path' },
  { reason: 'has more header conditions' },
  { ...OLDER, assumption: 'Of two Knative Ingresses on one host, the older comes first; the other may be refused.' },
  FIRST_BY_NAME,
  LISTED_FIRST,
];

const UNSEEN_LISTENER =
  'The listener that net-gateway-api uses for this is not in view. It is taken to admit the request, and its Gateway to have no login or other policy.';

/** Knative Ingresses traced from their spec. Where their networking layer has made routes of them, those count instead. */
export function knativeTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const made = routes.covering(host).filter(isControllerGenerated);
  const paths = routes
    .covering(host, Kind.KnativeIngress)
    .filter((ingress) => knativeClassOf(ingress) !== '')
    .flatMap(readKnativeIngress)
    .filter((path) => path.hosts.includes(host));
  const lacking = (scheme: Scheme): KnativePath[] =>
    paths.filter((path) => !made.some((it) => standsFor(snapshot, it, path, host, scheme)));
  return (['http', 'https'] as const).flatMap((scheme) =>
    [...groupBy(lacking(scheme), (path) => knativeEntry(path).id).values()]
      .flatMap((members) => tablesOfPaths(snapshot, host, members))
      .filter((table) => table.scheme === scheme),
  );
}

/** `paths` are all for that host, at one entry point. */
export function tablesOfPaths(
  snapshot: Snapshot,
  host: string,
  paths: readonly KnativePath[],
  hasCertificate = false,
): HostTable[] {
  const [first] = paths;
  if (!first) return [];
  const rows = ranked(paths.map(rowOf));
  const ingresses = rows.map(({ owner }) => owner);
  const redirect = ingresses.map((it) => Field.of(it, 'spec', 'httpOption')).find((it) => it.text() === 'Redirected');
  const table = {
    entry: knativeEntry(first),
    servicePorts: [],
    virtualHost: host,
    criteria: CRITERIA,
    unusableBackend: { status: 503, isAssumed: true },
    leftOut: [],
    assumptions: classOf(first) === 'gateway-api' && !first.internal ? [UNSEEN_LISTENER] : [],
    unknown: classOf(first) === 'istio' ? whyNotGenerated(snapshot, first.rule.origin.object) : undefined,
  };
  // net-gateway-api makes no redirect.
  const plain =
    redirect && !first.internal && classOf(first) !== 'gateway-api' ? [httpsRedirectRow('KNATIVE', redirect)] : rows;
  const secure = hasCertificate || ingresses.some((ingress) => hasTlsFor(ingress, host));
  return [
    { ...table, scheme: 'http', port: 80, rows: plain },
    ...(secure ? [{ ...table, scheme: 'https', port: 443, rows } as const] : []),
  ];
}

/**
 * An HTTPRoute does not stand for a cluster-local path, as nothing marks its Gateway as the local one. And the listeners
 * that net-gateway-api adds for `tls` are not predicted, so it stands for HTTPS only where they are in view and stay.
 */
function standsFor(
  snapshot: Snapshot,
  route: KubeObject,
  { rule, internal }: KnativePath,
  host: string,
  scheme: Scheme,
): boolean {
  const ingress = rule.origin.object;
  if (!isMadeFrom(route, ingress)) return false;
  if (kindIdOf(route) !== Kind.HttpRoute) return kindIdOf(route) === Kind.VirtualService;
  if (internal) return false;
  if (!hasTlsListener(snapshot, route, host)) return scheme === 'http';
  const [was, is] = [snapshot.findBeforeDraft(refOf(ingress)) ?? ingress, ingress].map(
    (it) => Field.of(it, 'spec', 'tls').value,
  );
  return sameJson(was, is);
}

/** Where the draft changes what a live Knative Ingress is made from, and we cannot predict the result. */
export function withStaleIngresses(
  snapshot: Snapshot,
  host: string,
  routes: RouteFinder,
  tables: readonly HostTable[],
): readonly HostTable[] {
  const stale = routes.covering(host, Kind.KnativeIngress).flatMap((it) => staleBecause(snapshot, it) ?? []);
  const unknown = `What Knative would make of the draft is not known: ${stale[0]}.`;
  return stale.length === 0 ? tables : tables.map((table) => ({ ...table, unknown: table.unknown ?? unknown }));
}

export function knativeEntry(path: KnativePath): EntryPoint {
  const { internal } = path;
  const gateway = `knative:${classOf(path)}${internal ? ':local' : ''}`;
  const label = `Knative ${classOf(path)} ${internal ? 'cluster-local ' : ''}ingress`;
  return { id: gateway, type: 'KNATIVE_CLASS', gateway, label, internal };
}

/** The names of the networking layers whose routes a gateway's table holds. A request may name those instead of the gateway. */
export function layersBehind(table: HostTable, ingresses: readonly KubeObject[]): EntryPoint[] {
  return ingresses
    .filter((ingress) => table.rows.some(({ owner }) => isMadeFrom(owner, ingress)))
    .flatMap(readKnativeIngress)
    .filter(({ internal }) => internal === table.entry.internal)
    .map(knativeEntry);
}

function whyNotGenerated(snapshot: Snapshot, ingress: KubeObject): string {
  const [obstacle] = generationOf(snapshot, ingress).obstacles;
  return `${describeObject(ingress)} has no VirtualService for this host${obstacle ? `: ${obstacle.reason}` : ''}.`;
}

function classOf({ rule }: KnativePath): string {
  return knativeClassOf(rule.origin.object);
}

/** Only some networking layers rank by the first two criteria. */
function rowOf({ rule, match }: KnativePath, position: number): Row {
  const owner = rule.origin.object;
  return { rule, match, owner, rank: [0, 0, ageRank(owner), namespacedName(owner), position] };
}

function hasTlsFor(ingress: KubeObject, host: string): boolean {
  return Field.of(ingress, 'spec', 'tls')
    .items()
    .some((tls) => tls.at('hosts').texts().includes(host));
}
