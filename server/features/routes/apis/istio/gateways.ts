import { Field } from '../../../../../common/field.ts';
import { canonicalJson } from '../../../../../common/json.ts';
import type { KubeObject, Labels } from '../../../../../common/object.ts';
import { namespacedName, namespaceOf } from '../../../../../common/object.ts';
import { sortedUnique } from '../../../../../common/text.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../../model/kube/selector.ts';
import { derive, deriveSummary } from '../../../../model/snapshot/derive.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { knativeGateways } from '../../../knative/implied.ts';
import { selectPods } from '../../../workloads/label-index.ts';
import { podTemplateOf } from '../../../workloads/templates.ts';
import type { Scheme } from '../../request.ts';
import { ageRank } from '../../table/ranking.ts';
import type { EntryPoint } from '../../table/types.ts';
import { type ServerHost, serverHosts } from './names.ts';

export interface IstioServer {
  readonly origin: Field | undefined;
  readonly scheme: Scheme;
  readonly port: number | undefined;
  readonly hosts: readonly ServerHost[];
  readonly httpsRedirect: boolean;
  /** The proxy does not read HTTP here: TCP, or TLS that it passes through. */
  readonly opaque: boolean;
}

export interface IstioGateway {
  /** `namespace/name`. */
  readonly name: string;
  readonly entry: EntryPoint;
  readonly age: number;
  /** Where its pods run, which `exportTo` must include. */
  readonly podNamespaces: readonly string[];
  readonly servers: readonly IstioServer[];
  /** `assumed`: Knative installs it. `unread`: it may exist, but we cannot see it. */
  readonly source: 'read' | 'assumed' | 'unread';
}

const ANY_HOST = {
  origin: undefined,
  hosts: [{ host: '*', namespace: undefined }],
  httpsRedirect: false,
  opaque: false,
};
const HTTP_PROTOCOLS = ['HTTP', 'HTTP2', 'GRPC', 'GRPC-WEB', 'HTTPS'];

/** Undefined only for a Gateway that is known not to exist. */
export const istioGatewayNamed = derive((snapshot, name: string): IstioGateway | undefined => {
  const [namespace = '', short = ''] = name.split('/');
  const object = snapshot.get(Kind.IstioGateway, namespace, short);
  const knative = knativeGateways(snapshot).find((it) => it.namespace === namespace && it.name === short);
  if (!object && !knative && isAbsent(snapshot, Kind.IstioGateway, namespace, short)) return undefined;

  const selector = object ? selectorOf(object) : assumedSelector(snapshot, knative?.service);
  const selectorKey = canonicalJson(selector);
  const proxies = Object.keys(selector).length > 0 ? proxiesSelectedBy(snapshot, selectorKey) : [];
  const internal = knative?.visibility === 'ClusterLocal';
  const pool = proxies.join(' ') || (selectorKey === '{}' ? name : selectorKey);
  const found = proxies.length > 0 ? proxies : servicesSelecting(snapshot, selectorKey).map(namespacedName);
  const podNamespaces = sortedUnique(found.map((proxy) => proxy.slice(0, proxy.indexOf('/'))));
  const common = {
    name,
    entry: {
      id: `istio ${pool}${internal ? ' local' : ''}`,
      type: 'ISTIO_GATEWAY',
      gateway: name,
      label: `Istio Gateway ${name}`,
      internal,
      podSelector: selector,
    } as const,
    age: object ? ageRank(object) : 0,
    podNamespaces: podNamespaces.length > 0 ? podNamespaces : [knative?.service.namespace ?? namespace],
  };
  if (object)
    return { ...common, source: 'read', servers: Field.of(object, 'spec', 'servers').items().map(readServer) };
  if (knative) return { ...common, source: 'assumed', servers: [{ ...ANY_HOST, scheme: 'http', port: 80 }] };
  const servers = (['http', 'https'] as const).map((scheme) => ({ ...ANY_HOST, scheme, port: undefined }));
  return { ...common, source: 'unread', servers };
});

export function selectorOf(gatewayOrService: KubeObject): Labels {
  return Field.of(gatewayOrService, 'spec', 'selector').textMap();
}

