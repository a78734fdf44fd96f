import { uniqueBy } from '../../../../common/collections.ts';
import { keyOf, kindIdOf } from '../../../../common/object.ts';
import { type Check, checkObject, type ObjectCheck, placeOf } from '../../../model/checks.ts';
import type { Finding } from '../../../model/findings.ts';
import { patternsCovering } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { impactOf } from '../lookup/impact.ts';
import { indexingRoutes, objectsNaming } from '../lookup/route-index.ts';
import { ROUTE_KINDS } from '../lookup/route-objects.ts';
import { allHosts, hostsServedBy } from '../lookup/served-hosts.ts';
import { routesReached } from './routes-reached.ts';

export type HostCheck = (snapshot: Snapshot, host: string) => readonly Finding[];

export function onEachRoute(checks: readonly ObjectCheck[]): Check {
  return {
    prepare: indexingRoutes,
    units: (snapshot) => ROUTE_KINDS.flatMap((kind) => snapshot.list(kind)).map(keyOf),
    unitsReached: (before, after, hasFindings) =>
      routesReached(before, after, (route) => hasFindings(keyOf(route)))?.map(keyOf),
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
