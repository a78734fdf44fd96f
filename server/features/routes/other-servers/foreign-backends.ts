// Where the routes of kinds that are not modelled send requests. Which request goes to which backend is not known.
import { Field } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { fieldsAt } from './foreign-routes.ts';

export interface ForeignBackend extends ServiceName {
  readonly origin: Field;
  readonly port: string | undefined;
}

type Reader = (spec: Field, snapshot: Snapshot) => readonly ForeignBackend[];

export const GLOO_UPSTREAM = 'Upstream.gloo.solo.io';

const byServiceName = (...paths: string[]): Reader => named(paths, 'serviceName', 'servicePort');
const nginx = named(['upstreams'], 'service');
const traefik = named(['routes.services']);
const cilium = named(['backendServices']);

const gloo: Reader = (spec, snapshot) =>
  fieldsAt(
    routesOfGloo(spec),
    'routes.routeAction.single',
    'routes.routeAction.multi.destinations.destination',
  ).flatMap((it) => {
    const { namespace, name } = nameAt(it.at('upstream'));
    const upstream = snapshot.get(GLOO_UPSTREAM, namespace, name);
    const kube = upstream ? Field.of(upstream, 'spec', 'kube') : it.at('kube');
    const service = upstream ? nameAt(kube, 'serviceName', 'serviceNamespace') : nameAt(kube.at('ref'));
    return service.name ? { ...service, origin: it, port: portAt(kube.at(upstream ? 'servicePort' : 'port')) } : [];
  });

const emissary: Reader = (spec) => {
  const origin = spec.at('service');
  const [, name, namespace = namespaceOf(spec.object), port] =
    /^(?:\w+:\/\/)?([\w-]+)(?:\.([\w-]+)(?:\.svc[\w.]*)?)?(?::(\d+))?$/.exec(origin.text() ?? '') ?? [];
  return name ? [{ namespace, name, origin, port }] : [];
};

const BACKENDS: Readonly<Record<KindId, Reader>> = {
  'IngressRouteTCP.traefik.io': traefik,
  'IngressRouteTCP.traefik.containo.us': traefik,
  'IngressRouteUDP.traefik.io': traefik,
  'IngressRouteUDP.traefik.containo.us': traefik,
  'UDPRoute.gateway.networking.k8s.io': named(['rules.backendRefs']),
  'HTTPProxy.projectcontour.io': named(['routes.services', 'tcpproxy.services']),
  'TCPIngress.configuration.konghq.com': byServiceName('rules.backend'),
  'UDPIngress.configuration.konghq.com': byServiceName('rules.backend'),
  'VirtualService.gateway.solo.io': gloo,
  'RouteTable.gateway.solo.io': gloo,
  'VirtualServer.k8s.nginx.org': nginx,
  'VirtualServerRoute.k8s.nginx.org': nginx,
  'TransportServer.k8s.nginx.org': nginx,
  'Mapping.getambassador.io': emissary,
  'ApisixRoute.apisix.apache.org': byServiceName('http.backends', 'stream.backend'),
  'CiliumEnvoyConfig.cilium.io': cilium,
  'CiliumClusterwideEnvoyConfig.cilium.io': cilium,
};

export const KINDS_WITH_FOREIGN_BACKENDS: readonly KindId[] = Object.keys(BACKENDS);

export function ownBackendsOf(snapshot: Snapshot, route: KubeObject): readonly ForeignBackend[] {
  return BACKENDS[kindIdOf(route)]?.(Field.of(route, 'spec'), snapshot) ?? [];
}

/** `web:80 and blog/api`, with those of the routes that inherit its hosts. Empty where it names none. */
export function describeBackendsOf(snapshot: Snapshot, root: KubeObject): string {
  const routes = new Set([root]);
  for (const route of routes) for (const heir of heirsOf(snapshot, route)) routes.add(heir);
  const labels = [...routes]
    .flatMap((route) => ownBackendsOf(snapshot, route))
    .map(
      ({ namespace, name, port }) =>
        `${namespace === namespaceOf(root) ? '' : `${namespace}/`}${name}${port ? `:${port}` : ''}`,
    );
  return listed([...new Set(labels)]);
}

function heirsOf(snapshot: Snapshot, route: KubeObject): KubeObject[] {
  const spec = Field.of(route, 'spec');
  const found = (kind: KindId, references: readonly Field[]): KubeObject[] =>
    references.map((it) => nameAt(it)).flatMap(({ namespace, name }) => snapshot.get(kind, namespace, name) ?? []);
  return [
    ...found('HTTPProxy.projectcontour.io', fieldsAt(spec, 'includes', 'tcpproxy.include')),
    ...found(
      'RouteTable.gateway.solo.io',
      fieldsAt(routesOfGloo(spec), 'routes.delegateAction', 'routes.delegateAction.ref'),
    ),
  ];
}

function routesOfGloo(spec: Field): Field {
  return spec.at('virtualHost').exists ? spec.at('virtualHost') : spec;
}

function named(paths: readonly string[], nameKey = 'name', portKey = 'port'): Reader {
  return (spec) =>
    fieldsAt(spec, ...paths)
      .map((origin) => ({ ...nameAt(origin, nameKey), origin, port: portAt(origin.at(portKey)) }))
      .filter(({ name }) => name);
}

function nameAt(field: Field, nameKey = 'name', namespaceKey = 'namespace'): ServiceName {
  return {
    namespace: field.at(namespaceKey).text() ?? namespaceOf(field.object),
    name: field.at(nameKey).text() ?? '',
  };
}

function portAt(port: Field): string | undefined {
  return port.text() ?? port.number()?.toString();
}
