import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { podTemplateOf } from './templates.ts';

const PROGRAMS = `
  ingress-?nginx nginx-ingress ingress-?controller ingress-?gateway egress-?gateway nginx-gateway traefik haproxy-ingress
  kubernetes-ingress contour envoy-gateway envoyproxy kong kgateway gloo emissary apisix kourier load-balancer-controller
  istio istiod ztunnel linkerd kuma knative-serving knative-eventing oauth2-proxy
  cloudflared cloudflare-tunnel tailscale
  coredns kube-dns node-?local-?dns external-dns k8s-gateway
  cilium calico tigera flannel antrea kube-proxy kube-router kube-ovn ovn-kubernetes multus aws-node ip-masq-agent
  metallb frr-k8s kube-vip`;

const NAMES_A_PROGRAM = new RegExp(`(^|[^a-z])(${PROGRAMS.trim().split(/\s+/).join('|')})($|[^a-z])`);

/** The makers of these programs also publish applications to try them with, such as `traefik/whoami`. */
const SAMPLE_IMAGE = /\/([^/:@]*-)?(examples?|samples?|demo|echo|whoami|httpbin|hello|mock)[^/]*$/;

/** Those of the kubelet, and of Knative wherever it is installed. */
const CLUSTER_CONFIG_MAPS =
  /^(kubelet-config.*|kubeadm-config|config-(domain|network|features|gateway|defaults|br-defaults)|(tcp|udp)-services|nginx-configuration)$/;

const NAMING_LABELS = ['app.kubernetes.io/name', 'app.kubernetes.io/part-of', 'k8s-app'];

/**
 * Whether an object runs or configures a proxy, a DNS server or a network plugin, going by its names and its image.
 * The arguments and settings of such a program steer traffic, where an application's are its own affair.
 */
export const isNetworkComponent = perObject((object: KubeObject): boolean => {
  const { name, namespace, labels = {} } = object.metadata;
  if ('grafana_dashboard' in labels) return false;
  if (kindIdOf(object) === Kind.ConfigMap && CLUSTER_CONFIG_MAPS.test(name)) return true;
  const spec = Field.of(object, 'spec');
  // Any other container is a sidecar, which does not make an application a proxy.
  const image = podTemplateOf(object)?.spec.at('containers', 0, 'image').text();
  const names = [
    name,
    namespace,
    ...NAMING_LABELS.map((label) => labels[label]),
    image && SAMPLE_IMAGE.test(image) ? undefined : image,
    ...[spec.at('chart', 'spec', 'chart'), spec.at('chartRef', 'name')].map((it) => it.text()),
    ...[spec.at('source'), ...spec.at('sources').items()].map((source) => source.at('chart').text()),
  ];
  return names.some((each) => each !== undefined && NAMES_A_PROGRAM.test(each));
});
