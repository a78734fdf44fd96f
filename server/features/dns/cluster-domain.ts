// An object is read once for all Snapshots, so a Service's full name is held with the usual domain, cluster.local.
// These functions translate between that and the domain that the cluster really has.

import { SERVICE_SUFFIX } from '../../model/kube/hosts.ts';
import { deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { kubeletInputs } from './kubelet.ts';

/** As given by a setting, or else as the kubelet's or CoreDNS's configuration has it. */
export const clusterDomainOf = deriveSummary((snapshot: Snapshot): string =>
  kubeletInputs(snapshot, undefined).clusterDomain.value.replace(/\.$/, ''),
);

function serviceSuffixIn(snapshot: Snapshot): string {
  return `.svc.${clusterDomainOf(snapshot)}`;
}

/** As a pod of this cluster would write it. */
export function inClusterDomain(snapshot: Snapshot, host: string): string {
  return host.endsWith(SERVICE_SUFFIX) ? host.slice(0, -SERVICE_SUFFIX.length) + serviceSuffixIn(snapshot) : host;
}

export function inUsualDomain(snapshot: Snapshot, host: string): string {
  const own = host.includes('.svc.') ? serviceSuffixIn(snapshot) : SERVICE_SUFFIX;
  return host.endsWith(own) ? host.slice(0, -own.length) + SERVICE_SUFFIX : host;
}

/** Both, under which objects may name the host. */
export function spellingsOf(snapshot: Snapshot, host: string): string[] {
  const usual = inUsualDomain(snapshot, host);
  const own = inClusterDomain(snapshot, usual);
  return own === usual ? [own] : [own, usual];
}
