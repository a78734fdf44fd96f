// Which of Istio's proxies use a VirtualService's rule, and on which ports.
import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { hostsOf, overlap } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hostPortsOf, type PortProtocol } from '../../mesh/ports.ts';
import { isExportedTo, type Viewpoint } from '../../mesh/visibility.ts';
import { type IstioGateway, type IstioServer, istioGatewayNamed } from '../apis/istio/gateways.ts';
import { boundGateways, gatewaysIn, MESH } from '../apis/istio/names.ts';
import { resolveName } from '../apis/istio/registry.ts';
import { writtenRulesOf } from '../lookup/route-objects.ts';
import { hostsServedBy, rootsOf } from '../lookup/served-hosts.ts';
import { describeMatch, isTrivial } from '../table/conditions.ts';
import { serviceEntryFor } from '../table/services.ts';
import { hostOfTarget } from '../table/targets.ts';
import type { BackendRef, Rule } from '../table/types.ts';
import { type Resolution, resolveBackend } from '../trace/backends.ts';

export const RULE_TYPES = ['http', 'tls', 'tcp'] as const;
export type RuleType = (typeof RULE_TYPES)[number];

export interface RuleCaller {
  /** `namespace/name` of a Gateway, or `mesh`. */
  readonly gateway: string;
  /** Undefined where no proxy is in view. The mesh is stood for by a sidecar of the route's own namespace. */
  readonly viewpoint: Viewpoint | undefined;
}

/** A port on which a rule gets requests. */
export interface RuleArrival {
  readonly gateway: string;
  readonly port: number;
  /** A destination with no port gets this one, even if it has only another. */
  readonly keepsPort: boolean;
}

export type Unusable = Extract<Resolution, { state: 'unusable' }>;

const PORTS_TAKING: Readonly<Record<RuleType, readonly PortProtocol[]>> = {
  http: ['HTTP', 'SNIFFED'],
  tls: ['TLS'],
  tcp: ['TCP', 'SNIFFED'],
};

/** None for a rule of another API. */
export function callersOfRule(snapshot: Snapshot, rule: Rule): RuleCaller[] {
  return bindingsOf(snapshot, rule).flatMap(({ root, gateway }, _, all): RuleCaller[] => {
    const sees = ({ namespace }: Viewpoint): boolean => isExportedTo(snapshot, root, namespace);
    if (gateway === MESH) {
      const sidecar = { type: 'SIDECAR', namespace: namespaceOf(root), labels: {} } as const;
      return [{ gateway, viewpoint: all.length === 1 && sees(sidecar) ? sidecar : undefined }];
    }
    const proxies = istioGatewayNamed(snapshot, gateway)?.placements.map(({ proxy }) => proxy) ?? [undefined];
    return proxies.filter((proxy) => !proxy || sees(proxy)).map((viewpoint) => ({ gateway, viewpoint }));
  });
}

/** Those that are known: none at a Gateway that is not in view, or for a host whose ports are not. */
export function arrivalsOfRule(snapshot: Snapshot, rule: Rule): RuleArrival[] {
  const type = rule.origin.path[1] as RuleType;
  return bindingsOf(snapshot, rule).flatMap(({ root, gateway, matches }) => {
    const ports = gateway === MESH ? portsInMesh(snapshot, root, type) : portsAtGateway(snapshot, root, type, gateway);
    return ports
      .filter((port) => matches.some((match) => (match.at('port').number() || port) === port))
      .map((port) => ({ gateway, port, keepsPort: gateway === MESH && type === 'http' }));
  });
}

/** The servers that offer one of a route's hosts to its namespace. */
export function serversMeeting({ servers }: IstioGateway, route: KubeObject): IstioServer[] {
  const [own, hosts] = [namespaceOf(route), hostsOf(route)];
  return servers.filter((server) =>
    server.hosts.some(({ namespace = own, host }) => namespace === own && hosts.some((it) => overlap(host, it))),
  );
}

export function takesRules({ scheme, passesThrough, httpsRedirect }: IstioServer, type: RuleType): boolean {
  if (scheme === 'http' || scheme === 'https') return type === 'http' && !httpsRedirect;
  return type === (passesThrough ? 'tls' : 'tcp');
}

/** The ports of the Service or ServiceEntry behind a host; none where that is not in view. */
export function portsOfHost(snapshot: Snapshot, host: string): ReturnType<typeof hostPortsOf> {
  const { object, name, ports = [] } = resolveName(snapshot, host, undefined);
  const entry = object ? undefined : serviceEntryFor(snapshot, name);
  return entry ? hostPortsOf(entry) : [...ports];
}

/** Why a trace would find a backend unusable. A port that is left out is a question of its own. */
export function faultFor(snapshot: Snapshot, ref: BackendRef, viewpoint?: Viewpoint): Unusable | undefined {
  const isPortless = ref.target.type === 'host' && ref.port === undefined;
  const port = isPortless ? portsOfHost(snapshot, hostOfTarget(ref.target))[0]?.number : ref.port;
  const resolution = resolveBackend(snapshot, { ...ref, port }, { port: undefined, viewpoint });
  return resolution.state === 'unusable' ? resolution : undefined;
}

/** As in "sends the requests for a.example.com with `path starts with /cart`". */
export function describeRequestsOf(snapshot: Snapshot, rule: Rule): string {
  const route = rule.origin.object;
  const hosts = hostsServedBy(snapshot, route).filter((host) => host !== '*');
  const matches = writtenRulesOf(route).find((it) => it.rule === rule)?.matches ?? [];
  const isNarrow = matches.length > 0 && matches.every(({ conditions }) => !conditions.every(isTrivial));
  return [
    rule.api === 'ISTIO' && rule.origin.path[1] !== 'http' ? 'its connections' : 'its requests',
    hosts.length > 0 && `for ${listed(hosts, 'and', 3)}`,
    isNarrow &&
      `(${listed(
        matches.map((match) => `\`${describeMatch(match)}\``),
        'or',
        2,
      )})`,
  ]
    .filter(Boolean)
    .join(' ');
}

interface Binding {
  /** The rule's own object or, for a delegate's rule, one that delegates to it. */
  readonly root: KubeObject;
  readonly gateway: string;
  /** Those that apply there. A rule with none has one that is empty. */
  readonly matches: readonly Field[];
}

function bindingsOf(snapshot: Snapshot, { origin: { object, path } }: Rule): Binding[] {
  if (kindIdOf(object) !== Kind.VirtualService) return [];
  const written = Field.of(object, ...path, 'match');
  const items = written.items();
  const all = items.length > 0 ? items : [written];
  return (hostsOf(object).length > 0 ? [object] : rootsOf(snapshot, object)).flatMap((root) =>
    boundGateways(root).flatMap((gateway) => {
      const matches = all.filter((match) => {
        const named = gatewaysIn(match.at('gateways'));
        return named.length === 0 || named.includes(gateway);
      });
      return matches.length > 0 ? { root, gateway, matches } : [];
    }),
  );
}

function portsInMesh(snapshot: Snapshot, root: KubeObject, type: RuleType): number[] {
  return hostsOf(root)
    .flatMap((host) => portsOfHost(snapshot, host))
    .flatMap(({ number, protocol }) => (PORTS_TAKING[type].includes(protocol) ? number : []));
}

function portsAtGateway(snapshot: Snapshot, root: KubeObject, type: RuleType, name: string): number[] {
  const gateway = istioGatewayNamed(snapshot, name);
  return (gateway && gateway.source !== 'elsewhere' ? serversMeeting(gateway, root) : [])
    .filter((server) => takesRules(server, type))
    .flatMap(({ port }) => port || []);
}
