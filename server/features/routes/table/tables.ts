import { derive } from '../../../model/snapshot/derive.ts';
import { gatewayApiTables } from './gateway-api/tables.ts';
import { ingressTables } from './ingress-tables.ts';
import { withInterceptors } from './interceptors/attach.ts';
import { istioGatewayTables } from './istio/gateway-tables.ts';
import { meshTables } from './istio/mesh-tables.ts';
import { knativeTables, withStaleIngresses } from './knative-tables.ts';
import type { HostTable, Row } from './types.ts';

/**
 * What each entry point does with a host, on each port. Only objects that name the host, or a wildcard over it, are
 * read. For a wildcard, it is what happens to the names under it that have no table of their own.
 */
export const tablesFor = derive((snapshot, host: string): readonly HostTable[] =>
  withStaleIngresses(snapshot, host, [
    ...withInterceptors(snapshot, [
      ...istioGatewayTables(snapshot, host),
      ...gatewayApiTables(snapshot, host),
      ...ingressTables(snapshot, host),
    ]),
    ...knativeTables(snapshot, host),
    ...meshTables(snapshot, host),
  ]),
);

/** Without the routes that only Knative's own prober takes. */
export function ordinaryRows({ rows }: HostTable): Row[] {
  return rows.filter(({ rule }) => !rule.probe);
}

/** The ports that reach a table, the usual ones first. */
export function portsOf({ port, servicePorts }: HostTable): number[] {
  const isUsual = (it: number): number => Number(it === 80 || it === 443);
  return [...(port === undefined ? [] : [port]), ...servicePorts].sort((a, b) => isUsual(b) - isUsual(a));
}
