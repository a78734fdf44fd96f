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

  const serving = tablesFor(snapshot, host).filter(isServing);
  const elsewhere = [...new Set(serving.map(describeAddress))];
  if (elsewhere.length > 0)
    return `${fact} The host is served ${listed(elsewhere)}.${translationHint(serving, request)}`;
  const [unattached] = objectsNaming(snapshot, host).filter(({ kind }) => kind !== 'Gateway');
  return unattached ? `${fact} ${describeObject(unattached)} names the host, but no entry point takes it.` : fact;
}

/** A clause that says why the Snapshot may lack routes; undefined if it has them all. */
export function whyRoutesMayBeMissing(snapshot: Snapshot): string | undefined {
  return ROUTE_KINDS.map((kind) => whyUnread(snapshot, kind)).find((reason) => reason !== undefined);
}

/** Where the Service that istioctl installs for a gateway leads its ports. */
const USUAL_TARGET_PORTS: Readonly<Record<number, number>> = { 80: 8080, 443: 8443 };

function translationHint(tables: readonly HostTable[], { port, scheme }: HttpRequest): string {
  const target = USUAL_TARGET_PORTS[port];
  const mayLead = (it: HostTable): boolean =>
    it.entry.type === 'ISTIO_GATEWAY' && !it.viewpoint && it.scheme === scheme && it.port === target;
  return target && tables.some(mayLead)
    ? ` That gateway's Service is not in view, and may lead port ${port} to ${target}, as the one from istioctl does. If so, trace port ${target}.`
    : '';
}

function describeAddress(table: HostTable): string {
  if (table.entry.type === 'MESH') return 'inside the mesh (gateway: mesh)';
  const ports = portsOf(table).map(String);
  const on = ports.length > 0 ? ` on port ${listed(ports, 'or')}` : '';
  return `over ${table.scheme.toUpperCase()}${on} by ${table.entry.label}`;
}
