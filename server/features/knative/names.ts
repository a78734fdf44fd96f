import { createHash } from 'node:crypto';
import type { Labels } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';

export const LOCAL_DOMAIN = 'svc.cluster.local';
/** A class is a layer's name with the suffix. */
export const NETWORKING_LAYERS = ['istio', 'kourier', 'contour', 'gateway-api', 'traefik'];
export const CLASS_SUFFIX = '.ingress.networking.knative.dev';
export const ISTIO_CLASS = 'istio.ingress.networking.knative.dev';
export const KOURIER_CLASS = 'kourier.ingress.networking.knative.dev';
export const GATEWAY_API_CLASS = 'gateway-api.ingress.networking.knative.dev';
export const NETWORKING_API_VERSION = 'networking.internal.knative.dev/v1alpha1';
export const ISTIO_API_VERSION = 'networking.istio.io/v1beta1';
export const PROBE_PATH = '/healthz';

export const Label = {
  service: 'serving.knative.dev/service',
  route: 'serving.knative.dev/route',
  routeNamespace: 'serving.knative.dev/routeNamespace',
  ingress: 'networking.internal.knative.dev/ingress',
  visibility: 'networking.knative.dev/visibility',
  oldVisibility: 'serving.knative.dev/visibility',
} as const;

export const CLASS_ANNOTATION = 'networking.knative.dev/ingress.class';

export const Header = {
  hash: 'K-Network-Hash',
  originalHost: 'K-Original-Host',
  revision: 'Knative-Serving-Revision',
  namespace: 'Knative-Serving-Namespace',
  tag: 'Knative-Serving-Tag',
  defaultRoute: 'Knative-Serving-Default-Route',
} as const;

export const MAX_NAME_LENGTH = 63;
const MD5_LENGTH = 32;

/** The name that Knative gives a child object: too long a name is shortened with a hash. */
export function childName(name: string, suffix: string): string {
  if (name.length + suffix.length <= MAX_NAME_LENGTH) return name + suffix;
  const hash = createHash('md5').update(name).digest('hex');
  return name.slice(0, MAX_NAME_LENGTH - MD5_LENGTH - suffix.length) + hash + suffix;
}

export function localHostOf(name: string, namespace: string): string {
  return `${name}.${namespace}.${LOCAL_DOMAIN}`;
}

export function isLocalHost(host: string): boolean {
  return host.endsWith(`.${LOCAL_DOMAIN}`);
}

export function isClusterLocal(labels: Labels | undefined): boolean {
  return labels?.[Label.visibility] === 'cluster-local';
}

export function withoutSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
}

/** Adds the short forms of cluster-local hosts, and drops any that would read as an IP address. */
export function expandHosts(hosts: readonly string[]): string[] {
  const forms = hosts.flatMap((host) => [
    host,
    withoutSuffix(host, '.cluster.local'),
    withoutSuffix(host, `.${LOCAL_DOMAIN}`),
  ]);
  return sortedUnique(forms.filter((host) => !/(^|\.)\d*$/.test(host)));
}
