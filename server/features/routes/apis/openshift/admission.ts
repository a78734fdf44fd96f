// Which Routes a router admits. The oldest claim on a host stands:
// https://github.com/openshift/router/blob/4b401a8/pkg/router/controller/unique_host.go

import { Field } from '../../../../../common/field.ts';
import {
  controllerOf,
  describeObject,
  type KubeObject,
  namespacedName,
  namespaceOf,
} from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { labelsOfNamespace, selects } from '../../../../model/kube/selector.ts';
import { derive, deriveSummary } from '../../../../model/snapshot/derive.ts';
import { isChangedByDraft } from '../../../../model/snapshot/draft.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { oldestFirst } from '../../../mesh/visibility.ts';
import { hostOf, ROUTE, type Route, readRoute, wildcardOver } from './route.ts';
import { type Router, routersIn } from './routers.ts';

export interface Refusal {
  readonly origin: Field;
  /** A sentence. */
  readonly reason: string;
  /** The Route that holds the host. */
  readonly rival?: KubeObject;
}

/** A Namespace that is not in view may have any labels. */
export function isSelectedBy(snapshot: Snapshot, router: Router, route: KubeObject): boolean {
  const namespace = router.namespaceSelector.length > 0 && snapshot.get(Kind.Namespace, undefined, namespaceOf(route));
  const labels = namespace && labelsOfNamespace(namespace.metadata);
  return selects(router.routeSelector, route.metadata.labels) && (!labels || selects(router.namespaceSelector, labels));
}

/** OpenShift makes a Route of each path of an Ingress. The Ingress is what a draft changes, so that is traced. */
export function standsForIngress(snapshot: Snapshot, route: KubeObject): boolean {
  const owner = controllerOf(route);
  return (
    owner?.kind === 'Ingress' &&
    [snapshot, snapshot.beforeDraft()].some((it) => it.get(Kind.Ingress, namespaceOf(route), owner.name))
  );
}

export function refusalOf(snapshot: Snapshot, router: Router, route: KubeObject): Refusal | undefined {
  return refusalByName(snapshot, router.name, namespacedName(route));
}

const refusalByName = deriveSummary((snapshot, router: string, name: string) => refusalsAt(snapshot, router).get(name));

const refusalsAt = derive((snapshot, routerName: string): ReadonlyMap<string, Refusal> => {
  const refusals = new Map<string, Refusal>();
  const router = routersIn(snapshot).find(({ name }) => name === routerName);
  if (!router) return refusals;
  const byHost = new Map<string, Route[]>();
  const byWildcard = new Map<string, Route[]>();
  for (const object of oldestFirst(snapshot.list(ROUTE).filter((it) => isSelectedBy(snapshot, router, it)))) {
    const [route, host] = [readRoute(object), hostOf(object, router.domain)];
    const wildcard = wildcardOver(host);
    // One variable may have another value in each namespace.
    const isRival = (other: Route): boolean =>
      !hasPlaceholder(host) || namespaceOf(other.object) === namespaceOf(object);
    const earlier = route.isWildcard
      ? (byWildcard.get(wildcard) ?? [])
      : [host, wildcard].flatMap((it) => byHost.get(it) ?? []);
    const [refusal] = [
      faultOf(router, route) ?? [],
      ...earlier.filter(isRival).map((it) => conflictOf(router, route, it) ?? []),
    ].flat();
    if (refusal && !isReportedAdmitted(snapshot, router, object)) refusals.set(namespacedName(object), refusal);
    else
      for (const [map, key] of [
        [byHost, host],
        [byWildcard, wildcard],
      ] as const)
        map.get(key)?.push(route) ?? map.set(key, [route]);
  }
  return refusals;
});

/** Where the router is not in view, what it has written in the status says more than its defaults. */
function isReportedAdmitted(snapshot: Snapshot, { isAssumed }: Router, route: KubeObject): boolean {
  return (
    isAssumed &&
    Field.of(route, 'status', 'ingress')
      .items()
      .flatMap((it) => it.at('conditions').items())
      .some((it) => it.at('type').text() === 'Admitted' && it.at('status').text() === 'True') &&
    !isChangedByDraft(snapshot, route)
  );
}

function faultOf(
  { allowsWildcards }: Router,
  { object, isWildcard, termination, path, plain }: Route,
): Refusal | undefined {
  const spec = Field.of(object, 'spec');
  if (isWildcard && !allowsWildcards)
    return {
      origin: spec.at('wildcardPolicy'),
      reason:
        'It is a wildcard, which needs `routeAdmission.wildcardPolicy: WildcardsAllowed` in the IngressController.',
    };
  if (path && !path.startsWith('/') && !hasPlaceholder(path))
    return { origin: spec.at('path'), reason: `Its path ${path} does not start with /.` };
  if (termination === 'passthrough' && path)
    return { origin: spec.at('path'), reason: 'A passthrough Route cannot have a path.' };
  if (termination === 'passthrough' && plain === 'served')
    return {
      origin: spec.at('tls', 'insecureEdgeTerminationPolicy'),
      reason: 'A passthrough Route cannot allow plain HTTP.',
    };
  const certificate = spec.at('tls', 'certificate');
  const text = certificate.text() ?? '';
  return text && !text.includes('-----BEGIN CERTIFICATE-----') && !hasPlaceholder(text) && !text.startsWith('ENC[')
    ? { origin: certificate, reason: 'Its certificate is not in PEM form.' }
    : undefined;
}

/** `earlier` is admitted, and has the same host or, where either is a wildcard, the same parent domain. */
function conflictOf({ sharesHosts }: Router, route: Route, earlier: Route): Refusal | undefined {
  const refusal = (what: string): Refusal => ({
    origin: Field.of(route.object, 'spec', 'host'),
    reason: `${describeObject(earlier.object)} comes first, and ${what}.`,
    rival: earlier.object,
  });
  if (!sharesHosts && namespaceOf(earlier.object) !== namespaceOf(route.object))
    return refusal(`holds the ${route.isWildcard || earlier.isWildcard ? 'domain' : 'host'} for its own namespace`);
  if (route.isWildcard !== earlier.isWildcard) return undefined;
  if (route.path === earlier.path) return refusal('has the same host and path');
  const terminations = [route.termination, earlier.termination];
  return terminations.every(Boolean) && terminations.includes('passthrough')
    ? refusal('a passthrough Route shares its host with no other that has TLS')
    : undefined;
}
