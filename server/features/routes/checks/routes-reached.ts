import { perObject, uniqueBy } from '../../../../common/collections.ts';
import { type KubeObject, keyOf, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { patternsCovering } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { changesOnlyRoutes, impactOf } from '../lookup/impact.ts';
import { objectsNaming, objectsSendingInto } from '../lookup/route-index.ts';
import { delegatesOf, ROUTE_KINDS } from '../lookup/route-objects.ts';
import { rootsOf } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { rowChanges } from '../request-space/table-changes.ts';

/**
 * The routes whose findings a draft can change, or undefined for all. A rule's findings depend on its rivals at each of
 * its hosts, and a root's on its delegates. A finding's example may lead anywhere in a host, so a route there that
 * `hasFindings` is always among them.
 */
export function routesReached(
  before: Snapshot,
  after: Snapshot,
  hasFindings: (route: KubeObject) => boolean,
): KubeObject[] | undefined {
  const { reach, changed } = impactOf(before, after);
  if (!reach) return undefined;
  // A Service that comes or goes may be the near match for another one that is missing.
  const neighbours = changed
    .filter((it) => kindIdOf(it) === Kind.Service && !(before.find(refOf(it)) && after.find(refOf(it))))
    .flatMap((service) => objectsSendingInto(after, namespaceOf(service)));
  const bystanders = bystandersBetween(before)(after);
  const rivals = [...new Set([...reach.hosts].flatMap(patternsCovering))]
    .flatMap((pattern) => objectsNaming(after, pattern))
    .filter((route) => !bystanders.has(route) || hasFindings(route) || delegatesOf(route).length > 0);
  const direct = [...reach.routes.values(), ...neighbours, ...rivals];
  const versions = direct.flatMap((route) => [route, before.find(refOf(route)) ?? route]);
  const delegates = versions.flatMap((root) =>
    delegatesOf(root).flatMap((name) => after.find({ ...refOf(root), ...name }) ?? []),
  );
  const all = [...direct, ...delegates, ...direct.flatMap((route) => rootsOf(after, route))];
  return uniqueBy(all, keyOf).filter((route) => ROUTE_KINDS.includes(kindIdOf(route)));
}

const bystandersBetween = perObject((before: Snapshot) => perObject((after: Snapshot) => bystanders(before, after)));

/** Routes on the hosts of a changed route whose rows stay as they are, and share no request with any that change. */
function bystanders(before: Snapshot, after: Snapshot): ReadonlySet<KubeObject> {
  const impact = impactOf(before, after);
  const owners = new Set<KubeObject>();
  const disturbed: KubeObject[] = [];
  for (const host of changesOnlyRoutes(impact) ? (impact.reach?.hosts ?? []) : []) {
    const [olds, news] = [tablesFor(before, host), tablesFor(after, host)];
    for (const [position, table] of news.entries()) {
      const old = olds.length === news.length ? olds[position] : undefined;
      for (const { owner } of table.rows) owners.add(owner);
      for (const { owner } of old ? rowChanges(old, table).disturbed : table.rows) disturbed.push(owner);
    }
    if (olds.length !== news.length) for (const { owner } of olds.flatMap(({ rows }) => rows)) disturbed.push(owner);
    for (const { origin } of [...olds, ...news].flatMap(({ leftOut }) => leftOut)) disturbed.push(origin.object);
  }
  for (const route of disturbed) owners.delete(route);
  return owners;
}
