import { perObject, uniqueBy } from '../../../model/collections.ts';
import { derive } from '../../../model/derive.ts';
import { type Check, type Finding, identityOf } from '../../../model/findings.ts';
import { Kind } from '../../../model/kinds.ts';
import { type KubeObject, keyOf, kindIdOf, refOf } from '../../../model/object.ts';
import { type Snapshot, snapshotReads } from '../../../model/snapshot.ts';
import { byBytes } from '../../../model/text.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import { patternsCovering } from '../table/hosts.ts';
import { impactOf } from '../table/impact.ts';
import { delegatesOf } from '../table/istio/delegates.ts';
import { objectsNaming } from '../table/route-index.ts';
import { ROUTE_KINDS } from '../table/route-objects.ts';
import { allHosts, hostsServedBy, rootsOf } from '../table/served-hosts.ts';

export type RouteCheck = (snapshot: Snapshot, route: KubeObject) => readonly Finding[];
export type HostCheck = (snapshot: Snapshot, host: string) => readonly Finding[];

/** The findings of each route object and each host that has any. */
type ByUnit = ReadonlyMap<string, readonly Finding[]>;

/**
 * Runs checks over every route and every host. For a draft, only what it can reach is looked at again, since even
 * confirming thousands of remembered results would cost more than the draft itself.
 */
export function overRoutesAndHosts(routeChecks: readonly RouteCheck[], hostChecks: readonly HostCheck[]): Check {
  const ofRoute = derive((snapshot, kind: string, namespace: string | undefined, name: string) => {
    const route = snapshot.get(kind, namespace, name);
    return route && !isControllerGenerated(route) ? routeChecks.flatMap((check) => check(snapshot, route)) : [];
  });
  const ofHost = derive((snapshot, host: string) =>
    isWorthChecking(snapshot, host) ? hostChecks.flatMap((check) => check(snapshot, host)) : [],
  );

  function run(snapshot: Snapshot, routes: Iterable<KubeObject>, hosts: Iterable<string>, earlier: ByUnit): ByUnit {
    const results = new Map(earlier);
    const note = (unit: string, findings: readonly Finding[]): void => {
      if (findings.length > 0) results.set(unit, findings);
      else results.delete(unit);
    };
    for (const route of routes)
      note(keyOf(route), ofRoute(snapshot, kindIdOf(route), route.metadata.namespace, route.metadata.name));
    for (const host of hosts) note(`host ${host}`, ofHost(snapshot, host));
    return results;
  }

  const ofEverything = derive((snapshot) =>
    run(
      snapshot,
      ROUTE_KINDS.flatMap((kind) => snapshot.list(kind)),
      allHosts(snapshot),
      new Map(),
    ),
  );

  const findingsOf = perObject((snapshot: Snapshot): readonly Finding[] => {
    const base = snapshot.beforeDraft();
    const reach = base === snapshot ? undefined : impactOf(base, snapshot).reach;
    const results = reach
      ? run(
          snapshot,
          routesToRecheck(base, snapshot, reach.routes.values(), reach.hosts),
          reach.hosts,
          ofEverything(base),
        )
      : ofEverything(snapshot);
    const findings = [...results].sort(([a], [b]) => byBytes(a, b)).flatMap(([, ofUnit]) => ofUnit);
    // One fault may show on several hosts and ports.
    return uniqueBy(findings, (finding) => `${identityOf(finding)} ${finding.origin.path}`);
  });

  return (snapshot) => snapshotReads.read(snapshot, findingsOf);
}

/** Not a name that only a wildcard covers, nor one of the several of a Knative Service, which raise nothing here. */
function isWorthChecking(snapshot: Snapshot, host: string): boolean {
  const objects = patternsCovering(host).flatMap((pattern) => objectsNaming(snapshot, pattern));
  const routes = objects.filter((object) => ROUTE_KINDS.includes(kindIdOf(object)));
  return !routes.every(isControllerGenerated) && routes.some((route) => hostsServedBy(snapshot, route).includes(host));
}

/** A rule's findings depend on its rivals at each of its hosts, and a root's on its delegates. */
function routesToRecheck(
  base: Snapshot,
  snapshot: Snapshot,
  routes: Iterable<KubeObject>,
  hosts: ReadonlySet<string>,
): KubeObject[] {
  const patterns = new Set([...hosts].flatMap(patternsCovering));
  const direct = [...routes, ...[...patterns].flatMap((pattern) => objectsNaming(snapshot, pattern))];
  const versions = direct.flatMap((route) => [route, base.find(refOf(route)) ?? route]);
  const delegates = versions
    .flatMap(delegatesOf)
    .flatMap(({ namespace, name }) => snapshot.get(Kind.VirtualService, namespace, name) ?? []);
  const all = [...direct, ...delegates, ...direct.flatMap((route) => rootsOf(snapshot, route))];
  return uniqueBy(all, keyOf).filter((route) => ROUTE_KINDS.includes(kindIdOf(route)));
}
