import type { KindId } from '../../../common/object.ts';
import { inGroup, isNamedKind, Kind } from './kinds.ts';

/** `UNKNOWN` is a kind that we have never heard of, so it may bear on traffic too. */
export type Bearing = 'TRAFFIC' | 'HARMLESS' | 'UNKNOWN';

/** Kinds and groups, between spaces. `*.example.io` is every kind of that group, and of the groups under it. */
type Names = string;

const HARMLESS: Readonly<Record<string, Names>> = {
  rights: 'ServiceAccount *.rbac.authorization.k8s.io PodSecurityPolicy.policy *.security.openshift.io',
  volumes: `PersistentVolume PersistentVolumeClaim *.storage.k8s.io *.longhorn.io *.openebs.io *.objectbucket.io
    CephBlockPool.ceph.rook.io CephFilesystem.ceph.rook.io CephFilesystemSubVolumeGroup.ceph.rook.io`,
  backups: `*.velero.io *.volsync.backube *.k8up.io *.snapscheduler.backube Backup.postgresql.cnpg.io
    ScheduledBackup.postgresql.cnpg.io *.barmancloud.cnpg.io`,
  monitoring: `Event *.events.k8s.io *.monitoring.coreos.com *.monitoring.googleapis.com *.telemetry.istio.io
    *.grafana.integreatly.org *.sloth.slok.dev *.pyrra.dev Silence.observability.giantswarm.io
    VMRule.operator.victoriametrics.com VMProbe.operator.victoriametrics.com VMPodScrape.operator.victoriametrics.com
    VMServiceScrape.operator.victoriametrics.com VMNodeScrape.operator.victoriametrics.com
    VMStaticScrape.operator.victoriametrics.com VMScrapeConfig.operator.victoriametrics.com
    *.logging.banzaicloud.io *.fluent.io Instrumentation.opentelemetry.io *.wgpolicyk8s.io`,
  scheduling: `LimitRange ResourceQuota PodTemplate PodDisruptionBudget.policy *.autoscaling *.autoscaling.k8s.io
    *.scheduling.k8s.io *.node.k8s.io *.resource.k8s.io *.nfd.k8s-sigs.io *.flowcontrol.apiserver.k8s.io
    ScaledObject.keda.sh ScaledJob.keda.sh TriggerAuthentication.keda.sh ClusterTriggerAuthentication.keda.sh`,
  secrets: `*.external-secrets.io SealedSecret.bitnami.com *.secrets-store.csi.x-k8s.io OnePasswordItem.onepassword.com
    Issuer.cert-manager.io ClusterIssuer.cert-manager.io CertificateRequest.cert-manager.io`,
  delivery: `*.notification.toolkit.fluxcd.io *.image.toolkit.fluxcd.io AppProject.argoproj.io Workflow.argoproj.io
    WorkflowTemplate.argoproj.io CronWorkflow.argoproj.io Pipeline.tekton.dev PipelineRun.tekton.dev Task.tekton.dev
    TaskRun.tekton.dev *.actions.github.com`,
  validation: `ValidatingAdmissionPolicy.admissionregistration.k8s.io
    ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io
    ValidatingWebhookConfiguration.admissionregistration.k8s.io *.constraints.gatekeeper.sh *.templates.gatekeeper.sh`,
  records: `${Kind.CustomResourceDefinition} ${Kind.ControllerRevision} ${Kind.FrrNodeState} ${Kind.BgpSessionState}
    ServiceBGPStatus.metallb.io ServiceL2Status.metallb.io ConfigurationState.metallb.io
    *.coordination.k8s.io EventType.eventing.knative.dev`,
};

export const CILIUM_BGP_KINDS: readonly KindId[] = inGroup(
  'cilium.io',
  ...['ClusterConfig', 'PeerConfig', 'Advertisement', 'NodeConfigOverride', 'PeeringPolicy'].map(
    (kind) => `CiliumBGP${kind}`,
  ),
);

export const CALICO_BGP_KINDS: readonly KindId[] = ['projectcalico.org', 'crd.projectcalico.org'].flatMap((group) =>
  inGroup(group, 'BGPConfiguration', 'BGPPeer', 'BGPFilter'),
);

export interface Role {
  /** Completes "it …". */
  readonly does: string;
  /** It stands for other objects, which rendering would show. */
  readonly deploys?: true;
}

