import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import {
  groupOf,
  type KindId,
  type KubeObject,
  keyOf,
  kindIdOf,
  type Labels,
  namespaceOf,
  refOf,
} from '../../../../common/object.ts';
import { kindsOf } from '../../../model/feature.ts';
import { hostOfService, isWildcard, SERVICE_SUFFIX, serviceHost, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { bearingOf } from '../../../model/kube/known-kinds.ts';
import { selects } from '../../../model/kube/selector.ts';
import { changedObjects } from '../../../model/snapshot/changed-objects.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { DEPLOYING_KINDS, isOutsideFolder } from '../../../model/snapshot/presence.ts';
import { sameAnswer } from '../../../model/snapshot/reads.ts';
import { secretNameOf } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeGateways } from '../../knative/implied.ts';
import { keepsOneHeader } from '../../knative/installation.ts';
import { descendantsOf, isControllerGenerated } from '../../knative/ownership.ts';
import { isMeshConfig } from '../../mesh/config.ts';
import { hostOfDestinationRule } from '../../mesh/destination-rules.ts';
import { gatewayProxies, selectorOf } from '../../mesh/gateway-proxies.ts';
import { isGatewayProxy, meshPodOf, NODE_LABELS } from '../../mesh/pods.ts';
import { partiesIn, traitsOf } from '../../network-policy/parties.ts';
import { ALL_POLICY_KINDS, hasNetworkPolicies } from '../../network-policy/policies.ts';
import { isNetworkComponent } from '../../workloads/network-components.ts';
import { serviceSelectorOf } from '../../workloads/services.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { isAttachedPolicy } from '../apis/gateway-api/policies.ts';
import { PROXIES, ROUTE_APIS, WHOLE_PROXIES } from '../apis/index.ts';
import { hasConnectionRules } from '../apis/istio/connections.ts';
import { mayBeGateway } from '../apis/istio/gateways.ts';
import { hostOfTarget } from '../table/targets.ts';
import type { HostTable } from '../table/types.ts';
import { bearsOnGateways, isIstioPolicy, servicesOver } from './policy-reach.ts';
import { proxiesWithOtherReach } from './provider-reach.ts';
import { objectsLeadingTo, objectsSendingInto, objectsSendingTo } from './route-index.ts';
import { HOST_KINDS, ROUTE_KINDS } from './route-objects.ts';
import { hostsServedBy } from './served-hosts.ts';

/** What a change can reach. All else is sure to be routed, and judged, as before. */
export interface Impact {
  /** Both versions of each object that differs. */
  readonly changed: readonly KubeObject[];
  /** Undefined where the change may reach any host, as one to a Gateway or a wildcard does. */
  readonly reach: { readonly hosts: ReadonlySet<string>; readonly routes: ReadonlyMap<string, KubeObject> } | undefined;
}

/** Whatever else a table is made from reaches every host, unless a rule below knows better. */
const SHARED_BY_ALL: ReadonlySet<KindId> = new Set([...ROUTE_APIS.flatMap(kindsOf), ...DEPLOYING_KINDS]);

const impacts = perObject((before: Snapshot) => perObject((after: Snapshot) => workOutImpact(before, after)));

export function impactOf(before: Snapshot, after: Snapshot): Impact {
  return impacts(before)(after);
}

/** Whether nothing but routes changes, on known hosts. A row that stays as it is then has the same backends and policies. */
export function changesOnlyRoutes({ changed, reach }: Impact): boolean {
  return reach !== undefined && changed.every((object) => ROUTE_KINDS.includes(kindIdOf(object)));
}

