import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withValueAt } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import { pluralOf } from '../../server/model/kube/plural.ts';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import { PROJECT_ROOT } from './programs.ts';

const REAL_CRDS = resolve(process.env.SIGNALBOX_SHARED || join(PROJECT_ROOT, '../shared'), 'crds');

/** If not, `crdsOf` gives stand-ins that serve the same kinds, but neither validate nor set defaults. */
export const hasRealCrds = existsSync(REAL_CRDS);

const OAM = 'core.oam.dev';

const STAND_INS = {
  'knative-serving': () => [
    ...['Service', 'Route', 'Configuration', 'Revision'].map((kind) => smallCrd('serving.knative.dev', kind, ['v1'])),
    smallCrd('serving.knative.dev', 'DomainMapping', ['v1beta1']),
    smallCrd('networking.internal.knative.dev', 'Ingress', ['v1alpha1']),
    smallCrd('networking.internal.knative.dev', 'ClusterDomainClaim', ['v1alpha1'], { scope: 'Cluster' }),
  ],
  'knative-eventing': () => [
    ...['PingSource', 'ApiServerSource', 'ContainerSource', 'SinkBinding'].map((kind) =>
      smallCrd('sources.knative.dev', kind, ['v1'], { labels: { 'duck.knative.dev/source': 'true' } }),
    ),
    ...['Broker', 'Trigger'].map((kind) => smallCrd('eventing.knative.dev', kind, ['v1'])),
    ...['Channel', 'Subscription'].map((kind) => smallCrd('messaging.knative.dev', kind, ['v1'])),
  ],
  istio: () => [
    ...['VirtualService', 'Gateway', 'DestinationRule', 'ServiceEntry'].map((kind) =>
      smallCrd('networking.istio.io', kind, ['v1', 'v1beta1', 'v1alpha3']),
    ),
    smallCrd('networking.istio.io', 'EnvoyFilter', ['v1alpha3']),
  ],
  'gateway-api': () => [
    smallCrd('gateway.networking.k8s.io', 'GatewayClass', ['v1', 'v1beta1'], { scope: 'Cluster' }),
    ...['Gateway', 'HTTPRoute', 'ReferenceGrant', 'GRPCRoute', 'TLSRoute', 'BackendTLSPolicy'].map((kind) =>
      smallCrd('gateway.networking.k8s.io', kind, ['v1', 'v1beta1']),
    ),
  ],
  'envoy-gateway': () =>
    ['HTTPRouteFilter', 'SecurityPolicy', 'ClientTrafficPolicy'].map((kind) =>
      smallCrd('gateway.envoyproxy.io', kind, ['v1alpha1']),
    ),
  'frr-k8s': () => [
    ...['FRRConfiguration', 'BGPSessionState'].map((kind) => smallCrd('frrk8s.metallb.io', kind, ['v1beta1'])),
    smallCrd('frrk8s.metallb.io', 'FRRNodeState', ['v1beta1'], { scope: 'Cluster' }),
  ],
  metallb: () => [
    smallCrd('metallb.io', 'BGPPeer', ['v1beta2']),
    ...['IPAddressPool', 'BGPAdvertisement', 'L2Advertisement', 'BFDProfile', 'Community'].map((kind) =>
      smallCrd('metallb.io', kind, ['v1beta1']),
    ),
  ],
  'oam/runtime-v1alpha2': () => [
    ...['ApplicationConfiguration', 'Component', 'ContainerizedWorkload', 'ManualScalerTrait'].map((kind) =>
      smallCrd(OAM, kind, ['v1alpha2']),
    ),
    ...['WorkloadDefinition', 'TraitDefinition'].map((kind) => smallCrd(OAM, kind, ['v1alpha2'], { scope: 'Cluster' })),
  ],
  'oam/kubevela-v1beta1': () =>
    ['Application', 'ComponentDefinition', 'TraitDefinition'].map((kind) => smallCrd(OAM, kind, ['v1beta1'])),
} satisfies Record<string, () => KubeObject[]>;

export type CrdSet = keyof typeof STAND_INS;

export function crdsOf(set: CrdSet): KubeObject[] {
  if (!hasRealCrds) return STAND_INS[set]();
  const folder = join(REAL_CRDS, set);
  const crds = readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .flatMap((file) => readManifests(file, readFileSync(join(folder, file), 'utf8')).objects);
  // No conversion webhook runs here.
  return crds.map((crd) => withValueAt(crd, ['spec', 'conversion'], undefined));
}

interface CrdOptions {
  scope?: 'Namespaced' | 'Cluster';
  labels?: Record<string, string>;
  /** The schema of `spec`; anything goes if left out. */
  spec?: object;
}

/** The first version is the stored one. */
export function smallCrd(group: string, kind: string, versions: string[], options: CrdOptions = {}): KubeObject {
  const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const { scope = 'Namespaced', labels = {}, spec = anything } = options;
  const singular = kind.toLowerCase();
  const plural = pluralOf(kind);
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      labels,
      annotations: { 'api-approved.kubernetes.io': 'unapproved, for tests' },
    },
    spec: {
      group,
      scope,
      names: { kind, plural, singular },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', properties: { spec, status: anything } } },
      })),
    },
  };
}
