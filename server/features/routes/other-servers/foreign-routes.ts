import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { routesSteeredBy } from '../../rollouts/steered-routes.ts';
import { hostnamesOf, parentRefsOf } from '../apis/gateway-api/attachment.ts';
import { LISTENING_KINDS } from '../apis/gateway-api/gateways.ts';
import { KINDS } from '../apis/index.ts';
import { hostIn } from '../request.ts';

/** The hosts that a route of a kind that is not modelled asks for, `*` where it takes any. */
type HostReader = (spec: Field) => readonly string[];

/** `HostSNI(*)` takes a whole port, which need not be one for HTTP. */
const traefikTcp: HostReader = (spec) =>
  at('routes.match')(spec)
    .flatMap((rule) => [...rule.matchAll(/\bHostSNI\(([^)]*)\)/g)])
    .flatMap(([, values = '']) => values.match(/[^\s`",]+/g) ?? [])
    .filter((host) => host !== '*');

/** The tables hold a route only through a parent that has listeners, or is a Service. */
const gatewayApi: HostReader = ({ object }) =>
  parentRefsOf(object).some(({ kind }) => !LISTENING_KINDS.includes(kind) && kind !== Kind.Service)
    ? hostnamesOf(object)
    : [];

/** A route in the mesh takes the Service's own host too, which matters where it does more than forward. */
const flagger: HostReader = (spec) => {
  const gateways = at('service.gateways')(spec);
  const isInMesh = gateways.includes('mesh') || (gateways.length === 0 && !spec.at('ingressRef').exists);
  const altersRequests = ['match', 'rewrite', 'headers'].some((key) => spec.at('service', key).exists);
  const own = `${flaggerNamesOf(spec.object).apex}.${namespaceOf(spec.object)}.svc.cluster.local`;
  return [...at('service.hosts')(spec), ...(isInMesh && altersRequests ? [own] : [])];
};

const READERS: Readonly<Record<KindId, HostReader>> = {
  'IngressRouteTCP.traefik.io': traefikTcp,
  'IngressRouteTCP.traefik.containo.us': traefikTcp,
  'HTTPProxy.projectcontour.io': at('virtualhost.fqdn'),
  'TCPIngress.configuration.konghq.com': at('rules.host'),
  'VirtualService.gateway.solo.io': orAny(at('virtualHost.domains')),
  'VirtualServer.k8s.nginx.org': at('host'),
  'VirtualServerRoute.k8s.nginx.org': at('host'),
  'TransportServer.k8s.nginx.org': at('host'),
  'Mapping.getambassador.io': orAny(at('hostname', 'host')),
  'ApisixRoute.apisix.apache.org': orAny(at('http.match.hosts', 'stream.match.host')),
  [Kind.FlaggerCanary]: flagger,
};

export const FOREIGN_HOST_KINDS: readonly KindId[] = Object.keys(READERS);

export const KINDS_WITH_FOREIGN_HOSTS: readonly KindId[] = [
  ...FOREIGN_HOST_KINDS,
  ...KINDS.flatMap(({ api, kind }) => (api === 'GATEWAY_API' ? kind : [])),
];

export function foreignHostsOf(kind: KindId, route: KubeObject): string[] {
  return (READERS[kind] ?? gatewayApi)(Field.of(route, 'spec'))
    .map((host) => host.replace(/:(\d+|\*)$/, ''))
    .map(hostIn);
}

export const foreignRoutesByHost = derive((snapshot: Snapshot): ReadonlyMap<string, readonly KubeObject[]> => {
  const claims = FOREIGN_HOST_KINDS.flatMap((kind) => snapshot.list(kind))
    .filter((route) => isStillForeign(snapshot, route))
    .flatMap((route) => [...new Set(foreignHostsOf(kindIdOf(route), route))].map((host) => ({ host, route })));
  return new Map([...groupBy(claims, ({ host }) => host)].map(([host, own]) => [host, own.map(({ route }) => route)]));
});

/** Not so a Flagger Canary whose route is in view, as that is traced. */
export function isStillForeign(snapshot: Snapshot, route: KubeObject): boolean {
  return !routesSteeredBy(route).some(({ kind, namespace, name }) => snapshot.get(kind, namespace, name));
}

/** Each path steps into every item of a list on its way. */
export function fieldsAt(start: Field, ...paths: string[]): Field[] {
  const spread = (field: Field): Field[] => (Array.isArray(field.value) ? field.items() : [field]);
  return paths.flatMap((path) =>
    path.split('.').reduce((fields, key) => fields.flatMap((it) => spread(it.at(key))), [start]),
  );
}

function at(...paths: string[]): HostReader {
  return (spec) => fieldsAt(spec, ...paths).flatMap((field) => field.text() || []);
}

function orAny(read: HostReader): HostReader {
  return (spec) => (read(spec).length > 0 ? read(spec) : ['*']);
}
