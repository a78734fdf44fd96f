import { type FieldPath, type Origin, valueAt } from '../../../common/field.ts';
import type { JsonRecord, KubeObject, Labels } from '../../../common/object.ts';
import { namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { childOf } from '../../model/children.ts';
import { provenanceOf } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Generation, generates, inheritedAnnotations, isObstacle, stoppedBy } from './generation.ts';
import { type IngressPath, ingressClassOf, portNumberOf, readIngressSpec } from './ingress.ts';
import { ingressFaults } from './ingress-validation.ts';
import {
  childName,
  expandHosts,
  Header,
  ISTIO_API_VERSION,
  ISTIO_CLASS,
  isLocalHost,
  Label,
  LOCAL_DOMAIN,
  localHostOf,
  withoutSuffix,
} from './names.ts';
import { chooseGateways, gatewayConfig } from './net-istio/gateways.ts';
import { networkHash } from './net-istio/hash.ts';
import { generateOwnGateways } from './net-istio/own-gateway.ts';
import { ownerOf } from './ownership.ts';

/** One route of a VirtualService, before it is written out. */
interface PlannedRoute {
  readonly path: IngressPath;
  readonly hostPrefixes: readonly string[];
  readonly visibility: string;
  readonly isProbe: boolean;
}

/** What net-istio makes of a Knative Ingress. */
export function generateIstioObjects(snapshot: Snapshot, ingress: KubeObject): Generation {
  const faults = ingressFaults(ingress);
  if (faults.length > 0) return stoppedBy(...faults);
  if (ingressClassOf(ingress) !== ISTIO_CLASS) return generates([]);
  const config = gatewayConfig(snapshot);
  if (isObstacle(config)) return stoppedBy(config);

  const { labels } = ingress.metadata;
  const own = generateOwnGateways(snapshot, ingress, chooseGateways(config.gateways, 'ExternalIP', labels));
  const gatewaysFor = (visibility: string): string[] => {
    const gateways =
      visibility === 'ExternalIP' && own.objects.length > 0
        ? own.objects.map(({ metadata }) => metadata)
        : chooseGateways(config.gateways, visibility, labels);
    return sortedUnique(gateways.map(({ namespace, name }) => `${namespace}/${name}`));
  };

  const { rules } = readIngressSpec(ingress);
  const hosts = sortedUnique(rules.flatMap((rule) => rule.hosts));
  const localHosts = hosts.filter(isLocalHost);
  const meshHosts = gatewaysFor('ClusterLocal').length > 0 ? expandHosts(localHosts) : localHosts;
  const hasGateway = rules.some(({ visibility }) => gatewaysFor(visibility).length > 0);
  const hash = networkHash(ingress);
  return generates(
    [
      ...own.objects,
      ...(hasGateway ? [virtualService(ingress, '-ingress', expandHosts(hosts), gatewaysFor, hash)] : []),
      ...(localHosts.length > 0 ? [virtualService(ingress, '-mesh', meshHosts, () => ['mesh'], hash)] : []),
    ],
    own.assumptions,
  );
}

/** For a place in a live VirtualService of a Knative Ingress, the place in that Ingress that caused it. */
export function knativeIngressOrigin(snapshot: Snapshot, origin: Origin): Origin {
  const ingress = provenanceOf(origin.object)?.type === 'generated' ? undefined : ownerOf(snapshot, origin.object);
  if (origin.object.kind !== 'VirtualService' || !ingress) return origin;
  const [hosts, http] = ['hosts', 'http'].map((key) => valueAt(origin.object, ['spec', key]));
  const routes = planRoutes(ingress, Array.isArray(hosts) ? hosts : []);
  const isInStep = Array.isArray(http) && http.length === routes.length;
  return { object: ingress, path: isInStep ? sourceOf(routes, origin.path) : [] };
}

function virtualService(
  ingress: KubeObject,
  suffix: string,
  hosts: readonly string[],
  gatewaysFor: (visibility: string) => string[],
  hash: string,
): KubeObject {
  const routes = planRoutes(ingress, hosts);
  const gateways = sortedUnique(routes.flatMap(({ visibility }) => gatewaysFor(visibility)));
  const http = routes.map((route) => writeRoute(route, gatewaysFor(route.visibility), hash));
  const route = ingress.metadata.labels?.[Label.route];
  return childOf(ingress, {
    apiVersion: ISTIO_API_VERSION,
    kind: 'VirtualService',
    name: childName(ingress.metadata.name, suffix),
    labels: {
      [Label.ingress]: ingress.metadata.name,
      ...(route && { [Label.route]: route, [Label.routeNamespace]: namespaceOf(ingress) }),
    },
    annotations: inheritedAnnotations(ingress),
    spec: {
      ...(hosts.length > 0 && { hosts }),
      ...(gateways.length > 0 && { gateways }),
      ...(http.length > 0 && { http }),
    },
    originOf: (path) => sourceOf(routes, path),
  });
}

function planRoutes(ingress: KubeObject, served: readonly string[]): PlannedRoute[] {
  const isServed = new Set(served);
  return readIngressSpec(ingress).rules.flatMap(({ hosts, paths, visibility }) => {
    const hostPrefixes = distinctPrefixes(hosts.filter((host) => isServed.has(host)));
    if (hostPrefixes.length === 0) return [];
    return [true, false].flatMap((isProbe) => paths.map((path) => ({ path, hostPrefixes, visibility, isProbe })));
  });
}

/** net-istio matches the Host header by prefix, so that a port may follow; a host that extends another is left out. */
function distinctPrefixes(hosts: readonly string[]): string[] {
  const kept: string[] = [];
  for (const host of sortedUnique(hosts)) {
    const prefix = withoutSuffix(host, `.${LOCAL_DOMAIN}`);
    if (!kept.some((earlier) => prefix.startsWith(earlier))) kept.push(prefix);
  }
  return sortedUnique(kept);
}

function writeRoute({ path, hostPrefixes, isProbe }: PlannedRoute, gateways: string[], hash: string): JsonRecord {
  const conditions = Object.entries({ ...path.headers, ...(isProbe && { [Header.hash]: 'override' }) });
  return {
    match: hostPrefixes.map((prefix) => ({
      authority: { prefix },
      ...(gateways.length > 0 && { gateways }),
      ...(path.path && { uri: { prefix: path.path } }),
      ...(conditions.length > 0 && {
        headers: Object.fromEntries(conditions.map(([name, exact]) => [name, { exact }])),
      }),
    })),
    ...(path.rewriteHost && { rewrite: { authority: path.rewriteHost } }),
    route: path.splits.map((split) => {
      const number = portNumberOf(split);
      return {
        destination: { host: localHostOf(split.serviceName, split.serviceNamespace), port: number ? { number } : {} },
        ...(split.percent > 0 && { weight: split.percent }),
        ...settingHeaders(split.appendHeaders),
      };
    }),
    ...settingHeaders({ ...path.appendHeaders, ...(isProbe && { [Header.hash]: hash }) }),
    retries: {},
  };
}

function settingHeaders(set: Labels): JsonRecord {
  return Object.keys(set).length > 0 ? { headers: { request: { set } } } : {};
}

function sourceOf(routes: readonly PlannedRoute[], [, section, index, part, position]: FieldPath): FieldPath {
  const path = section === 'http' && typeof index === 'number' ? routes[index]?.path : undefined;
  if (!path) return ['spec', 'rules'];
  const split = part === 'route' && typeof position === 'number' ? path.splits[position] : undefined;
  return (split ?? path).field.path;
}
