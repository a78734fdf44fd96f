// Which kinds are worth watching, and where. It depends on what has been read so far, so it is asked again and again.

import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { speakerOf } from '../../features/bgp/speaker.ts';
import { WATCHED_KINDS } from '../../features/index.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { ServedKinds } from './discovery.ts';

const KNOWN_KINDS: ReadonlySet<KindId> = new Set(Object.values(Kind));

const DUCK_LABELS = [
  'duck.knative.dev/source',
  'eventing.knative.dev/source',
  'duck.knative.dev/addressable',
  'messaging.knative.dev/subscribable',
];

const OAM_DEFINITIONS = [Kind.OamWorkloadDefinition, Kind.OamComponentDefinition, Kind.OamTraitDefinition];

/** The kinds whose objects decide what else is watched. */
export const DISCOVERY_KINDS: ReadonlySet<KindId> = new Set([
  Kind.CustomResourceDefinition,
  ...OAM_DEFINITIONS,
  Kind.DaemonSet,
  Kind.Deployment,
  Kind.Gateway,
  Kind.IstioGateway,
  Kind.FrrConfiguration,
  Kind.BgpPeer,
  Kind.VirtualService,
  Kind.HttpRoute,
]);

export function kindsOfInterest(snapshot: Snapshot, served: ServedKinds): KindId[] {
  return sortedUnique([
    ...WATCHED_KINDS,
    ...snapshot.list(Kind.CustomResourceDefinition).filter(definesKindOfInterest).map(kindDefinedBy),
    ...OAM_DEFINITIONS.flatMap((kind) => snapshot.list(kind)).flatMap((definition) => kindsNamedBy(definition, served)),
  ]);
}

export const definesKindOfInterest: (crd: KubeObject) => boolean = perObject(
  (crd) =>
    KNOWN_KINDS.has(kindDefinedBy(crd)) ||
    DUCK_LABELS.some((label) => crd.metadata.labels?.[label] === 'true') ||
    Field.of(crd, 'spec', 'versions').items().some(isWorkloadShaped),
);

function isWorkloadShaped(version: Field): boolean {
  const spec = version.at('schema', 'openAPIV3Schema', 'properties', 'spec', 'properties');
  return spec.at('selector').exists && spec.at('template').exists;
}

function kindsNamedBy(definition: KubeObject, served: ServedKinds): KindId[] {
  const spec = Field.of(definition, 'spec');
  const referenced = served.named(spec.at('definitionRef', 'name').text() ?? definition.metadata.name);
  const spelledOut = [spec.at('workload', 'definition'), ...spec.at('childResourceKinds').items()].flatMap((type) => {
    const [apiVersion, kind] = [type.at('apiVersion').text(), type.at('kind').text()];
    return apiVersion && kind ? [{ apiVersion, kind }] : [];
  });
  return [...(referenced ? [referenced] : []), ...spelledOut].map(kindIdOf);
}

/** The data of Secrets is read only for BGP passwords, so only where frr-k8s looks for them, or a BGPPeer names one. */
export function passwordNamespaces(snapshot: Snapshot): readonly string[] {
  const ofDaemons = snapshot.list(Kind.DaemonSet).flatMap(namespaceReadByFrrK8s);
  const ofFrrK8s = ofDaemons.length > 0 ? ofDaemons : snapshot.namespacesWith(Kind.FrrConfiguration);
  const referring = snapshot
    .list(Kind.BgpPeer, speakerOf(snapshot).namespace)
    .filter((peer) => Field.of(peer, 'spec', 'passwordSecret', 'name').text());
  return sortedUnique([...ofFrrK8s, ...referring.map(namespaceOf)]);
}

function namespaceReadByFrrK8s(daemonSet: KubeObject): string[] {
  const template = Field.of(daemonSet, 'spec', 'template');
  if (template.at('metadata', 'labels', 'app.kubernetes.io/component').text() !== 'frr-k8s') return [];
  const flagged = template
    .at('spec', 'containers')
    .items()
    .flatMap((container) => container.at('args').texts())
    .map((argument) => /^--namespace=([a-z\d-]+)$/.exec(argument)?.[1]);
  return [flagged.find(Boolean) ?? daemonSet.metadata.namespace ?? 'default'];
}

/**
 * Where gateways look for certificates, of which it only matters whether they exist. Beside an FRRConfiguration or
 * a BGPPeer, a Secret with no data would pass for one with no password, so those namespaces are left out.
 */
export function certificateNamespaces(snapshot: Snapshot): string[] {
  const proxies = [Kind.Deployment, Kind.DaemonSet].flatMap((kind) => snapshot.list(kind).filter(runsIstioGateway));
  const referenced = snapshot
    .list(Kind.Gateway)
    .flatMap((gateway) => Field.of(gateway, 'spec', 'listeners').items())
    .flatMap((listener) => listener.at('tls', 'certificateRefs').items())
    .map((reference) => reference.at('namespace').text());
  const besideBgp = [Kind.FrrConfiguration, Kind.BgpPeer].flatMap((kind) => snapshot.namespacesWith(kind));
  return namespacesAmong([
    ...snapshot.namespacesWith(Kind.Gateway),
    ...referenced,
    ...snapshot.namespacesWith(Kind.IstioGateway),
    ...proxies.map(({ metadata }) => metadata.namespace),
  ]).filter((namespace) => !besideBgp.includes(namespace));
}

/** A sidecar's container has the same name. A gateway runs as a router, or is injected from the gateway template. */
const runsIstioGateway = perObject((workload: KubeObject): boolean => {
  const template = Field.of(workload, 'spec', 'template');
  const containers = template.at('spec', 'containers').items();
  const proxy = containers.find((container) => container.at('name').text() === 'istio-proxy');
  if (!proxy) return false;
  const injected = template.at('metadata', 'annotations', 'inject.istio.io/templates').text() ?? '';
  return proxy.at('args').texts().includes('router') || injected.split(',').some((name) => name.trim() === 'gateway');
});

/** Where to try a kind that may not be listed across the cluster: at home, and where shared infrastructure lives. */
export function fallbackNamespaces(kind: KindId, snapshot: Snapshot, home: string): string[] {
  return namespacesAmong([home, ...infrastructureNamespaces(kind, snapshot)]);
}

function namespacesAmong(named: readonly (string | undefined)[]): string[] {
  return sortedUnique(named.filter((name): name is string => /^[a-z\d][a-z\d-]*$/.test(name ?? '')));
}

function infrastructureNamespaces(kind: KindId, snapshot: Snapshot): (string | undefined)[] {
  if (kind === Kind.ConfigMap) return ['knative-serving', 'kube-system', 'ingress-nginx'];
  if (kind === Kind.IstioGateway) {
    const names = snapshot.list(Kind.VirtualService).flatMap((route) => Field.of(route, 'spec', 'gateways').texts());
    return ['knative-serving', ...names.filter((name) => name.includes('/')).map((name) => name.split('/')[0])];
  }
  if (kind === Kind.Gateway) {
    const parents = snapshot.list(Kind.HttpRoute).flatMap((route) => Field.of(route, 'spec', 'parentRefs').items());
    return parents.map((parent) => parent.at('namespace').text());
  }
  return [];
}
