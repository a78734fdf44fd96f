import { Field } from '../../../../../common/field.ts';
import { canonicalJson } from '../../../../../common/json.ts';
import type { KubeObject, Labels } from '../../../../../common/object.ts';
import { namespacedName, namespaceOf } from '../../../../../common/object.ts';
import { sortedUnique } from '../../../../../common/text.ts';
import type { ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../../model/kube/selector.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import { isAbsent, isKeptElsewhere } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { knativeGateways } from '../../../knative/implied.ts';
import {
  type GatewayProxy,
  gatewayProxies,
  listenerPortOf,
  proxiesSelectedBy,
  type ServicePort,
  selectorOf,
  servicePortsOf,
} from '../../../mesh/gateway-proxies.ts';
import { targetPortOn } from '../../../mesh/ports.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import type { Scheme } from '../../request.ts';
import type { EntryPoint } from '../../table/types.ts';
import { type ServerHost, serverHosts } from './names.ts';

export interface IstioServer {
  readonly origin: Field | undefined;
  readonly scheme: Scheme;
  readonly port: number | undefined;
  readonly hosts: readonly ServerHost[];
  readonly httpsRedirect: boolean;
  /** It chooses by the SNI, and leaves TLS to the backend. */
  readonly passesThrough: boolean;
}

/** One set of proxies that a Gateway configures. */
export interface Placement {
  readonly entry: EntryPoint;
  /** Undefined where none is in view. */
  readonly proxy: GatewayProxy | undefined;
  readonly ports: readonly ServicePort[] | undefined;
}

export interface IstioGateway {
  /** `namespace/name`. */
  readonly name: string;
  readonly entry: EntryPoint;
  /** There is always at least one. */
  readonly placements: readonly Placement[];
  readonly age: number;
  /** Where its pods run, which `exportTo` must include. */
  readonly podNamespaces: readonly string[];
  /** Otherwise `podNamespaces` is a guess: the Gateway's own. */
  readonly arePodsKnown: boolean;
  readonly servers: readonly IstioServer[];
  /** `assumed`: Knative installs it. `elsewhere`: its namespace is not in the folder. `unread`: it may exist unseen. */
  readonly source: 'read' | 'assumed' | 'elsewhere' | 'unread';
}

const ANY_HOST = {
  origin: undefined,
  hosts: [{ host: '*', namespace: undefined }],
  httpsRedirect: false,
  passesThrough: false,
};
const USUAL_SERVERS: readonly IstioServer[] = [
  { ...ANY_HOST, scheme: 'http', port: 80 },
  { ...ANY_HOST, scheme: 'https', port: 443 },
];
const HTTP_PROTOCOLS = ['HTTP', 'HTTP2', 'GRPC', 'GRPC-WEB', 'HTTPS'];

/** Undefined only for a Gateway that is known not to exist. */
export const istioGatewayNamed = derive((snapshot, name: string): IstioGateway | undefined => {
  const [namespace = '', short = ''] = name.split('/');
  const object = snapshot.get(Kind.IstioGateway, namespace, short);
  const knative = knativeGateways(snapshot).find((it) => it.namespace === namespace && it.name === short);
  const isMissing = !object && !knative && isAbsent(snapshot, Kind.IstioGateway, namespace, short);
  if (isMissing && !isKeptElsewhere(snapshot, Kind.IstioGateway, namespace, short)) return undefined;

  const selector = object ? selectorOf(object) : assumedSelector(snapshot, knative?.service);
  const selectorKey = canonicalJson(selector);
  const isSelecting = object || Object.keys(selector).length > 0;
  const proxies = isSelecting ? proxiesSelectedBy(snapshot, selector) : [];
  const internal = knative?.visibility === 'ClusterLocal';
  const services = proxies.length > 0 ? [] : servicesSelecting(snapshot, selectorKey);
  const podNamespaces = sortedUnique([...proxies.map(({ namespace }) => namespace), ...services.map(namespaceOf)]);
  const entryAt = (pool: string): EntryPoint => ({
    id: `istio ${pool}${internal ? ' local' : ''}`,
    type: 'ISTIO_GATEWAY',
    gateway: name,
    label: `Istio Gateway ${name}`,
    internal,
    podSelector: selector,
  });
  const unseen = {
    entry: entryAt(selectorKey === '{}' ? name : selectorKey),
    proxy: undefined,
    ports: services.length > 0 ? servicePortsOf(services) : undefined,
  };
  const placements = proxies.map((proxy) => ({ entry: entryAt(proxy.name), proxy, ports: proxy.ports }));
  const common = {
    name,
    entry: (placements[0] ?? unseen).entry,
    placements: placements.length > 0 ? placements : [unseen],
    age: object ? ageRank(object) : 0,
    arePodsKnown: podNamespaces.length > 0 || knative !== undefined,
    podNamespaces: podNamespaces.length > 0 ? podNamespaces : [knative?.service.namespace ?? namespace],
  };
  if (object)
    return { ...common, source: 'read', servers: Field.of(object, 'spec', 'servers').items().map(readServer) };
  if (knative) return { ...common, source: 'assumed', servers: [{ ...ANY_HOST, scheme: 'http', port: 80 }] };
  if (isMissing) return { ...common, source: 'elsewhere', servers: USUAL_SERVERS };
  const servers = (['http', 'https'] as const).map((scheme) => ({ ...ANY_HOST, scheme, port: undefined }));
  return { ...common, source: 'unread', servers };
});

/** Whether `exportTo` cannot be held against a route. An application's own Gateway is often served from elsewhere. */
export function isTakenToSee({ source, name, arePodsKnown }: IstioGateway, route: KubeObject): boolean {
  return source === 'unread' || source === 'elsewhere' || (!arePodsKnown && name.startsWith(`${namespaceOf(route)}/`));
}

/** The proxies that a request enters when it is sent to this port of this Service, and the port on them. */
export function gatewayBehind(
  snapshot: Snapshot,
  service: KubeObject,
  port: Field,
): { gateway: string; port: number } | undefined {
  const labels = selectorOf(service);
  const number = port.at('port').number();
  const isBehind = (proxy: GatewayProxy): boolean =>
    proxy.namespace === namespaceOf(service) && selects(selectorOfLabels(labels), proxy.labels);
  const proxy = Object.keys(labels).length > 0 ? gatewayProxies(snapshot).find(isBehind) : undefined;
  const targetPort = targetPortOn(undefined, port) ?? proxy?.ports?.find((it) => it.port === number)?.targetPort;
  const found = gatewayPorts(snapshot).find(
    (it) =>
      [targetPort, number].includes(it.port) &&
      selects(selectorOfLabels(it.selector), proxy?.labels ?? labels) &&
      (it.port === targetPort || listenerPortOf(proxy?.ports ?? servicePortsOf([service]), it.port) === targetPort),
  );
  return found && targetPort ? { gateway: found.gateway, port: targetPort } : undefined;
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
  const byKey = new Map<string, { gateway: string; selector: Labels; port: number }>();
  for (const gateway of snapshot.list(Kind.IstioGateway)) {
    const selector = selectorOf(gateway);
    if (Object.keys(selector).length === 0) continue;
    for (const { port } of Field.of(gateway, 'spec', 'servers').items().map(readServer)) {
      const key = `${port} ${canonicalJson(selector)}`;
      if (port && !byKey.has(key)) byKey.set(key, { gateway: namespacedName(gateway), selector, port });
    }
  }
  return [...byKey.values()];
});