const ROLES: readonly (Role & { readonly names: Names })[] = [
  {
    does: 'decides which connections are allowed',
    names: `${Kind.NetworkPolicy} *.policy.networking.k8s.io CiliumNetworkPolicy.cilium.io
      CiliumClusterwideNetworkPolicy.cilium.io NetworkPolicy.projectcalico.org GlobalNetworkPolicy.projectcalico.org`,
  },
  { does: 'decides who must use mutual TLS', names: Kind.PeerAuthentication },
  { does: 'decides which hosts sidecars can call', names: Kind.Sidecar },
  {
    does: 'decides which requests are let through',
    names: '*.security.istio.io SecurityPolicy.gateway.envoyproxy.io *.policy.linkerd.io *.kuadrant.io',
  },
  {
    does: 'routes requests or configures a proxy',
    names: `*.gateway.networking.k8s.io *.gateway.networking.x-k8s.io *.istio.io *.traefik.io *.traefik.containo.us
      *.envoyproxy.io *.projectcontour.io *.konghq.com *.nginx.org *.route.openshift.io *.solo.io *.kgateway.dev
      *.getambassador.io *.apisix.apache.org *.haproxy.org *.linkerd.io *.kuma.io *.consul.hashicorp.com *.smi-spec.io
      *.k8s.aws *.networking.gke.io *.cloud.google.com *.tailscale.com *.ngrok.com *.http.keda.sh *.knative.dev
      IngressController.operator.openshift.io Grafana.grafana.integreatly.org Ingress.extensions`,
  },
  {
    does: 'shifts requests between versions',
    names: '*.flagger.app AnalysisTemplate.argoproj.io ClusterAnalysisTemplate.argoproj.io *.rollouts.kruise.io',
  },
  { does: 'decides which addresses MetalLB hands out and announces', names: '*.metallb.io' },
  { does: 'configures Cilium’s own BGP', names: CILIUM_BGP_KINDS.join(' ') },
  { does: 'configures Calico’s own BGP', names: CALICO_BGP_KINDS.join(' ') },
  {
    does: 'configures the cluster’s network',
    names: `Endpoints *.networking.k8s.io *.cilium.io *.projectcalico.org *.tigera.io *.antrea.io *.ovn.org *.kubeovn.io
      *.cni.cncf.io *.nmstate.io *.multicluster.x-k8s.io *.submariner.io *.kube-vip.io`,
  },
  { does: 'publishes DNS records', names: '*.externaldns.k8s.io' },
  { does: 'decides which names a certificate covers', names: 'Certificate.cert-manager.io' },
  {
    does: 'can alter other objects as they are stored',
    names: '*.admissionregistration.k8s.io *.kyverno.io *.mutations.gatekeeper.sh',
  },
  {
    does: 'deploys a chart',
    deploys: true,
    names: 'HelmRelease.helm.toolkit.fluxcd.io HelmRelease.helm.fluxcd.io *.helm.cattle.io',
  },
  {
    does: 'deploys other objects',
    deploys: true,
    names: '*.kustomize.toolkit.fluxcd.io *.fluxcd.controlplane.io Application.argoproj.io ApplicationSet.argoproj.io',
  },
  {
    does: 'says which chart or manifests are deployed',
    deploys: true,
    names: '*.source.toolkit.fluxcd.io *.source.extensions.fluxcd.io',
  },
];

interface Entry {
  readonly bearing: Bearing;
  readonly role?: Role;
}

const entries = (names: Names, entry: Entry): [string, Entry][] => names.split(/\s+/).map((name) => [name, entry]);

const KNOWN: ReadonlyMap<string, Entry> = new Map([
  ...Object.values(HARMLESS).flatMap((names) => entries(names, { bearing: 'HARMLESS' })),
  ...ROLES.flatMap(({ names, ...role }) => entries(names, { bearing: 'TRAFFIC', role })),
]);

export function bearingOf(kind: KindId): Bearing {
  return entryOf(kind)?.bearing ?? (isNamedKind(kind) ? 'TRAFFIC' : 'UNKNOWN');
}

/** What objects of a kind do to traffic, for saying why a change to one that no feature analyses matters. */
export function roleOf(kind: KindId): Role | undefined {
  return entryOf(kind)?.role;
}

/** Whether a label's or annotation's prefix is the domain of a program that steers traffic. */
export function isNetworkDomain(domain: string): boolean {
  const role = roleOf(`*.${domain}`);
  return role !== undefined && !role.deploys;
}

/** The kind's own entry, else that of the nearest group. */
function entryOf(kind: KindId): Entry | undefined {
  const parts = kind.split('.');
  const groups = parts.slice(1).map((_, index) => `*.${parts.slice(index + 1).join('.')}`);
  return [kind, ...groups].map((name) => KNOWN.get(name)).find(Boolean);
}
