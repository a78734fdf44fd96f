import { groupBy } from '../../../../common/collections.ts';
import { Field, type FieldPath } from '../../../../common/field.ts';
import type { JsonRecord, KubeObject } from '../../../../common/object.ts';
import { controllerOf, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { childOf } from '../../../model/children.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import {
  httpOptionFor,
  ingressClassFor,
  type NetworkConfig,
  publicDomainOf,
  type RouteConfig,
  routeConfig,
} from '../config.ts';
import { type Generation, generates, inheritedAnnotations, isObstacle, nameTakenBy, stoppedBy } from '../generation.ts';
import { CLASS_ANNOTATION, expandHosts, Header, Label, localHostOf, NETWORKING_API_VERSION } from '../names.ts';
import { revisionHeaders } from './revisions.ts';
import { type ResolvedTarget, resolveTraffic, tagsOf, trafficFaults, trafficOf } from './traffic.ts';

/** The names under which a Route, or one of its tags, is served. */
export interface RouteAddress {
  readonly tag: string | undefined;
  /** Also the name of its Kubernetes Service. */
  readonly name: string;
  readonly localHost: string;
  readonly publicHost: string | undefined;
}

export function generateRoute(snapshot: Snapshot, service: KubeObject): Generation {
  const faults = trafficFaults(service);
  if (faults.length > 0) return stoppedBy(...faults);
  const foreign = resolveTraffic(snapshot, service)
    .filter(isObstacle)
    .filter(({ type }) => type === 'FOREIGN_REVISION');
  if (foreign.length > 0) return stoppedBy(...foreign);
  const { name, labels } = service.metadata;
  const traffic = trafficOf(service).map(({ tag, revisionName, configurationName, percent }) => ({
    ...(tag && { tag }),
    ...(revisionName ? { revisionName } : { configurationName }),
    latestRevision: !revisionName,
    percent,
  }));
  return generates([
    childOf(service, {
      apiVersion: service.apiVersion,
      kind: 'Route',
      name,
      labels: { ...labels, [Label.service]: name },
      annotations: inheritedAnnotations(service),
      spec: { traffic },
      originOf: (path) => path,
    }),
  ]);
}

export function generateRouteIngress(snapshot: Snapshot, route: KubeObject): Generation {
  const faults = trafficFaults(route);
  if (faults.length > 0) return stoppedBy(...faults);
  const resolved = resolveTraffic(snapshot, route);
  if (resolved.some(isObstacle)) return stoppedBy(...resolved.filter(isObstacle));
  const targets = resolved as ResolvedTarget[];
  const config = routeConfig(snapshot);
  if (isObstacle(config)) return stoppedBy(config);
  const httpOption = httpOptionFor(route, config);
  if (isObstacle(httpOption)) return stoppedBy(httpOption);

  const { name, labels } = route.metadata;
  const addresses = addressesOf(snapshot, route, config);
  const taken = foreignServicesAt(snapshot, route, addresses);
  if (taken.length > 0) return stoppedBy(...taken.map(nameTakenBy));
  const rules = addresses.flatMap(({ tag, localHost, publicHost }) => {
    const http = { paths: pathsOf(route, targets, tag, config) };
    const local = { hosts: expandHosts([localHost]), visibility: 'ClusterLocal', http };
    return publicHost ? [local, { hosts: [publicHost], visibility: 'ExternalIP', http }] : [local];
  });
  const ingress = childOf(route, {
    apiVersion: NETWORKING_API_VERSION,
    kind: 'Ingress',
    name,
    labels: { ...labels, [Label.route]: name, [Label.routeNamespace]: namespaceOf(route) },
    annotations: { ...inheritedAnnotations(route), [CLASS_ANNOTATION]: ingressClassFor(route, config) },
    spec: { ...issuedTls(snapshot, route, name, config), rules, ...httpOption },
    originOf: (path): FieldPath => (path.includes('paths') ? ['spec', 'traffic'] : ['metadata', 'name']),
  });
  const assumed = sortedUnique(targets.filter(({ revision }) => revision.assumed).map(({ revision }) => revision.name));
  return generates(
    [ingress],
    assumed.map((revision) => `Revision ${revision} does not exist yet. It is taken to become ready.`),
  );
}

