import { BOOKKEEPING } from './bookkeeping.ts';
import { isNetworkDomain } from './known-kinds.ts';

/** Tools that deploy, restart, back up, monitor or list an object. A domain covers those under it. */
const HARMLESS_DOMAINS: readonly string[] = `
  signalbox.dev kubectl.kubernetes.io app.kubernetes.io config.kubernetes.io config.k8s.io helm.sh fluxcd.io
  argocd.argoproj.io argocd-image-updater.argoproj.io notifications.argoproj.io kapp.k14s.io skaffold.dev werf.io
  keel.sh cert-manager.io stakater.com reflector.v1.k8s.emberstack.com replicator.v1.mittwald.de checksum
  prometheus.io datadoghq.com opentelemetry.io grafana.com fluentbit.io co.elastic.logs gethomepage.dev hajimari.io
  gatus.io gatus.home-operations.com a8r.io backstage.io fairwinds.com kube-linter.io checkov.io artifacthub.io
  velero.io k8up.io volsync.backube vault.hashicorp.com vault.security.banzaicloud.io operator.1password.io
  cluster-autoscaler.kubernetes.io descheduler.alpha.kubernetes.io karpenter.sh autoscaling.knative.dev
  client.knative.dev pod-security.kubernetes.io apparmor.security.beta.kubernetes.io volumes.kubernetes.io`
  .trim()
  .split(/\s+/);

const HARMLESS_NAMES: readonly string[] = [
  'kubernetes.io/change-cause',
  'kubernetes.io/description',
  'kubernetes.io/tls-acme',
  'rollout.argoproj.io/revision',
  'openshift.io/description',
  'openshift.io/display-name',
];

/** It turns Flux's substitution of variables off, and so changes the object's other fields. */
const FLUX_SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

/** Bookkeeping that steers no traffic, on whichever object it stands. */
export function isHarmlessAnnotation(name: string): boolean {
  // By Kubernetes' convention, a name with no domain is the user's own.
  if (!/[./]/.test(name) || HARMLESS_NAMES.includes(name) || BOOKKEEPING.test(name)) return true;
  const domain = `.${domainOf(name)}`;
  return name !== FLUX_SUBSTITUTE && HARMLESS_DOMAINS.some((each) => domain.endsWith(`.${each}`));
}

const STEERING_LABELS =
  /^(istio-injection|istio-discovery|kubernetes\.io\/service-name|(service|node)\.kubernetes\.io\/(service-proxy-name|headless|exclude-from-external-load-balancers))$/;

/** Whether a label or annotation is addressed to a program that steers traffic, which needs no selector to act on it. */
export function isAddressedToNetwork(name: string): boolean {
  return STEERING_LABELS.test(name) || (!isHarmlessAnnotation(name) && isNetworkDomain(domainOf(name)));
}

function domainOf(name: string): string {
  return name.includes('/') ? name.slice(0, name.indexOf('/')) : '';
}
