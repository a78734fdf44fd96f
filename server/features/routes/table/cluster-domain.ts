// Routes are read once for all Snapshots, so the tables spell a Service's name with the usual domain. These functions
// translate between that and the domain that the cluster really has.
import { deriveSummary } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { kubeletInputs } from '../../dns/kubelet.ts';
import { SERVICE_SUFFIX } from './hosts.ts';

const serviceSuffixIn = deriveSummary(
  (snapshot: Snapshot): string => `.svc.${kubeletInputs(snapshot, undefined).clusterDomain.value.replace(/\.$/, '')}`,
);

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
  return [...new Set([inClusterDomain(snapshot, usual), usual])];
}
