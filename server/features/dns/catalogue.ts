import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const dnsCatalogue = {
  'dns/invalid-policy': {
    severity: 'ERROR',
    title: 'Unknown DNS policy',
    explanation:
      'The API server accepts ClusterFirst, ClusterFirstWithHostNet, Default and None, spelt exactly so. Leave dnsPolicy out for ClusterFirst.',
  },
  'dns/none-without-nameserver': {
    severity: 'ERROR',
    title: 'Policy None with no nameserver',
    explanation: 'With dnsPolicy None the pod inherits nothing, so dnsConfig must list at least one nameserver.',
  },
  'dns/too-many-nameservers': {
    severity: 'ERROR',
    title: 'Too many nameservers',
    explanation: 'The API server accepts at most 3 in dnsConfig, counting duplicates.',
  },
  'dns/invalid-nameserver': {
    severity: 'ERROR',
    title: 'Nameserver is not an IP address',
    explanation: 'A nameserver is a bare IPv4 or IPv6 address, with no name, port, brackets, zone or prefix.',
  },
  'dns/too-many-searches': {
    severity: 'ERROR',
    title: 'Too many search domains',
    explanation: 'The API server accepts at most 32 in dnsConfig, counting duplicates.',
  },
  'dns/search-list-too-long': {
    severity: 'ERROR',
    title: 'Search list too long',
    explanation: 'The API server accepts at most 2,048 characters, counting one space between domains.',
  },
  'dns/invalid-search': {
    severity: 'ERROR',
    title: 'Invalid search domain',
    explanation:
      'A search domain has at most 253 characters. Each label is lower-case letters, digits, "-" and "_", begins and ends with a letter or digit, and may have one "_" in front. Underscores, and "." alone, pass by default only from Kubernetes 1.33.',
  },
  'dns/option-name-missing': {
    severity: 'ERROR',
    title: 'Resolver option with no name',
    explanation: 'Each entry of dnsConfig.options needs a name, such as ndots.',
  },
  'dns/invalid-type': {
    severity: 'ERROR',
    title: 'DNS setting of the wrong type',
    explanation:
      'The API server cannot read the object. Most often the value of an option is a number: write "2", in quotes.',
  },
  'dns/nameserver-leading-zeros': {
    severity: 'INFO',
    title: 'Nameserver with leading zeros',
    explanation:
      'The API server accepts it with a warning, but programs disagree on what it means: some read 010 as 8. Leave the zeros out.',
  },
  'dns/host-network-policy': {
    severity: 'INFO',
    title: 'Host network pod does not use the cluster’s DNS',
    explanation:
      'With hostNetwork, ClusterFirst gives the pod the node’s resolv.conf, so Service names do not resolve. That is often intended; if not, use ClusterFirstWithHostNet.',
  },
  'dns/needs-expanded-config': {
    severity: 'INFO',
    title: 'Depends on the expanded search limits',
    explanation:
      'The search list exceeds the legacy limits of 6 domains and 256 characters. It needs Kubernetes 1.26 (or the gate ExpandedDNSConfig), and containerd 1.5.6 or CRI-O 1.22.',
  },
  'dns/runtime-too-old': {
    severity: 'WARNING',
    title: 'The node’s runtime refuses this search list',
    explanation:
      'containerd before 1.5.6 and CRI-O before 1.22 refuse more than 6 search domains, and the pod stays Pending. Upgrade the runtime, or shorten the list.',
  },
  'dns/nameservers-truncated': {
    severity: 'WARNING',
    title: 'The kubelet drops nameservers',
    explanation:
      'Only the first 3 of the merged list are kept, and the pod’s own come last. The pod still starts, with a DNSConfigForming event.',
    supersededBy: 'dns/too-many-nameservers',
  },
  'dns/searches-truncated': {
    severity: 'WARNING',
    title: 'The kubelet drops search domains',
    explanation:
      'The kubelet holds the merged list of the cluster, the node and the pod to its limits, and the pod’s own entries go first. The pod still starts, with a DNSConfigForming event, but short names in the lost domains do not resolve.',
    supersededBy: 'dns/too-many-searches',
  },
  'dns/no-cluster-dns': {
    severity: 'WARNING',
    title: 'The kubelet has no cluster DNS',
    explanation:
      'With an empty clusterDNS, a pod that asks for the cluster’s DNS gets the node’s resolv.conf, and Service names do not resolve.',
  },
  'dns/loopback-nameserver': {
    severity: 'WARNING',
    title: 'Nameserver on the node’s loopback',
    explanation:
      'Inside a pod, a loopback address is the pod itself. Point the kubelet’s resolvConf at a file with the real servers, such as /run/systemd/resolve/resolv.conf.',
  },
  'dns/musl-search-too-long': {
    severity: 'INFO',
    title: 'musl ignores this search list',
    explanation:
      'musl, the C library of Alpine images, ignores a search list of 248 characters or more, so that not even a Service’s short name resolves.',
  },
  'dns/resolv-conf-unreadable': {
    severity: 'ERROR',
    title: 'The kubelet cannot read the node’s resolv.conf',
    explanation: 'A nameserver line with no address makes the kubelet fail, and no pod starts, whatever its policy.',
  },
} satisfies Catalogue;

export const report = reporterFor(dnsCatalogue);
