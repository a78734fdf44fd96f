import { Field } from '../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hostnamesOf, parentRefsOf } from '../apis/gateway-api/attachment.ts';
import { LISTENING_KINDS } from '../apis/gateway-api/gateways.ts';
import { KINDS } from '../apis/index.ts';
import { hostIn } from '../request.ts';

/** The hosts that a route of a kind that is not modelled asks for, `*` where it takes any. */
type HostReader = (spec: Field) => readonly string[];

const traefik: HostReader = (spec) =>
  spec
    .at('routes')
    .items()
    .flatMap((route) => {
      const matchers = [...(route.at('match').text() ?? '').matchAll(/\bHost(Header|SNI)?(Regexp)?\(([^)]*)\)/g)];
      if (matchers.length === 0 || matchers.some(([, , isRegexp]) => isRegexp)) return ['*'];
      return matchers.flatMap(([, , , values = '']) => values.match(/(?<=[`"])[^`",][^`"]*(?=[`"])/g) ?? []);
    });

/** The tables hold a route only through a parent that has listeners, or is a Service. */
const gatewayApi: HostReader = ({ object }) =>
  parentRefsOf(object).some(({ kind }) => !LISTENING_KINDS.includes(kind) && kind !== Kind.Service)
    ? hostnamesOf(object)
    : [];

const READERS: Readonly<Record<KindId, HostReader>> = {
  'IngressRouteTCP.traefik.io': (spec) => traefik(spec).filter((host) => host !== '*'),
  'IngressRouteTCP.traefik.containo.us': (spec) => traefik(spec).filter((host) => host !== '*'),
  'HTTPProxy.projectcontour.io': at('virtualhost.fqdn'),
  'TCPIngress.configuration.konghq.com': at('rules.host'),
  'VirtualService.gateway.solo.io': orAny(at('virtualHost.domains')),
  'VirtualServer.k8s.nginx.org': at('host'),
  'VirtualServerRoute.k8s.nginx.org': at('host'),
  'TransportServer.k8s.nginx.org': at('host'),
  'Mapping.getambassador.io': orAny(at('hostname', 'host')),
  'ApisixRoute.apisix.apache.org': orAny(at('http.match.hosts', 'stream.match.host')),
  'Canary.flagger.app': at('service.hosts'),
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

/** Each path steps into every item of a list on its way. */
function at(...paths: string[]): HostReader {
  const spread = (field: Field): Field[] => (Array.isArray(field.value) ? field.items() : [field]);
  return (spec) =>
    paths
      .flatMap((path) => path.split('.').reduce((fields, key) => fields.flatMap((it) => spread(it.at(key))), [spec]))
      .flatMap((field) => field.text() || []);
}

function orAny(read: HostReader): HostReader {
  return (spec) => (read(spec).length > 0 ? read(spec) : ['*']);
}
