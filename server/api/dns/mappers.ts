import type { AuditedNode, Dependent, DnsAudit } from '../../features/dns/audit.ts';
import type { DnsChange } from '../../features/dns/changes.ts';
import type { DnsAnswer } from '../../features/dns/cluster-zone.ts';
import type { KubeletInputs } from '../../features/dns/kubelet.ts';
import type { PodDns } from '../../features/dns/pod-dns.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export type DnsPodMapper = PodDns & { readonly snapshot: Snapshot };
export type DnsKubeletMapper = KubeletInputs;
export type DnsAnswerMapper = DnsAnswer;
export type DnsAuditMapper = DnsAudit;
export type DnsDependentMapper = Dependent;
export type DnsAuditedNodeMapper = AuditedNode;
export type DnsChangeMapper = DnsChange;
