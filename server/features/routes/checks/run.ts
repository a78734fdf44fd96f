import { uniqueBy } from '../../../../common/collections.ts';
import { type KubeObject, keyOf, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, placeOf } from '../../../model/checks.ts';
import type { Finding } from '../../../model/findings.ts';
import { patternsCovering } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { impactOf } from '../lookup/impact.ts';
import { indexingRoutes, objectsNaming, objectsSendingInto } from '../lookup/route-index.ts';
import { delegatesOf, ROUTE_KINDS } from '../lookup/route-objects.ts';
import { allHosts, hostsServedBy, rootsOf } from '../lookup/served-hosts.ts';

export type HostCheck = (snapshot: Snapshot, host: string) => readonly Finding[];

export function onEachRoute(checks: readonly ObjectCheck[]): Check {
  return {
    prepare: indexingRoutes,
    units: (snapshot) => ROUTE_KINDS.flatMap((kind) => snapshot.list(kind)).map(keyOf),
    unitsReached: (before, after) => {
      const { reach, changed } = impactOf(before, after);
      if (!reach) return undefined;
      // A Service that comes or goes may be the near match for another one that is missing.
      const neighbours = changed
        .filter((it) => kindIdOf(it) === Kind.Service && !(before.find(refOf(it)) && after.find(refOf(it))))
        .flatMap((service) => objectsSendingInto(after, namespaceOf(service)));
      return routesToRecheck(before, after, [...reach.routes.values(), ...neighbours], reach.hosts).map(keyOf);
    },
    run: (snapshot, key) => {
      const [kind = '', namespace, ...name] = key.split('/');
      const route = snapshot.get(kind, namespace, name.join('/'));
      return route && !isControllerGenerated(route) ? onceEach(checkObject(checks, snapshot, route)) : [];
    },
  };
}

export function onEachHost(checks: readonly HostCheck[]): Check {
  return {
    units: allHosts,
    unitsReached: (before, after) => {
      const { reach } = impactOf(before, after);
      return reach && [...reach.hosts];
    },
    run: (snapshot, host) =>
      isWorthChecking(snapshot, host) ? onceEach(checks.flatMap((check) => check(snapshot, host))) : [],
  };
}

/** One fault may show on several ports. */
function onceEach(findings: readonly Finding[]): Finding[] {
  return uniqueBy(findings, placeOf);
}

/** A host that only a wildcard covers is checked as that wildcard, and Knative's own hosts have no rules to get wrong. */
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
  const delegates = versions.flatMap((root) =>
    delegatesOf(root).flatMap((name) => snapshot.find({ ...refOf(root), ...name }) ?? []),
  );
  const all = [...direct, ...delegates, ...direct.flatMap((route) => rootsOf(snapshot, route))];
  return uniqueBy(all, keyOf).filter((route) => ROUTE_KINDS.includes(kindIdOf(route)));
}
