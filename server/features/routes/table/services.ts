import type { KubeObject } from '../../../../common/object.ts';
import { covers, hostsOf, type ServiceName, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';

/** The Service of that name, or the Knative object that it is made for. */
export function serviceObjectNamed(snapshot: Snapshot, { namespace, name }: ServiceName): KubeObject | undefined {
  return snapshot.get(Kind.Service, namespace, name) ?? knativeServiceNamed(snapshot, namespace, name)?.object;
}

export const serviceEntryFor = derive((snapshot, host: string): KubeObject | undefined =>
  snapshot.list(Kind.ServiceEntry).find((entry) => hostsOf(entry).some((pattern) => covers(pattern, host))),
);

/** Whether a request for this host would come from inside the cluster. */
export function isClusterName(snapshot: Snapshot, sent: string): boolean {
  const host = inUsualDomain(snapshot, sent);
  const name = serviceReachedAs(host);
  return (
    /\.svc(\.cluster\.local)?$/.test(host) || (name !== undefined && serviceObjectNamed(snapshot, name) !== undefined)
  );
}
