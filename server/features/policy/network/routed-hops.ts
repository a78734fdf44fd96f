import { uniqueBy } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hostsServedBy } from '../../routes/lookup/served-hosts.ts';
import { tablesFor } from '../../routes/lookup/tables.ts';
import { USUAL_PORT } from '../../routes/request.ts';
import { rowsOfRoute } from '../../routes/table/rows.ts';
import type { DeliveryReason } from '../../routes/table/types.ts';
import { type Backend, resolveBackend } from '../../routes/trace/backends.ts';
import { lastHopsOf } from '../../routes/trace/last-hop.ts';
import { arrivalAt } from '../../routes/trace/walk.ts';

/** What network policies say of the way from a route's proxy to one of its backends. */
export interface RoutedHop {
  readonly host: string;
  readonly backend: Backend;
  readonly origin: Origin;
  /** Undefined unless they say the same for all of its pods. */
  readonly reason: DeliveryReason | undefined;
}

export function routedHopsOf(snapshot: Snapshot, route: KubeObject): RoutedHop[] {
  const hops = hostsServedBy(snapshot, route).flatMap((host) =>
    tablesFor(snapshot, host)
      .filter(({ entry }) => entry.type !== 'MESH')
      .flatMap((table) =>
        rowsOfRoute(table, route).flatMap((row) => {
          const { action } = row.rule;
          const destinations = action.type === 'forward' ? action.destinations : [];
          return destinations.flatMap((destination) => {
            const resolution = resolveBackend(
              snapshot,
              destination,
              arrivalAt(table, table.port ?? USUAL_PORT[table.scheme], row),
            );
            if (resolution.state !== 'backend' || destination.weight === 0) return [];
            const { backend } = resolution;
            const reasons = lastHopsOf(snapshot, table, destination, backend).map((way) =>
              way.find(({ cause }) => cause === 'NETWORK_POLICY'),
            );
            const isAlike = reasons.every((it) => it?.status === reasons[0]?.status);
            return { host, backend, origin: destination.origin, reason: isAlike ? reasons[0] : undefined };
          });
        }),
      ),
  );
  return uniqueBy(hops, ({ backend, reason }) => JSON.stringify([backend, reason?.status]));
}
