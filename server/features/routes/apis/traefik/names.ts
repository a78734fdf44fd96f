import type { KindId } from '../../../../../common/object.ts';

/** Traefik 3 no longer reads it. */
export const OLD_GROUP = 'traefik.containo.us';

const inBothGroups = (kind: string): readonly KindId[] => ['traefik.io', OLD_GROUP].map((group) => `${kind}.${group}`);

export const INGRESS_ROUTE_KINDS = inBothGroups('IngressRoute');
export const MIDDLEWARE_KINDS = inBothGroups('Middleware');
export const TRAEFIK_SERVICE_KINDS = inBothGroups('TraefikService');
export const TLS_OPTION_KINDS = inBothGroups('TLSOption');
export const TRANSPORT_KINDS = inBothGroups('ServersTransport');
export const CHART_CONFIG = 'HelmChartConfig.helm.cattle.io';

export const INGRESS_ANNOTATIONS = 'traefik.ingress.kubernetes.io/';
export const CRD_PROVIDER = '@kubernetescrd';
