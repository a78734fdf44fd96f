// The pods behind an entry point, as far as authorization cares.
import { Field, valueAt } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, type Labels, namespacedName } from '../../../../common/object.ts';
import { parseEmbeddedYaml } from '../../../../common/yaml/read.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { AUTHORIZATION_KINDS, type Placing, targetedGateways } from '../../mesh/authorization/binding.ts';
import { type Enforcer, enforcerAt } from '../../mesh/authorization/enforcer.ts';
import { identityOf } from '../../mesh/authorization/message.ts';
import { callingPod, identityOfPod } from '../../mesh/callers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { GATEWAY_NAME_LABEL, gatewayProxies } from '../../mesh/gateway-proxies.ts';
import { type MeshPod, meshPodsIn } from '../../mesh/pods.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { podAddressOf } from '../../workloads/pods.ts';
import { serviceSelectorOf } from '../../workloads/services.ts';
import { controllerNameOf } from '../apis/gateway-api/gateways.ts';
import type { HostTable } from '../table/types.ts';

export interface GatewayPods {
  readonly enforcer: Enforcer;
  /** Their workload. Undefined where they are not in view. */
  readonly owner: KubeObject | undefined;
  /** Undefined where the pods' account is not known. */
  readonly identity: string | undefined;
  /** Empty where they are not known. */
  readonly addresses: readonly string[];
  /** How many entries of `X-Forwarded-For`, from the right, it believes. */
  readonly trustedProxies: number;
  readonly takesProxyProtocol: boolean;
  /** Its Service that puts a node's address in the client's place. */
  readonly hidesClient: KubeObject | undefined;
  readonly keepsClientAddress: boolean;
}

/** Undefined in the mesh, and for a proxy that is not Istio's. */
export function gatewayPodsOf(snapshot: Snapshot, { entry, viewpoint }: HostTable): GatewayPods | undefined {
  if (entry.type === 'GATEWAY') return podsOfGateway(snapshot, entry.gateway);
  if (entry.type !== 'ISTIO_GATEWAY') return undefined;
  const placing: Placing = viewpoint
    ? { namespace: viewpoint.namespace, labels: viewpoint.labels }
    : { namespace: undefined, labels: entry.podSelector ?? {}, unseen: 'the gateway’s pods' };
  return podsPlaced(snapshot, entry.label, canonicalJson(placing));
}

/** Those of both kinds of Gateway that are in view. */
export const allGatewayPods = derive((snapshot): readonly GatewayPods[] => [
  ...gatewayProxies(snapshot).map(({ name, namespace, labels }) =>
    gatewayPodsAt(snapshot, name, { namespace, labels }),
  ),
  ...snapshot.list(Kind.Gateway).flatMap((gateway) => podsOfGateway(snapshot, namespacedName(gateway)) ?? []),
]);

const podsPlaced = derive((snapshot, label: string, key: string) => gatewayPodsAt(snapshot, label, JSON.parse(key)));

/** Istio makes the pods of a Gateway API Gateway in its namespace, and names their account after it. */
export const podsOfGateway = derive((snapshot, gateway: string): GatewayPods | undefined => {
  const [namespace = '', name = ''] = gateway.split('/');
  const object = snapshot.get(Kind.Gateway, namespace, name);
  const className = (object && Field.of(object, 'spec', 'gatewayClassName').text()) ?? 'istio';
  const isTargeted = AUTHORIZATION_KINDS.some((kind) =>
    snapshot.list(kind, namespace).some((policy) => targetedGateways(policy).includes(name)),
  );
  const isIstios =
    /istio/.test(controllerNameOf(snapshot, gateway)) ||
    (isTargeted && !snapshot.get(Kind.GatewayClass, undefined, className));
  if (!isIstios) return undefined;
  const own = { [GATEWAY_NAME_LABEL]: name };
  const [pod] = podsWith(snapshot, namespace, own);
  const infrastructure = object && Field.of(object, 'spec', 'infrastructure', 'labels');
  const inherited = infrastructure?.exists ? infrastructure.textMap() : object?.metadata.labels;
  const labels = pod?.labels ?? { ...inherited, 'istio.io/gateway-name': name, ...own };
  const pods = gatewayPodsAt(snapshot, `Gateway ${gateway}`, { namespace, labels });
  const account = object?.metadata.annotations?.['gateway.istio.io/service-account'] ?? `${name}-${className}`;
  return { ...pods, identity: pods.identity ?? identityOf(meshConfigOf(snapshot).trustDomain, namespace, account) };
});

export function gatewayPodsAt(snapshot: Snapshot, label: string, placing: Placing): GatewayPods {
  const { namespace, labels } = placing;
  const pods = namespace === undefined ? [] : podsWith(snapshot, namespace, labels);
  const owner = pods[0] && (topLevelWorkloadOf(snapshot, pods[0].object) ?? pods[0].object);
  const pod = owner && callingPod(snapshot, owner);
  const topology = topologyOf(snapshot, pod);
  const outer = (namespace === undefined ? [] : snapshot.list(Kind.Service, namespace)).filter((service) => {
    const selector = serviceSelectorOf(service);
    const isOuter = /^(LoadBalancer|NodePort)$/.test(Field.of(service, 'spec', 'type').text() ?? '');
    return isOuter && selector !== undefined && selects(selector, labels);
  });
  const hidesClient = outer.find((it) => Field.of(it, 'spec', 'externalTrafficPolicy').text() !== 'Local');
  const takesProxyProtocol = topology('proxyProtocol') !== undefined;
  const isDirect = outer.length > 0 ? !hidesClient : pod?.template.spec.at('hostNetwork').boolean() === true;
  const name = owner ? `the gateway ${describeObject(owner)}` : label;
  return {
    enforcer: enforcerAt(snapshot, 'GATEWAY', name, { ...placing, labels: { ...labels, ...pod?.labels } }),
    owner,
    identity: pod && identityOfPod(snapshot, pod),
    addresses: pods.flatMap(({ object }) => podAddressOf(object) ?? []),
    trustedProxies: Number(topology('numTrustedProxies') ?? 0),
    takesProxyProtocol,
    hidesClient,
    keepsClientAddress: isDirect && !takesProxyProtocol,
  };
}

function podsWith(snapshot: Snapshot, namespace: string, labels: Labels): MeshPod[] {
  return meshPodsIn(snapshot, namespace).filter((pod) => selects(selectorOfLabels(labels), pod.labels));
}

/** A pod's own settings come before the mesh's. */
function topologyOf(snapshot: Snapshot, pod: MeshPod | undefined): (key: string) => unknown {
  const parsed = parseEmbeddedYaml(
    pod?.template.field.at('metadata', 'annotations', 'proxy.istio.io/config').text() ?? '',
  );
  const own = 'value' in parsed ? valueAt(parsed.value, ['gatewayTopology']) : undefined;
  return (key) => valueAt(own, [key]) ?? valueAt(meshConfigOf(snapshot).gatewayTopology, [key]);
}
