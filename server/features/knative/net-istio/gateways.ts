import { Field } from '../../../../common/field.ts';
import type { Labels } from '../../../../common/object.ts';
import { readLabelSelector, type Selector, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { misconfigured, readEmbedded } from '../config.ts';
import { isObstacle, type Obstacle } from '../generation.ts';
import { type ConfigData, knativeNamespace, readConfigMap } from '../installation.ts';

export const VISIBILITIES = ['ExternalIP', 'ClusterLocal'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export interface KnativeGateway {
  readonly namespace: string;
  readonly name: string;
  readonly visibility: Visibility;
  /** The Kubernetes Service in front of the gateway's pods. */
  readonly service: { readonly namespace: string; readonly name: string };
  /** Which Knative Ingresses use it; without one, those that no other gateway selects. */
  readonly selector?: Selector;
}

const SIDES = {
  ExternalIP: {
    listKey: 'external-gateways',
    oldPrefix: 'gateway.',
    name: 'knative-ingress-gateway',
    service: 'istio-ingressgateway',
  },
  ClusterLocal: {
    listKey: 'local-gateways',
    oldPrefix: 'local-gateway.',
    name: 'knative-local-gateway',
    service: 'knative-local-gateway',
  },
} as const;

/** The gateways of config-istio. */
export const gatewayConfig = derive((snapshot: Snapshot): { gateways: readonly KnativeGateway[] } | Obstacle => {
  const configMap = readConfigMap(snapshot, 'config-istio');
  if (isObstacle(configMap)) return configMap;
  const entries = VISIBILITIES.flatMap((side) => readSide(configMap.data, side, knativeNamespace(snapshot)));
  return entries.find(isObstacle) ?? { gateways: entries as KnativeGateway[] };
});

export function chooseGateways(
  gateways: readonly KnativeGateway[],
  visibility: string,
  labels: Labels | undefined,
): KnativeGateway[] {
  const side = gateways.filter((gateway) => gateway.visibility === visibility);
  const selected = side.filter(({ selector }) => selector && selects(selector, labels));
  return selected.length > 0 ? selected : side.filter(({ selector }) => !selector);
}

function readSide(data: ConfigData, visibility: Visibility, namespace: string): (KnativeGateway | Obstacle)[] {
  const { listKey, oldPrefix, name, service } = SIDES[visibility];
  const usual: KnativeGateway = { namespace, name, visibility, service: { namespace: 'istio-system', name: service } };
  const list = data.get(listKey);
  if (list?.exists && list.text()?.trim() !== '') {
    const listed = readList(list, visibility);
    const onlySelective = listed.length > 0 && listed.every((gateway) => 'selector' in gateway);
    return onlySelective ? [...listed, usual] : listed;
  }
  const old = [...data].filter(([key]) => key.startsWith(oldPrefix) && key !== 'local-gateway.mesh');
  if (old.length === 0) return [usual];
  return old.map(([key, entry]) => {
    const [first = '', ...rest] = key.slice(oldPrefix.length).split('.');
    const identity = rest.length > 0 ? { namespace: first, name: rest.join('.') } : { namespace, name: first };
    const service = serviceOf(entry.text());
    return service ? { ...identity, visibility, service } : misconfigured(entry, 'it must be the host of a Service');
  });
}

function readList(entry: Field, visibility: Visibility): (KnativeGateway | Obstacle)[] {
  const parsed = readEmbedded(entry);
  if (isObstacle(parsed)) return [parsed];
  if (!Array.isArray(parsed.value)) return [misconfigured(entry, 'it must be a list of gateways')];
  return Field.of({ ...entry.object, list: parsed.value }, 'list')
    .items()
    .map((item) => {
      const [name, namespace] = [item.at('name').text(), item.at('namespace').text()];
      const service = serviceOf(item.at('service').text());
      if (!name || !namespace || !service)
        return misconfigured(entry, 'each gateway needs name, namespace and service');
      if (!item.at('labelSelector').exists) return { name, namespace, visibility, service };
      const read = readLabelSelector(item.at('labelSelector'));
      return 'fault' in read ? misconfigured(entry, read.fault) : { name, namespace, visibility, service, ...read };
    });
}

function serviceOf(host: string | undefined): KnativeGateway['service'] | undefined {
  const [name, namespace] = host?.trim().split('.') ?? [];
  return name && namespace ? { name, namespace } : undefined;
}
