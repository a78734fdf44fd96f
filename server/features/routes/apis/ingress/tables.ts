// Hosts and the order of paths are those of the specification:
// https://github.com/kubernetes/api/blob/10b39a39bcee/networking/v1/types.go#L418

import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespacedName } from '../../../../../common/object.ts';
import { bestPattern, breadth } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import { USUAL_PORT } from '../../request.ts';
import { pathTestOf } from '../../table/conditions.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { FIRST_BY_NAME, LISTED_FIRST, OLDER, ranked, withHostFallback } from '../../table/ranking.ts';
import type { Criterion, EntryPoint, HostTable, Row } from '../../table/types.ts';
import { defaultClassOfRelease } from './nginx/installations.ts';
import { defaultHostOf, INGRESS_CLASS_ANNOTATION, readIngress } from './paths.ts';

const TIE = 'Of two Ingresses with the same path, the older wins, then the first by name; controllers differ.';
const CRITERIA: readonly Criterion[] = [
  { reason: 'has a more specific host' },
  { reason: 'has a longer path' },
  { reason: 'matches the exact path' },
  { ...OLDER, assumption: TIE },
  { ...FIRST_BY_NAME, assumption: TIE },
  LISTED_FIRST,
];
const DEFAULT_BACKEND_RANK = 2000;

export function ingressTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const ingresses = routes.covering(host, Kind.Ingress);
  return [...groupBy(ingresses, (ingress) => ingressClassOf(snapshot, ingress))].flatMap(([name, members]) => {
    const rows = withHostFallback(ranked(members.flatMap((ingress) => rowsOf(ingress, host))));
    if (rows.length === 0) return [];
    const hosts = members.flatMap((ingress) => readIngress(ingress).map((path) => path.host));
    const schemes = members.some((it) => hasTlsFor(it, host)) ? (['http', 'https'] as const) : (['http'] as const);
    return schemes.map((scheme) => ({
      entry: ingressEntry(name),
      scheme,
      port: USUAL_PORT[scheme],
      servicePorts: [],
      virtualHost:
        bestPattern(
          hosts.filter((pattern) => takesHost(pattern, host)),
          host,
        ) ?? '*',
      rows,
      criteria: CRITERIA,
      unusableBackend: { status: 503, isAssumed: true },
      leftOut: [],
      assumptions: [],
    }));
  });
}

export function ingressEntry(className: string): EntryPoint {
  const gateway = `ingress:${className}`;
  const label = className ? `Ingress class ${className}` : 'Ingress with no class';
  return { id: gateway, type: 'INGRESS_CLASS', gateway, label, internal: false };
}

export function ingressClassOf(snapshot: Snapshot, ingress: KubeObject): string {
  const isDefault = ({ metadata }: KubeObject): boolean =>
    metadata.annotations?.['ingressclass.kubernetes.io/is-default-class'] === 'true';
  return (
    Field.of(ingress, 'spec', 'ingressClassName').text() ??
    ingress.metadata.annotations?.[INGRESS_CLASS_ANNOTATION] ??
    snapshot.list(Kind.IngressClass).find(isDefault)?.metadata.name ??
    defaultClassOfRelease(snapshot) ??
    ''
  );
}

/** Here a wildcard stands for exactly one label. */
export function takesHost(pattern: string, host: string): boolean {
  return pattern === '*' || pattern === host || pattern === host.replace(/^[^.]*/, '*');
}

function hasTlsFor(ingress: KubeObject, host: string): boolean {
  if (host !== '*' && defaultHostOf(ingress) === host) return true;
  return Field.of(ingress, 'spec', 'tls')
    .items()
    .map((tls) => tls.at('hosts').texts())
    .some((hosts) => hosts.length === 0 || hosts.some((pattern) => takesHost(pattern.toLowerCase(), host)));
}

function rowsOf(ingress: KubeObject, host: string): Row[] {
  const paths = readIngress(ingress).filter((path) => takesHost(path.host, host));
  // An Ingress's own default backend comes before those of Ingresses that do not name the host.
  const fallbackRank = DEFAULT_BACKEND_RANK + Number(paths.every((path) => path.host === '*'));
  return paths.map(({ host: pattern, rule, match, length }, position) => ({
    rule,
    match,
    owner: ingress,
    rank: [
      rule.implicit ? fallbackRank : breadth(pattern),
      -length,
      Number(pathTestOf(match)?.type !== 'exact'),
      ageRank(ingress),
      namespacedName(ingress),
      position,
    ],
  }));
}