/** A Route makes a Kubernetes Service for each of its addresses first, and stops at one that it did not make. */
function foreignServicesAt(snapshot: Snapshot, route: KubeObject, addresses: readonly RouteAddress[]): KubeObject[] {
  const isOwn = (version: KubeObject | undefined): boolean => {
    const controller = version && controllerOf(version);
    // An export may have lost its owner references.
    if (!controller) return version?.metadata.labels?.[Label.route] === route.metadata.name;
    return kindIdOf(controller) === Kind.KnativeRoute && controller.name === route.metadata.name;
  };
  // Applying over Knative's own Service leaves it its owner.
  return addresses
    .flatMap(({ name }) => snapshot.get(Kind.Service, namespaceOf(route), name) ?? [])
    .filter((service) => !isOwn(service) && !isOwn(snapshot.findBeforeDraft(refOf(service))));
}

/** The name of the Kubernetes Service of a Route or of one of its tags. */
export function addressNameOf(route: KubeObject, tag: string | undefined, config: NetworkConfig): string {
  const { name, labels = {}, annotations = {} } = route.metadata;
  return tag ? config.tagTemplate({ Name: name, Tag: tag, Labels: labels, Annotations: annotations }) : name;
}

/** Of a Route or Knative Service: its own address first, then those of its tags. */
export function addressesOf(snapshot: Snapshot, route: KubeObject, config: RouteConfig): RouteAddress[] {
  const namespace = namespaceOf(route);
  const { labels = {}, annotations = {} } = route.metadata;
  const domain = publicDomainOf(config, labels);
  return [undefined, ...tagsOf(route)].map((tag) => {
    const name = addressNameOf(route, tag, config);
    const serviceLabels = snapshot.get(Kind.Service, namespace, name)?.metadata.labels;
    const isHidden = serviceLabels?.[Label.route] === route.metadata.name && serviceLabels[Label.visibility];
    const values = { Name: name, Namespace: namespace, Domain: domain ?? '', Labels: labels, Annotations: annotations };
    const publicHost = domain && !isHidden ? config.domainTemplate(values) : undefined;
    return { tag, name, localHost: localHostOf(name, namespace), publicHost };
  });
}

/** Certificates that Knative has had issued cannot be predicted, but a change of traffic keeps them. */
export function issuedTls(snapshot: Snapshot, owner: KubeObject, name: string, config: NetworkConfig): JsonRecord {
  const live = config.issuesCertificates ? snapshot.get(Kind.KnativeIngress, namespaceOf(owner), name) : undefined;
  const tls = live && Field.of(live, 'spec', 'tls');
  return tls?.exists ? { tls: tls.value } : {};
}

function pathsOf(
  route: KubeObject,
  targets: readonly ResolvedTarget[],
  tag: string | undefined,
  config: RouteConfig,
): JsonRecord[] {
  const splitsFor = (wanted: string | undefined): JsonRecord[] =>
    splitsOf(wanted ? targets.filter((target) => target.tag === wanted) : targets, namespaceOf(route), config);
  const splits = splitsFor(tag);
  if (!config.tagHeaderRouting) return [{ splits }];
  if (tag) return [{ splits, appendHeaders: { [Header.tag]: tag } }];
  return [
    ...tagsOf(route).map((exact) => ({ headers: { [Header.tag]: { exact } }, splits: splitsFor(exact) })),
    { splits, appendHeaders: { [Header.defaultRoute]: 'true' } },
  ];
}

function splitsOf(targets: readonly ResolvedTarget[], namespace: string, config: RouteConfig): JsonRecord[] {
  const byRevision = groupBy(targets, ({ revision }) => revision.name);
  return [...byRevision]
    .map(([name, group]) => ({
      serviceNamespace: namespace,
      serviceName: name,
      servicePort: config.internalTls ? 443 : group[0]?.revision.port,
      percent: byRevision.size === 1 ? 100 : group.reduce((sum, { percent }) => sum + percent, 0),
      appendHeaders: revisionHeaders(namespace, name),
    }))
    .filter(({ percent }) => percent > 0);
}
