import { derive } from '../../../model/derive.ts';
import { Kind } from '../../../model/kinds.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { knativeServiceNamed } from '../knative/implied.ts';
import { covers, serviceReachedAs } from './hosts.ts';
import { hostsOf } from './istio/names.ts';
import type { ServiceName } from './types.ts';

/** The Service of that name, or the Knative object that it is made for. */
export function serviceObjectNamed(snapshot: Snapshot, { namespace, name }: ServiceName): KubeObject | undefined {
  return snapshot.get(Kind.Service, namespace, name) ?? knativeServiceNamed(snapshot, namespace, name)?.object;
}

export const serviceEntryFor = derive((snapshot, host: string): KubeObject | undefined =>
  snapshot.list(Kind.ServiceEntry).find((entry) => hostsOf(entry).some((pattern) => covers(pattern, host))),
);

/** Whether a request for this host would come from inside the cluster. */
export function isClusterName(snapshot: Snapshot, host: string): boolean {
  const name = serviceReachedAs(host);
  return (
    /\.svc(\.cluster\.local)?$/.test(host) || (name !== undefined && serviceObjectNamed(snapshot, name) !== undefined)
  );
}
