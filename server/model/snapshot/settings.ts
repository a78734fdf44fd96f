/** What the user tells us about a cluster, by flag or on a page. Each overrides what we would discover or assume. */
export interface Settings {
  readonly knativeNamespace?: string;
  readonly netIstioVersion?: string;
  /** frr-k8s's `--always-block`. */
  readonly alwaysBlock?: readonly string[];
  readonly clusterDNS?: readonly string[];
  readonly clusterDomain?: string;
  /** The text of the nodes' resolv.conf. */
  readonly resolvConf?: string;
  readonly dnsLimits?: 'EXPANDED' | 'LEGACY';
  /** Codes of findings to silence, or `area/*`. */
  readonly ignore?: readonly string[];
}
