// The fields of MeshConfig that bear on routing and authorization: https://github.com/istio/istio/blob/86c9f01fd735/pkg/config/mesh/mesh.go
import { perObject } from '../../../common/collections.ts';
import { Field, valueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export const ISTIO_NAMESPACE = 'istio-system';

export interface MeshConfig {
  /** Undefined where the ConfigMap is not in view, and Istio's defaults are assumed. */
  readonly object: KubeObject | undefined;
  readonly rootNamespace: string;
  /** What an object of each sort is exported to if it does not say. */
  readonly defaultExportTo: Readonly<Record<'service' | 'virtualService' | 'destinationRule', readonly string[]>>;
  readonly outboundMode: string;
  readonly autoMtls: boolean;
  readonly pathNormalization: string;
  readonly capturesDns: boolean;
  readonly trustDomain: string;
  readonly trustDomainAliases: readonly string[];
  /** These two are as they are written. */
  readonly extensionProviders: readonly unknown[];
  readonly gatewayTopology: unknown;
  /** A setting that changes what proxies see, in a way that is not modelled. */
  readonly unmodelled: string | undefined;
}

export function meshConfigOf(snapshot: Snapshot): MeshConfig {
  const object = snapshot.get(Kind.ConfigMap, ISTIO_NAMESPACE, 'istio');
  return object ? configIn(object) : DEFAULTS;
}

export function isMeshConfig({ kind, metadata }: KubeObject): boolean {
  return kind === 'ConfigMap' && metadata.namespace === ISTIO_NAMESPACE && metadata.name === 'istio';
}

const configIn = perObject((object: KubeObject): MeshConfig => {
  const parsed = parseEmbeddedYaml(Field.of(object, 'data', 'mesh').text() ?? '');
  return read('value' in parsed ? parsed.value : undefined, object);
});

function read(mesh: unknown, object?: KubeObject): MeshConfig {
  const text = (...path: string[]): string | undefined => {
    const value = valueAt(mesh, path);
    return value === undefined || value === null ? undefined : `${value}`;
  };
  const exportTo = (key: string): string[] => {
    const value = valueAt(mesh, [key]);
    return Array.isArray(value) && value.length > 0 ? value.map(String) : ['*'];
  };
  return {
    object,
    rootNamespace: text('rootNamespace') || ISTIO_NAMESPACE,
    defaultExportTo: {
      service: exportTo('defaultServiceExportTo'),
      virtualService: exportTo('defaultVirtualServiceExportTo'),
      destinationRule: exportTo('defaultDestinationRuleExportTo'),
    },
    outboundMode: text('outboundTrafficPolicy', 'mode') ?? 'ALLOW_ANY',
    autoMtls: text('enableAutoMtls') !== 'false',
    pathNormalization: text('pathNormalization', 'normalization') ?? 'BASE',
    capturesDns: text('defaultConfig', 'proxyMetadata', 'ISTIO_META_DNS_CAPTURE') === 'true',
    trustDomain: text('trustDomain') || 'cluster.local',
    trustDomainAliases: [valueAt(mesh, ['trustDomainAliases']) ?? []].flat().map(String),
    extensionProviders: [valueAt(mesh, ['extensionProviders']) ?? []].flat(),
    gatewayTopology: valueAt(mesh, ['defaultConfig', 'gatewayTopology']),
    unmodelled: ['discoverySelectors', 'serviceEntryVisibility'].find((key) => text(key)),
  };
}

const DEFAULTS = read(undefined);