/** Other port numbers under which the gateway's Services offer a server's port. */
export function servicePortsOf(snapshot: Snapshot, { entry }: IstioGateway, port: number | undefined): number[] {
  const ports = servicesSelecting(snapshot, canonicalJson(entry.podSelector ?? {}))
    .flatMap((service) => Field.of(service, 'spec', 'ports').items())
    .filter((it) => it.at('targetPort').number() === port)
    .flatMap((it) => it.at('port').number() ?? []);
  return [...new Set(ports)].filter((it) => it !== port);
}

/** The Gateway that a request enters when it is sent to this port of this Service, and the server's port. */
export function gatewayBehind(
  snapshot: Snapshot,
  service: KubeObject,
  port: Field,
): { gateway: string; port: number } | undefined {
  const labels = selectorOf(service);
  const targetPort = port.at('targetPort').exists ? port.at('targetPort').number() : port.at('port').number();
  const door = gatewayPorts(snapshot).find(
    (it) => it.port === targetPort && selects(selectorOfLabels(it.selector), labels),
  );
  return door && { gateway: door.gateway, port: door.port };
}

/** Whether pods with these labels, or a Service that selects them, may belong to a gateway. */
export function mayBeGateway(snapshot: Snapshot, labels: Labels | undefined): boolean {
  const selectors = [
    ...gatewayPorts(snapshot).map(({ selector }) => selector),
    ...knativeGateways(snapshot).map(({ service }) => assumedSelector(snapshot, service)),
  ];
  return selectors.some((selector) => Object.keys(selector).length > 0 && selects(selectorOfLabels(selector), labels));
}

/** One Gateway for each selector and port: thousands of Gateways share a few. */
const gatewayPorts = derive((snapshot) => {
  const doors = new Map<string, { gateway: string; selector: Labels; port: number }>();
  for (const gateway of snapshot.list(Kind.IstioGateway)) {
    const selector = selectorOf(gateway);
    if (Object.keys(selector).length === 0) continue;
    for (const { port } of Field.of(gateway, 'spec', 'servers').items().map(readServer)) {
      const key = `${port} ${canonicalJson(selector)}`;
      if (port && !doors.has(key)) doors.set(key, { gateway: namespacedName(gateway), selector, port });
    }
  }
  return [...doors.values()];
});

function readServer(server: Field): IstioServer {
  const protocol = server.at('port', 'protocol').text()?.toUpperCase() ?? '';
  const mode = server.at('tls', 'mode').text() ?? '';
  const secure = protocol === 'HTTPS' || protocol === 'TLS';
  return {
    origin: server,
    scheme: secure ? 'https' : 'http',
    port: server.at('port', 'number').number() ?? 0,
    hosts: serverHosts(server),
    httpsRedirect: !secure && server.at('tls', 'httpsRedirect').boolean() === true,
    opaque: !HTTP_PROTOCOLS.includes(protocol) || (secure && mode.endsWith('PASSTHROUGH')),
  };
}

function assumedSelector(snapshot: Snapshot, name: ServiceName | undefined): Labels {
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  if (service) return selectorOf(service);
  return name?.name === 'istio-ingressgateway' ? { istio: 'ingressgateway' } : {};
}

/** As `namespace/name`, so that the answer stays the same while pods come and go. */
const proxiesSelectedBy = deriveSummary((snapshot, selectorKey: string): readonly string[] => {
  const selector = selectorOfLabels(JSON.parse(selectorKey));
  const workloads = [Kind.Deployment, Kind.DaemonSet]
    .flatMap((kind) => snapshot.list(kind))
    .filter((workload) => selects(selector, podTemplateOf(workload)?.labels));
  if (workloads.length > 0) return workloads.map(namespacedName);
  const pods = selectPods(snapshot, undefined, selector);
  return sortedUnique(pods.map((pod) => `${namespaceOf(pod)}/${pod.metadata.generateName ?? pod.metadata.name}`));
});

const servicesSelecting = derive((snapshot, selectorKey: string): readonly KubeObject[] => {
  const selector = selectorOfLabels(JSON.parse(selectorKey));
  return selector.length > 0 ? snapshot.list(Kind.Service).filter((it) => selects(selector, selectorOf(it))) : [];
});
