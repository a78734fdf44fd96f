import { describeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { istioGatewayNamed } from '../apis/istio/gateways.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { ROUTE_KINDS } from '../lookup/route-objects.ts';
import { tablesFor } from '../lookup/tables.ts';
import { type HttpRequest, hostIn } from '../request.ts';
import { portsOf } from '../table/rows.ts';
import type { HostTable } from '../table/types.ts';
import { whyUnread } from '../table/unread.ts';
import { isServing } from './entry.ts';

/** Why nothing takes a request, and where the host is served instead. */
export function whyUnserved(snapshot: Snapshot, request: HttpRequest, gateway: string | undefined): string {
  const host = hostIn(request.authority);
  const [namespace, name] = gateway?.split('/') ?? [];
  const isMissing =
    gateway && name && !istioGatewayNamed(snapshot, gateway) && snapshot.lacks(Kind.Gateway, namespace, name);
  const where = gateway ? ` at ${gateway}` : '';
  const fact = isMissing
    ? `There is no Gateway ${gateway}.`
    : `Nothing serves ${host} over ${request.scheme.toUpperCase()} on port ${request.port}${where}.`;

  const elsewhere = tablesFor(snapshot, host).filter(isServing).map(describeAddress);
  if (elsewhere.length > 0) return `${fact} The host is served ${listed([...new Set(elsewhere)])}.`;
  const [unattached] = objectsNaming(snapshot, host).filter(({ kind }) => kind !== 'Gateway');
  return unattached ? `${fact} ${describeObject(unattached)} names the host, but no entry point takes it.` : fact;
}

/** A clause that says why the Snapshot may lack routes; undefined if it has them all. */
export function whyRoutesMayBeMissing(snapshot: Snapshot): string | undefined {
  return ROUTE_KINDS.map((kind) => whyUnread(snapshot, kind)).find((reason) => reason !== undefined);
}

function describeAddress(table: HostTable): string {
  if (table.entry.type === 'MESH') return 'inside the mesh (gateway: mesh)';
  const ports = portsOf(table).map(String);
  const on = ports.length > 0 ? ` on port ${listed(ports, 'or')}` : '';
  return `over ${table.scheme.toUpperCase()}${on} by ${table.entry.label}`;
}
