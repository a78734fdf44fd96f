// Follows the router's template:
// https://github.com/openshift/router/blob/4b401a8/images/router/haproxy/conf/haproxy-config.template
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { bestPattern } from '../../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { type Scheme, USUAL_PORT } from '../../request.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { compareRanks } from '../../table/ranking.ts';
import type { Criterion, HostTable, Row, Rule } from '../../table/types.ts';
import { takesHost } from '../ingress/tables.ts';
import { isSelectedBy, refusalOf, standsForIngress } from './admission.ts';
import { actionOf } from './backends.ts';
import { hostOf, ROUTE, ROUTER_DOMAIN, type Route, readRoute } from './route.ts';
import { entryOf, type Router, routersIn } from './routers.ts';

const CRITERIA: readonly Criterion[] = [{ reason: 'names the host itself' }, { reason: 'has a longer path' }];
const DEFAULTS =
  'The IngressController is not in view. It is taken to admit every Route but wildcards, and to keep each host to one namespace.';
const AWAITED =
  'A Route asks for a certificate and has no `tls`. The controller that issues it is taken to add edge termination, with a redirect.';
const TO_HTTPS = { type: 'redirect', redirect: { status: 302, scheme: 'https', port: 'authority' } } as const;

export function routeTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  if (snapshot.namespacesWith(ROUTE).length === 0) return [];
  return routersIn(snapshot).flatMap((router) => {
    const { domain } = router;
    const spellings =
      domain && host.endsWith(`.${domain}`) ? [host, host.slice(0, -domain.length) + ROUTER_DOMAIN] : [host];
    const own = [...new Set(spellings.flatMap((it) => routes.covering(it, ROUTE)))].filter(
      (it) =>
        takesHost(hostAt(snapshot, router, it), host) &&
        isSelectedBy(snapshot, router, it) &&
        !standsForIngress(snapshot, it),
    );
    return own.length > 0 ? tablesAt(snapshot, router, host, own) : [];
  });
}

/** A host that the cluster picks is under the default router's domain, whichever router serves it. */
export function hostAt(snapshot: Snapshot, router: Router, route: KubeObject): string {
  return hostOf(route, (Field.of(route, 'spec', 'subdomain').exists ? router : routersIn(snapshot)[0])?.domain);
}

function tablesAt(snapshot: Snapshot, router: Router, host: string, objects: readonly KubeObject[]): HostTable[] {
  const leftOut = objects.flatMap((object) => {
    const refusal = refusalOf(snapshot, router, object);
    return refusal ? { origin: refusal.origin, reason: `The router does not admit it. ${refusal.reason}` } : [];
  });
  const admitted = objects
    .filter((object) => leftOut.every(({ origin }) => origin.object !== object))
    .map(readRoute)
    .map((route) => ({ ...route, rule: { ...route.rule, action: actionOf(snapshot, route) } }))
    .sort((a, b) => compareRanks(rankOf(a), rankOf(b)));
  const passthrough = admitted.find(({ termination }) => termination === 'passthrough');
  const rowsBy: [Scheme, Row[]][] = [
    ['http', plainRows(admitted)],
    passthrough
      ? ['tls', [{ ...rowOf(passthrough), match: { origin: passthrough.match.origin, conditions: [] } }]]
      : ['https', admitted.filter(({ termination }) => termination).map((it) => rowOf(it))],
  ];
  return rowsBy
    .filter(([scheme, rows]) => rows.length > 0 || (admitted.length === 0 && scheme === 'http'))
    .map(([scheme, rows]) => ({
      entry: entryOf(router),
      scheme,
      port: USUAL_PORT[scheme],
      servicePorts: [],
      virtualHost:
        bestPattern(
          objects.map((it) => hostAt(snapshot, router, it)),
          host,
        ) ?? host,
      rows,
      criteria: CRITERIA,
      ...(scheme === 'tls' && { unusableBackend: { status: undefined } }),
      knowsListeners: true,
      leftOut,
      assumptions: [...(router.isAssumed ? [DEFAULTS] : []), ...(admitted.some((it) => it.awaitsTls) ? [AWAITED] : [])],
    }));
}

/** The best of all Routes decides whether to redirect. If not, the best of those that take plain HTTP serves it. */
function plainRows(routes: readonly Route[]): Row[] {
  return routes.flatMap((route, index): Row[] => {
    const { rule, plain, match, object } = route;
    if (plain === 'served') return [rowOf(route)];
    if (plain === 'redirected')
      return [{ ...rowOf(route, { action: TO_HTTPS, backendRefs: [], traits: [] }), interceptors: [] }];
    const below = routes.slice(index + 1);
    const overlaps = ({ path }: Route): boolean => path.startsWith(route.path) || route.path.startsWith(path);
    if (!below.some((it) => it.plain === 'redirected' && overlaps(it))) return [];
    const reason = `${describeObject(object)} fits best, and neither serves nor redirects plain HTTP.`;
    const inItsPlace = below
      .filter((it) => it.plain === 'served' && overlaps(it))
      .map((it) => ({
        ...rowOf(it, { implicit: true }),
        match: { ...it.match, conditions: [...it.match.conditions, ...match.conditions] },
        rank: rankOf(route),
        influences: [{ origin: rule.origin, reason }],
      }));
    return [
      ...inItsPlace,
      rowOf(route, {
        action: { type: 'respond', status: 503, reason, isNoRoute: true },
        backendRefs: [],
        implicit: true,
      }),
    ];
  });
}

function rowOf(route: Route, changes?: Partial<Rule>): Row {
  const { rule, match, object, interceptors } = route;
  return { rule: { ...rule, ...changes }, match, owner: object, rank: rankOf(route), interceptors };
}

function rankOf({ isWildcard, path }: Route): number[] {
  return [Number(isWildcard), -path.length];
}
