import type { Field } from '../../../common/field.ts';
import type { KindId } from '../../../common/object.ts';

/** The kinds that Signalbox knows by name. */
export const Kind = {
  ConfigMap: 'ConfigMap',
  Namespace: 'Namespace',
  Node: 'Node',
  Pod: 'Pod',
  ReplicationController: 'ReplicationController',
  Secret: 'Secret',
  Service: 'Service',
  ServiceAccount: 'ServiceAccount',
  ControllerRevision: 'ControllerRevision.apps',
  DaemonSet: 'DaemonSet.apps',
  Deployment: 'Deployment.apps',
  ReplicaSet: 'ReplicaSet.apps',
  StatefulSet: 'StatefulSet.apps',
  CronJob: 'CronJob.batch',
  Job: 'Job.batch',
  HorizontalPodAutoscaler: 'HorizontalPodAutoscaler.autoscaling',
  EndpointSlice: 'EndpointSlice.discovery.k8s.io',
  Ingress: 'Ingress.networking.k8s.io',
  IngressClass: 'IngressClass.networking.k8s.io',
  NetworkPolicy: 'NetworkPolicy.networking.k8s.io',
  PodDisruptionBudget: 'PodDisruptionBudget.policy',
  ServiceCidr: 'ServiceCIDR.networking.k8s.io',
  CustomResourceDefinition: 'CustomResourceDefinition.apiextensions.k8s.io',
  ClusterRole: 'ClusterRole.rbac.authorization.k8s.io',
  ClusterRoleBinding: 'ClusterRoleBinding.rbac.authorization.k8s.io',
  Role: 'Role.rbac.authorization.k8s.io',
  RoleBinding: 'RoleBinding.rbac.authorization.k8s.io',

  KnativeService: 'Service.serving.knative.dev',
  KnativeRoute: 'Route.serving.knative.dev',
  KnativeConfiguration: 'Configuration.serving.knative.dev',
  KnativeRevision: 'Revision.serving.knative.dev',
  DomainMapping: 'DomainMapping.serving.knative.dev',
  KnativeIngress: 'Ingress.networking.internal.knative.dev',
  KnativeServing: 'KnativeServing.operator.knative.dev',
  ClusterDomainClaim: 'ClusterDomainClaim.networking.internal.knative.dev',

  VirtualService: 'VirtualService.networking.istio.io',
  IstioGateway: 'Gateway.networking.istio.io',
  DestinationRule: 'DestinationRule.networking.istio.io',
  ServiceEntry: 'ServiceEntry.networking.istio.io',
  EnvoyFilter: 'EnvoyFilter.networking.istio.io',
  Sidecar: 'Sidecar.networking.istio.io',
  WasmPlugin: 'WasmPlugin.extensions.istio.io',
  AuthorizationPolicy: 'AuthorizationPolicy.security.istio.io',
  RequestAuthentication: 'RequestAuthentication.security.istio.io',
  PeerAuthentication: 'PeerAuthentication.security.istio.io',

  Gateway: 'Gateway.gateway.networking.k8s.io',
  GatewayClass: 'GatewayClass.gateway.networking.k8s.io',
  HttpRoute: 'HTTPRoute.gateway.networking.k8s.io',
  GrpcRoute: 'GRPCRoute.gateway.networking.k8s.io',
  TlsRoute: 'TLSRoute.gateway.networking.k8s.io',
  TcpRoute: 'TCPRoute.gateway.networking.k8s.io',
  ListenerSet: 'ListenerSet.gateway.networking.k8s.io',
  ReferenceGrant: 'ReferenceGrant.gateway.networking.k8s.io',

  FrrConfiguration: 'FRRConfiguration.frrk8s.metallb.io',
  FrrK8sConfiguration: 'FRRK8sConfiguration.frrk8s.metallb.io',
  FrrNodeState: 'FRRNodeState.frrk8s.metallb.io',
  BgpSessionState: 'BGPSessionState.frrk8s.metallb.io',

  BfdProfile: 'BFDProfile.metallb.io',
  BgpAdvertisement: 'BGPAdvertisement.metallb.io',
  BgpPeer: 'BGPPeer.metallb.io',
  Community: 'Community.metallb.io',
  IpAddressPool: 'IPAddressPool.metallb.io',
  L2Advertisement: 'L2Advertisement.metallb.io',

  ArgoRollout: 'Rollout.argoproj.io',
  FlaggerCanary: 'Canary.flagger.app',
  CloneSet: 'CloneSet.apps.kruise.io',
  KruiseDaemonSet: 'DaemonSet.apps.kruise.io',
  KruiseStatefulSet: 'StatefulSet.apps.kruise.io',
  OamApplication: 'Application.core.oam.dev',
  OamApplicationConfiguration: 'ApplicationConfiguration.core.oam.dev',
  OamComponent: 'Component.core.oam.dev',
  OamComponentDefinition: 'ComponentDefinition.core.oam.dev',
  OamContainerizedWorkload: 'ContainerizedWorkload.core.oam.dev',
  OamManualScalerTrait: 'ManualScalerTrait.core.oam.dev',
  OamTraitDefinition: 'TraitDefinition.core.oam.dev',
  OamWorkloadDefinition: 'WorkloadDefinition.core.oam.dev',

  Broker: 'Broker.eventing.knative.dev',
  Trigger: 'Trigger.eventing.knative.dev',
  Channel: 'Channel.messaging.knative.dev',
  InMemoryChannel: 'InMemoryChannel.messaging.knative.dev',
  Subscription: 'Subscription.messaging.knative.dev',
  ApiServerSource: 'ApiServerSource.sources.knative.dev',
  ContainerSource: 'ContainerSource.sources.knative.dev',
  PingSource: 'PingSource.sources.knative.dev',
  SinkBinding: 'SinkBinding.sources.knative.dev',

  /** Our own file format; no cluster serves it. */
  RouteDesign: 'RouteDesign.signalbox.dev',
} as const satisfies Record<string, KindId>;

const NAMED: ReadonlySet<KindId> = new Set(Object.values(Kind));

export function isNamedKind(kind: KindId): boolean {
  return NAMED.has(kind);
}

export function inGroup(group: string, ...kinds: string[]): KindId[] {
  return kinds.map((kind) => `${kind}.${group}`);
}

export function kindIn(reference: Field, defaultKind: string, defaultGroup: string): KindId {
  const kind = reference.at('kind').text() ?? defaultKind;
  const group = reference.at('group').text() ?? defaultGroup;
  return group && group !== 'core' ? `${kind}.${group}` : kind;
}
