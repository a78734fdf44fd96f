import { groupBy, perObject } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { Interceptor } from './interceptor.ts';
import type { Action, HostTable, Row, Rule } from './types.ts';

/** A row for every request, which follows from a setting and not from a rule that someone wrote. */
export function implicitRow(api: Rule['api'], origin: Origin, name: string, action: Action): Row {
  return {
    rule: { api, origin, name, action, backendRefs: [], traits: [], implicit: true },
    match: { origin, conditions: [] },
    owner: origin.object,
    rank: [],
  };
}

export function httpsRedirectRow(api: Rule['api'], origin: Origin): Row {
  const redirect = { status: 301, scheme: 'https', port: 'authority' } as const;
  return implicitRow(api, origin, 'HTTPS redirect', { type: 'redirect', redirect });
}

/** Without the routes that only Knative's own prober takes. */
export function ordinaryRows({ rows }: HostTable): Row[] {
  return rows.filter(({ rule }) => !rule.probe);
}

const rowsByRoute = perObject(({ rows }: HostTable) => groupBy(rows, ({ rule }) => rule.origin.object));

/** Those whose rules are written in this object. */
export function rowsOfRoute(table: HostTable, route: KubeObject): readonly Row[] {
  return rowsByRoute(table).get(route) ?? [];
}

/** The ports that reach a table, the usual ones first. */
export function portsOf({ port, servicePorts }: HostTable): number[] {
  const isUsual = (it: number): number => Number(it === 80 || it === 443);
  return [...(port === undefined ? [] : [port]), ...servicePorts].sort((a, b) => isUsual(b) - isUsual(a));
}

export function withRows(table: HostTable, change: (row: Row) => Partial<Row>): HostTable {
  return { ...table, rows: table.rows.map((row) => ({ ...row, ...change(row) })) };
}

/** Adds to what each row's requests meet on their way. */
export function withInterceptors(table: HostTable, more: (row: Row) => readonly Interceptor[]): HostTable {
  const idle = table.scheme === 'https' ? 'HTTPS_REDIRECT' : 'CLIENT_CERTIFICATE';
  return withRows(table, (row) => ({
    interceptors: [...(row.interceptors ?? []), ...more(row).filter(({ guard }) => guard !== idle)],
  }));
}