function workOutImpact(before: Snapshot, after: Snapshot): Impact {
  const { gone, come } = changedObjects(before, after, [...new Set([...before.kinds(), ...after.kinds()])]);
  const changed = [...gone, ...come];
  const sides = [before, after];
  const isBroad =
    !sameJson(knativeGateways(before), knativeGateways(after)) ||
    inClusterDomain(before, SERVICE_SUFFIX) !== inClusterDomain(after, SERVICE_SUFFIX) ||
    keepsOneHeader(before) !== keepsOneHeader(after) ||
    [...ROUTE_APIS, ...PROXIES].some((it) => !sameJson(it.sharedSettingsIn?.(before), it.sharedSettingsIn?.(after))) ||
    changed.map(namespaceOf).some((it) => isOutsideFolder(before, it) !== isOutsideFolder(after, it)) ||
    come.some((object) => callsDifferently(before, after, object)) ||
    changed.some((object) => sides.some((side) => reachesAll(side, object))) ||
    proxiesWithOtherReach(before, after).length > 0;
  if (isBroad) return { changed, reach: undefined };

  const routes = new Map<string, KubeObject>();
  const hosts = new Set<string>();
  const addRoute = (route: KubeObject): void => {
    routes.set(keyOf(route), route);
    for (const side of sides) for (const host of hostsServedBy(side, route)) hosts.add(host);
  };
  for (const object of changed) {
    for (const side of sides) routesAffectedBy(side, object).forEach(addRoute);
    if (kindIdOf(object) === Kind.Service) hosts.add(inClusterDomain(after, hostOfService(object)));
  }
  for (const host of hostsOfWholeProxies(before, after, changed)) hosts.add(host);
  // A set's iterator sees what is added meanwhile, so this follows rewrites and redirects to any depth.
  for (const host of hosts) for (const side of sides) objectsLeadingTo(side, host).forEach(addRoute);
  return { changed, reach: [...hosts].some(isWildcard) ? undefined : { hosts, routes } };
}

/** There, anything can bear on any host, so the tables themselves are asked: which are new, or lead to pods that change? */
function hostsOfWholeProxies(before: Snapshot, after: Snapshot, changed: readonly KubeObject[]): string[] {
  return WHOLE_PROXIES.flatMap((proxy) => {
    const hosts = [...new Set([...proxy.hostsIn(before), ...proxy.hostsIn(after)])];
    const services = new Set(
      (hosts.length > 0 ? changed : [])
        .flatMap((it) => [before, after].flatMap((side) => servicesOver(side, it)))
        .map(hostOfService),
    );
    return hosts.filter((host) => {
      const tables = proxy.tablesOf(after, host);
      return (
        !sameAnswer(proxy.tablesOf(before, host), tables) || tables.flatMap(backendsIn).some((it) => services.has(it))
      );
    });
  });
}

const backendsIn = perObject(({ rows }: HostTable): readonly string[] =>
  rows
    .flatMap(({ rule: { action } }) =>
      action.type === 'forward' ? [...action.destinations, action.fallback?.standIn] : [],
    )
    .flatMap((destination) => (destination ? hostOfTarget(destination.target) : [])),
);

/** A workload in the mesh may call any host, and its sidecar, labels and identity decide how those calls fare. */
function callsDifferently(before: Snapshot, after: Snapshot, object: KubeObject): boolean {
  const stored = before.find(refOf(object));
  const [was, is] = [stored && meshPodOf(before, stored), meshPodOf(after, object)];
  if (!was || !is) return false;
  return was.proxy !== is.proxy || (is.proxy === 'SIDECAR' && traitsOf(was.template) !== traitsOf(is.template));
}

function reachesAll(snapshot: Snapshot, object: KubeObject): boolean {
  if (bearsOnGateways(snapshot, object) || mayGuardProxy(snapshot, object)) return true;
  if (isIstioPolicy(object)) return false;
  switch (kindIdOf(object)) {
    case Kind.IstioGateway:
      return !isControllerGenerated(object);
    case Kind.VirtualService:
      return hasConnectionRules(object);
    case Kind.DestinationRule:
      return isWildcard(hostOfDestinationRule(object));
    case Kind.ReferenceGrant:
      return false;
    case Kind.ConfigMap:
      return object.metadata.name.startsWith('config-') || isMeshConfig(object);
    case Kind.Node:
      return snapshot
        .list(Kind.DestinationRule)
        .some((rule) => NODE_LABELS.some((key) => JSON.stringify(rule).includes(key)));
    case Kind.Service:
      return (
        mayBeGateway(snapshot, selectorOf(object)) ||
        gatewayProxies(snapshot).some(({ namespace, labels }) => isSelectedBy(object, namespace, labels))
      );
    case Kind.Deployment:
    case Kind.DaemonSet:
    case Kind.Pod:
      return isGatewayProxy(object) || mayBeGateway(snapshot, podTemplateOf(object)?.labels);
    default:
      return (
        SHARED_BY_ALL.has(kindIdOf(object)) ||
        isAttachedPolicy(object) ||
        isCertificate(snapshot, object) ||
        bearingOf(kindIdOf(object)) === 'UNKNOWN'
      );
  }
}

