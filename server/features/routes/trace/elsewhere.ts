import { counted } from '../../../../common/text.ts';
import { unrenderedReleases } from '../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { tablesFor } from '../lookup/tables.ts';
import { claimsInMesh, claimsOnHost, type HostClaims } from '../other-servers/claims-on-host.ts';
import type { Proviso } from '../proviso.ts';
import { type HttpRequest, hostIn } from '../request.ts';
import type { HostTable } from '../table/types.ts';
import type { Outcome } from './types.ts';
import { whyRoutesMayBeMissing } from './unserved.ts';

export interface Elsewhere extends HostClaims {
  /** What a definite answer takes for granted. */
  readonly assumptions: (outcome: Outcome) => string[];
}

/** What could serve a request, besides the table that it was traced through. */
export function whatElseMayServe(snapshot: Snapshot, request: HttpRequest, table: HostTable | undefined): Elsewhere {
  const host = hostIn(request.authority);
  const { direct, remote } =
    table?.viewpoint?.type === 'SIDECAR' ? { direct: [], remote: [] } : claimsOnHost(snapshot, host);
  const inMesh = table?.entry.type === 'MESH' && direct.length === 0 ? claimsInMesh(snapshot, table.virtualHost) : [];
  const unread = whyRoutesMayBeMissing(snapshot);
  const charts = unrenderedReleases(snapshot).length;
  return {
    direct: [...direct, ...inMesh],
    remote: [
      ...(table ? [] : tlsBeyondIngress(snapshot, request, host)),
      ...remote,
      ...(unread ? [unseenRoute(unread)] : []),
    ],
    assumptions: (outcome) => [
      ...(unread ? [`No route that we cannot see takes the request first: ${unread}.`] : []),
      ...(charts > 0 && outcome === 'NO_ROUTE'
        ? [`No chart serves the host. The values of ${counted(charts, 'release')} were read, and do not name it.`]
        : []),
    ],
  };
}

function unseenRoute(why: string): Proviso {
  const clause = 'a route that we cannot see takes it';
  return { cause: 'NOT_READ', clause, reason: `But a route that we cannot see may: ${why}.`, mayServe: true };
}

/** An Ingress needs no `tls` for HTTPS: a load balancer may end it, or the controller use its default certificate. */
function tlsBeyondIngress(snapshot: Snapshot, { scheme, port }: HttpRequest, host: string): Proviso[] {
  const tables = scheme === 'https' && port === 443 ? tablesFor(snapshot, host) : [];
  const plain = tables.filter(({ entry, knowsListeners }) => entry.type === 'INGRESS_CLASS' && !knowsListeners);
  return plain.slice(0, plain.every((table) => table.scheme === 'http') ? 1 : 0).map(({ entry }) => ({
    cause: 'NOT_MODELLED',
    clause: 'it is served with a default certificate',
    reason: `No Ingress has TLS for the host, but the controller of ${entry.label}, or a load balancer before it, may have a certificate of its own.`,
  }));
}
