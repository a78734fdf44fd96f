import { perObject } from '../../../../common/collections.ts';
import { Budget } from '../../../model/budget.ts';
import { isWildcard, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { objectsNaming } from '../lookup/route-index.ts';
import { type TraceRequest, USUAL_PORT } from '../request.ts';
import { areUnranked } from '../table/ranking.ts';
import { ordinaryRows, portsOf } from '../table/rows.ts';
import { serviceEntryFor } from '../table/services.ts';
import type { HostTable, Row } from '../table/types.ts';
import { portsOfService } from '../trace/backends.ts';
import { candidateTables } from '../trace/entry.ts';
import { type Place, type RequestSet, RequestSpace, type Search } from './request-space.ts';
import { SetIndex } from './set-index.ts';

/** For all questions of one `TableSpace`. */
const STEPS_PER_TABLE = 3_000_000;

/** A host under a wildcard that nothing names by itself; any other host is its own example. */
export function exampleHost(snapshots: readonly Snapshot[], pattern: string): string {
  if (!isWildcard(pattern)) return pattern;
  const under = (label: string): string => `${label}${pattern === '*' ? '.invalid' : pattern.slice(1)}`;
  let label = 'any';
  while (snapshots.some((snapshot) => objectsNaming(snapshot, under(label)).length > 0)) label += '-other';
  return under(label);
}

/** Where to send a request so that it reaches this table of a host or wildcard. */
function placeOf(snapshot: Snapshot, pattern: string, table: HostTable): Place {
  const host = exampleHost([snapshot], pattern);
  const [port = meshPortsOf(snapshot, host)[0] ?? USUAL_PORT[table.scheme]] =
    table.entry.type === 'MESH' ? portsOf(table) : reachingPorts(snapshot, host, table);
  return { scheme: table.scheme, host, port, wildcard: isWildcard(pattern) ? pattern : undefined };
}

export function meshPortsOf(snapshot: Snapshot, host: string): number[] {
  const name = serviceReachedAs(host);
  const service = (name && snapshot.get(Kind.Service, name.namespace, name.name)) ?? serviceEntryFor(snapshot, host);
  return (service ? portsOfService(service) : []).flatMap(
    (it) => it.at('port').number() ?? it.at('number').number() ?? [],
  );
}

/** Names the entry point only where the request would not find it by itself. */
function aimedAt(
  snapshot: Snapshot,
  { entry }: HostTable,
  { scheme, port, host }: Place,
  request: TraceRequest,
): TraceRequest {
  const [only, another] = candidateTables(snapshot, { scheme, port, authority: host }, undefined);
  const isPlain = only?.entry.id === entry.id && !another && entry.type !== 'MESH';
  return isPlain ? request : { ...request, gateway: entry.gateway };
}

const indexed = perObject((table: HostTable) => {
  const rows = ordinaryRows(table);
  return {
    rows,
    positions: new Map(rows.map((row, at) => [row, at])),
    index: new SetIndex(rows.map((it) => it.match)),
  };
});

/** The rows that are sure to be tried before this one. Those that can take none of its requests are mostly left out. */
export function rowsAbove(table: HostTable, row: Row, within: readonly RequestSet[] = []): Row[] {
  // Most tables have one row.
  if (row === table.rows[0]) return [];
  const { rows, positions, index } = indexed(table);
  const own = positions.get(row) ?? rows.length;
  return index
    .near([row.match, ...within])
    .filter((position) => position < own)
    .map((position) => rows[position] as Row)
    .filter((other) => !areUnranked(other, row));
}

/** The questions that findings and the Routes page ask of one table. */
export class TableSpace {
  readonly rows: readonly Row[];
  readonly #table: HostTable;
  readonly #budget = new Budget(STEPS_PER_TABLE);
  readonly #space: RequestSpace;
  readonly #aim: (request: TraceRequest) => TraceRequest;
  #isCutShort = false;

  constructor(snapshot: Snapshot, pattern: string, table: HostTable) {
    this.rows = indexed(table).rows;
    this.#table = table;
    const place = placeOf(snapshot, pattern, table);
    this.#space = new RequestSpace(place, this.#budget);
    this.#aim = (request) => aimedAt(snapshot, table, place, request);
  }

  /** Whether a question so far went unanswered, so that finding nothing proves nothing. */
  get isCutShort(): boolean {
    return this.#isCutShort;
  }

  /** `rowsAbove`, while the budget lasts. */
  above(row: Row, within: readonly RequestSet[] = []): Row[] {
    this.#isCutShort ||= this.#budget.exhausted;
    const rows = this.#budget.exhausted ? [] : rowsAbove(this.#table, row, within);
    this.#budget.spend(rows.length >> 3);
    return rows;
  }

  mayOverlap(a: Row, b: Row): boolean {
    return this.#space.mayOverlap(a.match, b.match);
  }

  /** A request that this row wins, and that is in all of `within` too. */
  wonBy(row: Row, within: readonly RequestSet[] = []): Search {
    return this.find(
      [row.match, ...within],
      this.above(row, within).map(({ match }) => match),
    );
  }

  find(within: readonly RequestSet[], outside: readonly RequestSet[] = []): Search {
    const search = this.#space.find(within, outside);
    this.#isCutShort ||= search.state === 'undecided';
    return search;
  }

  /** A request that was found here, as the tracer must be given it to reach this table. */
  aim(request: TraceRequest): TraceRequest {
    return this.#aim(request);
  }
}

/** Picks a port that leads to this table: another server may listen on the number that a Service maps to it. */
function reachingPorts(snapshot: Snapshot, host: string, table: HostTable): number[] {
  return portsOf(table).filter((port) => {
    if (port === table.port) return true;
    const [reached] = candidateTables(snapshot, { scheme: table.scheme, port, authority: host }, table.entry.gateway);
    return reached?.port === table.port;
  });
}