/** A network policy over a proxy's pods, or a change to those pods, bears on all that the proxy serves. */
function mayGuardProxy(snapshot: Snapshot, object: KubeObject): boolean {
  if (!hasNetworkPolicies(snapshot)) return false;
  const { namespace } = object.metadata;
  if (!ALL_POLICY_KINDS.includes(kindIdOf(object))) return !!podTemplateOf(object) && isNetworkComponent(object);
  return (
    !namespace ||
    partiesIn(snapshot, namespace).some(({ owner }) => owner && (isNetworkComponent(owner) || isGatewayProxy(owner)))
  );
}

function isCertificate(snapshot: Snapshot, object: KubeObject): boolean {
  const name = secretNameOf(object);
  const gateways = name
    ? [Kind.Gateway, Kind.ListenerSet, Kind.IstioGateway].flatMap((kind) => snapshot.list(kind))
    : [];
  return gateways.some(({ spec }) => JSON.stringify(spec ?? {}).includes(`${name}"`));
}

function isSelectedBy(service: KubeObject, namespace: string, labels: Labels): boolean {
  const selector = serviceSelectorOf(service);
  return namespaceOf(service) === namespace && selector !== undefined && selects(selector, labels);
}

function routesAffectedBy(snapshot: Snapshot, object: KubeObject): readonly KubeObject[] {
  const kind = kindIdOf(object);
  if (HOST_KINDS.includes(kind)) return [object];
  if (kind === Kind.DestinationRule) return objectsSendingTo(snapshot, hostOfDestinationRule(object));
  if (kind === Kind.ReferenceGrant || isIstioPolicy(object) || ALL_POLICY_KINDS.includes(kind))
    return objectsSendingInto(snapshot, namespaceOf(object));
  if (groupOf(object.apiVersion) === 'serving.knative.dev') {
    // It may stand for Services of many names: its own, its tags' and its Revisions'.
    const generated = descendantsOf(snapshot, object).filter((it) => HOST_KINDS.includes(kindIdOf(it)));
    const aliased = [...aliasesByTarget(snapshot).keys()].filter(
      (it) => serviceReachedAs(it)?.namespace === namespaceOf(object),
    );
    return [...generated, ...objectsSendingInto(snapshot, namespaceOf(object)), ...routesTo(snapshot, aliased)];
  }
  if (podTemplateOf(object)?.labels) {
    return [
      ...routesTo(snapshot, [...servicesOver(snapshot, object), object].map(hostOfService)),
      ...routesBySource(snapshot),
    ];
  }
  return kind === Kind.Service
    ? routesTo(snapshot, [hostOfService(object)])
    : objectsSendingTo(snapshot, hostOfService(object));
}

/** A pod's labels decide which of these rules its own requests take. */
const routesBySource = derive((snapshot): readonly KubeObject[] =>
  snapshot.list(Kind.VirtualService).filter(({ spec }) => JSON.stringify(spec ?? {}).includes('"sourceLabels"')),
);

/** To these Services, or to others that are only another name for them. */
function routesTo(snapshot: Snapshot, hosts: readonly string[]): KubeObject[] {
  const names = new Set(hosts);
  for (const name of names) for (const alias of aliasesByTarget(snapshot).get(name) ?? []) names.add(alias);
  return [...names].flatMap((name) => objectsSendingTo(snapshot, name));
}

const aliasesByTarget = derive((snapshot): ReadonlyMap<string, readonly string[]> => {
  const aliases = new Map<string, string[]>();
  for (const service of snapshot.list(Kind.Service)) {
    const externalName = Field.of(service, 'spec', 'externalName').text()?.toLowerCase().replace(/\.$/, '');
    const target = externalName && serviceReachedAs(inUsualDomain(snapshot, externalName));
    if (target) aliases.set(serviceHost(target), [...(aliases.get(serviceHost(target)) ?? []), hostOfService(service)]);
  }
  return aliases;
});
