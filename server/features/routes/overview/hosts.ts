import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf, type ObjectRef, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { isWildcard, SERVICE_SUFFIX } from '../../../model/kube/hosts.ts';
import { readinessOf } from '../../../model/kube/readiness.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { isChangedByDraft } from '../../../model/snapshot/draft.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../dns/cluster-domain.ts';
import { authorOf } from '../../knative/ownership.ts';
import type { Rollout } from '../../rollouts/rollouts.ts';
import { steeringOf } from '../../rollouts/steered-routes.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { hostsNamedBy, ROUTE_KINDS } from '../lookup/route-objects.ts';
import { allHosts, hostsServedBy, withoutShortNames } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { wholeProxyOf } from '../lookup/whole-proxies.ts';
import { foreignRoutesByHost } from '../other-servers/foreign-routes.ts';
import { writtenOrigin } from '../table/authorship.ts';
import type { AnnotationNote } from '../table/extension-points.ts';
import { isServing } from '../trace/entry.ts';

export interface HostFilter {
  /** Looked for in the host and in the names of its objects. */
  readonly text?: string | null | undefined;
  readonly namespace?: string | null | undefined;
  /** True for cluster-local hosts only, false for public ones only. */
  readonly internal?: boolean | null | undefined;
}

/** Something that a person wrote, and that has a say in a host. */
export interface RouteSource {
  readonly object: ObjectRef;
  /** What deleting it removes; undefined if it exists only in the draft. */
  readonly stored: ObjectRef | undefined;
  readonly readiness: RouteReadiness;
  /** Those that its proxy reads, where each of them is known. */
  readonly annotations: readonly AnnotationNote[];
  /** Whose controller rewrites its weights. */
  readonly rollout: (Omit<Rollout, 'object'> & { readonly object: ObjectRef }) | undefined;
}

interface RouteReadiness {
  readonly state: 'READY' | 'NOT_READY' | 'PENDING' | 'IN_DRAFT' | 'NO_STATUS';
  readonly message?: string | undefined;
}

export function isInternalHost(snapshot: Snapshot, host: string): boolean {
  return inUsualDomain(snapshot, host).endsWith(SERVICE_SUFFIX);
}

/** Public hosts first. Nothing is lowered here, so that listing thousands stays quick. */
export function listHosts(snapshot: Snapshot, { text, namespace, internal }: HostFilter): readonly string[] {
  const wanted = text?.trim().toLowerCase();
  if (!wanted && !namespace && typeof internal !== 'boolean') return listedHosts(snapshot);
  return listedHosts(snapshot).filter((host) => {
    if (typeof internal === 'boolean' && isInternalHost(snapshot, host) !== internal) return false;
    if (!wanted && !namespace) return true;
    const objects = namingObjects(snapshot, host).map(({ metadata }) => metadata);
    return (
      (!namespace || objects.some((it) => it.namespace === namespace)) &&
      (!wanted || host.includes(wanted) || objects.some(({ name }) => name.includes(wanted)))
    );
  });
}

export const sourcesOf = derive((snapshot, host: string): readonly RouteSource[] => {
  const objects = [...namingObjects(snapshot, host), ...servingObjects(snapshot, host)];
  const sources = uniqueBy(objects, keyOf).map((object): RouteSource => {
    const author = authorOf(snapshot, object);
    const written = writtenOrigin(snapshot, Field.of(object)).object;
    const stored = [written, author].map(refOf).find((ref) => snapshot.findBeforeDraft(ref));
    const annotations = wholeProxyOf(snapshot, object)?.annotationsOf(snapshot, object) ?? [];
    const steering = steeringOf(snapshot, object)?.rollout;
    const rollout = steering && { ...steering, object: refOf(steering.object) };
    return { object: refOf(written), stored, readiness: routeReadinessOf(snapshot, author), annotations, rollout };
  });
  return uniqueBy(sources, ({ object }) => JSON.stringify(object));
});

function routeReadinessOf(snapshot: Snapshot, object: KubeObject): RouteReadiness {
  if (isChangedByDraft(snapshot, object)) return { state: 'IN_DRAFT' };
  const { state, message } = readinessOf(object);
  return state === 'UNREPORTED' || state === 'NEVER_REPORTS' ? { state: 'NO_STATUS' } : { state, message };
}

const listedHosts = derive((snapshot): readonly string[] => {
  const modelled = withoutShortNames(snapshot, allHosts(snapshot)).filter((host) => isWorthListing(snapshot, host));
  const hosts = sortedUnique([...modelled, ...foreignRoutesByHost(snapshot).keys()]);
  const place = (host: string): number => 2 * Number(isInternalHost(snapshot, host)) + Number(isWildcard(host));
  return hosts.sort((a, b) => place(a) - place(b));
});

/** A wildcard that its gateways narrow is shown under the narrower names alone. */
function isWorthListing(snapshot: Snapshot, host: string): boolean {
  const named = routesNaming(snapshot, host);
  if (named.length > 0 && !isWildcard(host)) return true;
  const isServed = (name: string): boolean => tablesFor(snapshot, name).some(isServing);
  const isNarrowed = (object: KubeObject): boolean =>
    hostsServedBy(snapshot, object).some((name) => !hostsNamedBy(object).includes(name) && isServed(name));
  return isServed(host) || !named.every(isNarrowed);
}

function routesNaming(snapshot: Snapshot, host: string): KubeObject[] {
  return objectsNaming(snapshot, host).filter((object) => ROUTE_KINDS.includes(kindIdOf(object)));
}

function namingObjects(snapshot: Snapshot, host: string): KubeObject[] {
  const named = [...routesNaming(snapshot, host), ...(foreignRoutesByHost(snapshot).get(host) ?? [])];
  return named.length > 0 ? named : servingObjects(snapshot, host);
}

function servingObjects(snapshot: Snapshot, host: string): KubeObject[] {
  return tablesFor(snapshot, host)
    .flatMap(({ rows }) => rows)
    .flatMap(({ owner, rule, influences = [] }) => [
      owner,
      ...[rule, ...rule.backendRefs, ...influences].map(({ origin }) => origin.object),
    ])
    .filter((object) => ROUTE_KINDS.includes(kindIdOf(object)));
}
