import { Field } from '../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { ANY_TEXT } from '../../../model/kube/placeholders.ts';
import { hostnamesOf, parentRefsOf } from '../apis/gateway-api/attachment.ts';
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

const openShift: HostReader = (spec) => {
  const { name, namespace } = spec.object.metadata;
  const admitted = Field.of(spec.object, 'status', 'ingress').items();
  const hosts = [spec, ...admitted].flatMap((it) => it.at('host').text() || []);
  if (hosts.length === 0) return [`${spec.at('subdomain').text() ?? `${name}-${namespace}`}.${ANY_TEXT}`];
  const isWildcard = spec.at('wildcardPolicy').text() === 'Subdomain';
  return hosts.map((host) => (isWildcard ? host.replace(/^[^.]*/, '*') : host));
};

/** The tables hold a route only through a parent that is a Gateway. */
const gatewayApi: HostReader = (spec) => {
  const isElsewhere = parentRefsOf(spec.object).some(({ kind }) => kind !== Kind.Gateway && kind !== Kind.Service);
  return isElsewhere || spec.at('useDefaultGateways').text() === 'All' ? hostnamesOf(spec.object) : [];
};

const READERS: Readonly<Record<KindId, HostReader>> = {
  'IngressRoute.traefik.io': traefik,
  'IngressRoute.traefik.containo.us': traefik,
  'IngressRouteTCP.traefik.io': (spec) => traefik(spec).filter((host) => host !== '*'),
  'IngressRouteTCP.traefik.containo.us': (spec) => traefik(spec).filter((host) => host !== '*'),
  'Route.route.openshift.io': openShift,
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
