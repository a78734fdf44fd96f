import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { canonicalJson } from '../../../common/json.ts';
import { type KubeObject, type Labels, namespacedName, namespaceOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { derive, deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { selectPods } from '../workloads/label-index.ts';
import { topLevelWorkloadOf } from '../workloads/ownership.ts';
import { podTemplateOf } from '../workloads/templates.ts';
import { isGatewayProxy } from './pods.ts';
import { targetPortOn } from './ports.ts';
import type { Viewpoint } from './visibility.ts';

/** The pods of one gateway workload. It is plain data, so that it stays the same while pods come and go. */
export interface GatewayProxy extends Viewpoint {
  /** `namespace/name` of the workload, or of a Pod that has none. */
  readonly name: string;
  /** What its Services offer; undefined where none is in view, or its pods listen on their nodes. */
  readonly ports: readonly ServicePort[] | undefined;
}

export interface ServicePort {
  readonly port: number;
  readonly targetPort: number;
  /** Whether a server with the number `port` listens on `targetPort`. */
  readonly translates: boolean;
}

export const GATEWAY_NAME_LABEL = 'gateway.networking.k8s.io/gateway-name';
const NO_TRANSLATION = 'experimental.istio.io/disable-gateway-port-translation';
const PROXY_KINDS = [Kind.Deployment, Kind.DaemonSet, Kind.Pod];

export function selectorOf(gatewayOrService: KubeObject): Labels {
  return Field.of(gatewayOrService, 'spec', 'selector').textMap();
}

/** Every gateway proxy in view, but for those that Istio makes for a Gateway API Gateway. */
export function gatewayProxies(snapshot: Snapshot): readonly GatewayProxy[] {
  return proxiesFor(snapshot, undefined);
}

/**
 * The proxies that a Gateway's selector fits. Where nothing in view is recognisably a proxy, as in abridged manifests,
 * any pods with those labels are taken for one.
 */
export function proxiesSelectedBy(snapshot: Snapshot, selector: Labels): readonly GatewayProxy[] {
  const all = gatewayProxies(snapshot);
  if (all.length > 0) return all.filter(({ labels }) => selects(selectorOfLabels(selector), labels));
  return Object.keys(selector).length > 0 ? proxiesFor(snapshot, canonicalJson(selector)) : [];
}

/** The ports of the Services that select some pods, whose template may be unknown. */
export function servicePortsOf(services: readonly KubeObject[], pods?: KubeObject): ServicePort[] {
  const isInternal = (service: KubeObject): number =>
    Number(Field.of(service, 'spec', 'type').text() !== 'LoadBalancer');
  return services
    .toSorted((a, b) => isInternal(a) - isInternal(b))
    .flatMap((service) =>
      Field.of(service, 'spec', 'ports')
        .items()
        .flatMap((field) => {
          const [port, targetPort] = [field.at('port').number(), targetPortOn(pods && podTemplateOf(pods), field)];
          const { name, labels = {} } = service.metadata;
          const translates = labels[NO_TRANSLATION] !== 'true' && name !== 'knative-local-gateway';
          return port && targetPort ? { port, targetPort, translates } : [];
        }),
    );
}

/** The port on which a server with this number listens. */
export function listenerPortOf(ports: readonly ServicePort[] | undefined, number: number): number {
  return ports?.find(({ port, translates }) => translates && port === number)?.targetPort ?? number;
}

const proxiesFor = derive((snapshot, selectorKey: string | undefined): readonly GatewayProxy[] =>
  describedProxies(snapshot, selectorKey).map((text) => JSON.parse(text)),
);

/** As JSON, which `derive` can find unchanged after a pod's change. */
const describedProxies = deriveSummary((snapshot, selectorKey: string | undefined): readonly string[] => {
  const objects =
    selectorKey === undefined ? recognisedProxies(snapshot) : labelledAs(snapshot, JSON.parse(selectorKey));
  const owners = uniqueBy(
    objects.map((object) => topLevelWorkloadOf(snapshot, object) ?? object),
    nameOf,
  );
  const proxies = owners
    .map((owner) => proxyOf(snapshot, owner))
    .filter(({ labels }) => !(GATEWAY_NAME_LABEL in labels));
  // Copies that no Gateway could tell apart, such as a canary of the gateway, are one entry point.
  const selectors = sortedUnique(snapshot.list(Kind.IstioGateway).map((it) => canonicalJson(selectorOf(it))));
  const alike = groupBy(proxies, ({ namespace, labels, ports }) =>
    JSON.stringify([namespace, ports, selectors.map((it) => selects(selectorOfLabels(JSON.parse(it)), labels))]),
  );
  return [...alike.values()].map(([first]) => JSON.stringify(first));
});

function recognisedProxies(snapshot: Snapshot): KubeObject[] {
  return PROXY_KINDS.flatMap((kind) => snapshot.namespacesWith(kind).flatMap((it) => recognisedIn(snapshot, kind, it)));
}

const recognisedIn = derive((snapshot, kind: string, namespace: string) =>
  snapshot.list(kind, namespace).filter(isGatewayProxy),
);

function labelledAs(snapshot: Snapshot, labels: Labels): KubeObject[] {
  const selector = selectorOfLabels(labels);
  const workloads = [Kind.Deployment, Kind.DaemonSet]
    .flatMap((kind) => snapshot.list(kind))
    .filter((workload) => selects(selector, podTemplateOf(workload)?.labels));
  return workloads.length > 0 ? workloads : selectPods(snapshot, undefined, selector);
}

function nameOf(owner: KubeObject): string {
  return owner.kind === 'Pod' && owner.metadata.generateName
    ? `${namespaceOf(owner)}/${owner.metadata.generateName}`
    : namespacedName(owner);
}

function proxyOf(snapshot: Snapshot, owner: KubeObject): GatewayProxy {
  const template = podTemplateOf(owner);
  const labels = template?.labels ?? {};
  const services = snapshot
    .list(Kind.Service, namespaceOf(owner))
    .filter((it) => Object.keys(selectorOf(it)).length > 0 && selects(selectorOfLabels(selectorOf(it)), labels));
  const hostPorts =
    template?.spec
      .at('containers')
      .items()
      .flatMap((it) => it.at('ports').items()) ?? [];
  const isOnNodes = template?.spec.at('hostNetwork').boolean() || hostPorts.some((it) => it.at('hostPort').exists);
  const ports = services.length > 0 && !isOnNodes ? servicePortsOf(services, owner) : undefined;
  return { type: 'GATEWAY', name: nameOf(owner), namespace: namespaceOf(owner), labels, ports };
}
