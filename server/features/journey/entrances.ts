import { Field } from '../../../common/field.ts';
import { type KubeObject, type Labels, namespacedName } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelsOfSelector, labelValue, selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { GATEWAY_NAME_LABEL } from '../mesh/gateway-proxies.ts';
import { allocationsOf } from '../metallb/allocation.ts';
import { isLoadBalancer, requestOf } from '../metallb/request.ts';
import { portsOf } from '../routes/table/rows.ts';
import type { HostTable } from '../routes/table/types.ts';
import { reachOf, serviceSelectorOf } from '../workloads/services.ts';
import { podTemplateOf } from '../workloads/templates.ts';

/** How requests from outside get to an entry point. */
export interface Entrance {
  /** The LoadBalancer Services in front of the gateway's pods. */
  readonly services: readonly KubeObject[];
  /** IP addresses. A cloud's host names are left out, as nothing in the cluster advertises those. */
  readonly addresses: readonly string[];
}

export const exposedServices = derive((snapshot: Snapshot): KubeObject[] =>
  snapshot.list(Kind.Service).filter((service) => {
    const spec = Field.of(service, 'spec');
    return spec.at('type').text() === 'LoadBalancer' || spec.at('externalIPs').texts().length > 0;
  }),
);

export function entranceOf(snapshot: Snapshot, table: HostTable): Entrance {
  if (table.entry.internal || table.entry.type === 'MESH') return { services: [], addresses: [] };
  const reported = reportedAddresses(snapshot, table);
  const services = exposedServices(snapshot).filter(
    (service) =>
      addressesOf(snapshot, service).some((address) => reported.includes(address)) ||
      isInFrontOf(snapshot, service, table),
  );
  return {
    services,
    addresses: [
      ...new Set(reported.length > 0 ? reported : services.flatMap((service) => addressesOf(snapshot, service))),
    ],
  };
}

/** What MetalLB gives the Service. Otherwise what it has been given or, as in a manifest, what it asks for. */
export function addressesOf(snapshot: Snapshot, service: KubeObject): string[] {
  const external = Field.of(service, 'spec', 'externalIPs').texts();
  if (!isLoadBalancer(service)) return external;
  const { assigned, addresses } = requestOf(service);
  const allocation = allocationsOf(snapshot).get(namespacedName(service));
  const own = allocation && !allocation.denial ? allocation.addresses : (assigned.length > 0 && assigned) || addresses;
  return [...own.map(({ text }) => text), ...external];
}

function loadBalancerAddresses(object: KubeObject): string[] {
  return Field.of(object, 'status', 'loadBalancer', 'ingress')
    .items()
    .flatMap((entry) => entry.at('ip').text() ?? []);
}

export function gatewayObjectOf(snapshot: Snapshot, { entry }: HostTable): KubeObject | undefined {
  const [namespace, name = ''] = entry.gateway.split('/');
  if (entry.type === 'INGRESS_CLASS')
    return snapshot.get(Kind.IngressClass, undefined, entry.gateway.slice('ingress:'.length));
  return snapshot.get(entry.type === 'GATEWAY' ? Kind.Gateway : Kind.IstioGateway, namespace, name);
}

/** Gateways and Ingresses say where they are reached. An Istio Gateway does not. */
function reportedAddresses(snapshot: Snapshot, table: HostTable): string[] {
  if (table.entry.type === 'INGRESS_CLASS')
    return [...new Set(table.rows.map(({ owner }) => owner))].flatMap(loadBalancerAddresses);
  const gateway = table.entry.type === 'GATEWAY' ? gatewayObjectOf(snapshot, table) : undefined;
  const [given = [], asked = []] = ['status', 'spec'].map((part) =>
    (gateway ? Field.of(gateway, part, 'addresses').items() : [])
      .filter((address) => (address.at('type').text() ?? 'IPAddress') === 'IPAddress')
      .flatMap((address) => address.at('value').text() ?? []),
  );
  return given.length > 0 ? given : asked;
}

function isInFrontOf(snapshot: Snapshot, service: KubeObject, table: HostTable): boolean {
  const { entry, rows } = table;
  const { namespace, name, labels } = service.metadata;
  switch (entry.type) {
    case 'GATEWAY':
      return `${namespace}/${labelValue(labels, GATEWAY_NAME_LABEL)}` === entry.gateway;
    case 'KNATIVE_CLASS':
      return rows.some(({ owner }) =>
        Field.of(owner, 'status', 'publicLoadBalancer', 'ingress', 0, 'domainInternal')
          .text()
          ?.startsWith(`${name}.${namespace}.`),
      );
    case 'ISTIO_GATEWAY':
      return offersPortOf(service, table) && selectsProxies(snapshot, service, entry.podSelector ?? {});
    default:
      return false;
  }
}

function offersPortOf(service: KubeObject, table: HostTable): boolean {
  const wanted = portsOf(table);
  const offered = Field.of(service, 'spec', 'ports').items();
  return wanted.length === 0 || offered.some((port) => wanted.includes(port.at('port').number() ?? 0));
}

function selectsProxies(snapshot: Snapshot, service: KubeObject, podSelector: Labels): boolean {
  const proxies = selectorOfLabels(podSelector);
  if (proxies.length === 0) return false;
  return (
    selects(proxies, labelsOfSelector(serviceSelectorOf(service) ?? [])) ||
    reachOf(snapshot, service).some(({ workload }) => selects(proxies, podTemplateOf(workload)?.labels))
  );
}