function readServer(server: Field): IstioServer {
  const protocol = server.at('port', 'protocol').text()?.toUpperCase() ?? '';
  const mode = server.at('tls', 'mode').text() ?? '';
  const secure = protocol === 'HTTPS' || protocol === 'TLS';
  // A `tls` block with no mode passes through.
  const passesThrough =
    secure && (mode === '' ? server.at('tls').exists && !endsTls(server) : mode.endsWith('PASSTHROUGH'));
  const isHttp = HTTP_PROTOCOLS.includes(protocol) && !passesThrough;
  const schemes = secure ? (['tls', 'https'] as const) : (['tcp', 'http'] as const);
  return {
    origin: server,
    scheme: schemes[isHttp ? 1 : 0],
    port: server.at('port', 'number').number() ?? 0,
    hosts: serverHosts(server),
    httpsRedirect: !secure && server.at('tls', 'httpsRedirect').boolean() === true,
    passesThrough,
  };
}

function endsTls(server: Field): boolean {
  return ['credentialName', 'serverCertificate'].some((key) => server.at('tls', key).exists);
}

function assumedSelector(snapshot: Snapshot, name: ServiceName | undefined): Labels {
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  if (service) return selectorOf(service);
  return name?.name === 'istio-ingressgateway' ? { istio: 'ingressgateway' } : {};
}

const servicesSelecting = derive((snapshot, selectorKey: string): readonly KubeObject[] => {
  const selector = selectorOfLabels(JSON.parse(selectorKey));
  return selector.length > 0 ? snapshot.list(Kind.Service).filter((it) => selects(selector, selectorOf(it))) : [];
});
