import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { Field, type Origin } from '../../../../common/field.ts';
import { describeObject, keyOf, type ObjectRef } from '../../../../common/object.ts';
import { breadth } from '../../../model/kube/hosts.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { tablesFor } from '../lookup/tables.ts';
import { describeBackendsOf } from '../other-servers/foreign-backends.ts';
import { foreignRoutesByHost } from '../other-servers/foreign-routes.ts';
import type { Scheme, TraceRequest } from '../request.ts';
import { TableSpace } from '../request-space/table-space.ts';
import { writtenOrigin } from '../table/authorship.ts';
import { GUARD_WORDS } from '../table/interceptor.ts';
import {
  conditionsOf,
  describeAnswer,
  describeEffects,
  describeRedirect,
  describeRow,
  type NumberedRule,
  numberedRules,
} from '../table/numbering.ts';
import { ordinaryRows, portsOf } from '../table/rows.ts';
import { serviceBehind } from '../table/targets.ts';
import type { Condition, Destination, EntryPoint, HostTable, LeftOut, Row } from '../table/types.ts';
import { type Backend, resolveBackend } from '../trace/backends.ts';
import { isServing } from '../trace/entry.ts';
import { backendObject } from '../trace/explain.ts';
import { type BackendPods, podsOf } from '../trace/pods.ts';
import { tidyPercent } from '../trace/trace.ts';
import { describeBackend } from '../trace/words.ts';

/** A host's rules in their effective order, once for all the entry points and ports that share it. */
export interface RuleTable {
  readonly entries: readonly {
    readonly entry: EntryPoint;
    readonly ports: readonly string[];
    readonly listeners: readonly Listening[];
  }[];
  readonly ruleCount: number;
  /** The rules at these places, which count from 0. */
  readonly rules: (start: number, end: number) => readonly ListedRule[];
  readonly leftOut: readonly LeftOut[];
  readonly unknown: string | undefined;
}

interface Listening {
  readonly scheme: Scheme;
  readonly port: number;
}

export interface ListedRule {
  readonly number: number;
  readonly name: string | undefined;
  readonly origin: Origin;
  /** Any one of them selects the rule. */
  readonly matches: readonly string[];
  readonly conditions: readonly (readonly Condition[])[];
  readonly answer: string | undefined;
  readonly destinations: readonly ListedDestination[];
  readonly effects: readonly string[];
  /** A request that this rule wins. */
  readonly example: TraceRequest | undefined;
  /** It is proven to win no request here. */
  readonly shadowed: boolean;
  /** The budget ran out before it was found to win a request, or none. */
  readonly undecided: boolean;
}

export interface ListedDestination {
  readonly label: string;
  /** Undefined for a share that is redirected. */
  readonly backend?: Backend;
  readonly percent: number;
  readonly object: ObjectRef | undefined;
  readonly fault: string | undefined;
  readonly pods: BackendPods | undefined;
}

export function ruleTablesOf(snapshot: Snapshot, host: string): RuleTable[] {
  return [...modelledTablesOf(snapshot, host), ...foreignTablesOf(snapshot, host)];
}

function modelledTablesOf(snapshot: Snapshot, host: string): RuleTable[] {
  return distinctTables(snapshot, host).map(({ table, position, lines, entries, leftOut }) => ({
    entries,
    ruleCount: lines.length,
    rules: (start, end) => {
      const reach = reachOfRules(snapshot, host, `${position}`, `${start}`, `${end}`);
      return lines
        .slice(start, end)
        .map((line, index) => ({ ...listRule(snapshot, table, line), ...(reach[index] as Reach) }));
    },
    leftOut,
    unknown: table.unknown,
  }));
}

/** The first of each group of tables that have the same rules. No pod is read, so a pod's change keeps it. */
const distinctTables = derive((snapshot, host: string) => {
  const tables = tablesFor(snapshot, host).flatMap((table, position) =>
    isServing(table) || table.unknown || (ordinaryRows(table).length === 0 && table.leftOut.length > 0)
      ? { table, position, lines: numberedRules(snapshot, table) }
      : [],
  );
  // A host's own rules come before those that a wildcard lends it.
  tables.sort((a, b) => breadth(a.table.virtualHost) - breadth(b.table.virtualHost));
  const alike = groupBy(tables, ({ table, lines }) => JSON.stringify([table.unknown, lines.map(signatureOf)]));
  return [...alike.values()].map((group) => {
    const members = group.map(({ table }) => table);
    const leftOut = members
      .flatMap((table) => table.leftOut)
      .map((it) => ({ ...it, origin: writtenOrigin(snapshot, it.origin) }));
    return {
      ...(group[0] as (typeof tables)[number]),
      entries: [...groupBy(members, ({ entry }) => entry.id).values()].map((same) => {
        const all = same.flatMap((table) => portsOf(table).map((port) => ({ scheme: table.scheme, port })));
        const listeners = uniqueBy(all, describeListening);
        return { entry: (same[0] as HostTable).entry, ports: listeners.map(describeListening), listeners };
      }),
      leftOut: uniqueBy(leftOut, ({ origin, reason }) => `${keyOf(origin.object)} ${origin.path} ${reason}`),
    };
  });
});

function signatureOf({ origin, rule, rows }: NumberedRule): unknown {
  return [keyOf(origin.object), origin.path, rows.map(describeRow), describeAnswer(rule), describeGuards(rows)];
}

/** `needs a login (the middleware staff)`. */
function describeGuards(rows: readonly Row[]): string[] {
  const guards = rows
    .flatMap(({ interceptors = [] }) => interceptors)
    .flatMap(({ guard, opaque, name }) => (guard && !opaque ? `needs ${GUARD_WORDS[guard]} (${name})` : []));
  return [...new Set(guards)];
}

function describeListening({ scheme, port }: Listening): string {
  return `${scheme.toUpperCase()} ${port}`;
}

type Reach = Pick<ListedRule, 'example' | 'shadowed' | 'undecided'>;

/** Remembered apart from the pods, as the search is the costly part of a page. */
const reachOfRules = derive(
  (snapshot, host: string, tableIndex: string, start: string, end: string): readonly Reach[] => {
    const table = tablesFor(snapshot, host)[Number(tableIndex)];
    if (!table) return [];
    const space = new TableSpace(snapshot, host, table);
    return numberedRules(snapshot, table)
      .slice(Number(start), Number(end))
      .map(({ rows }) => {
        const searches = rows.map((row) => space.wonBy(row));
        const found = searches.find((search) => search.state === 'found');
        const shadowed = searches.every(({ state }) => state === 'none');
        return { example: found && space.aim(found.request), shadowed, undecided: !found && !shadowed };
      });
  },
);

function listRule(snapshot: Snapshot, table: HostTable, line: NumberedRule): Omit<ListedRule, keyof Reach> {
  const { number, name, origin, rule, rows } = line;
  const destinations = rule.action.type === 'forward' ? rule.action.destinations : [];
  const total = destinations.reduce((sum, { weight }) => sum + weight, 0);
  return {
    number,
    name,
    origin,
    matches: uniqueBy(rows, describeRow).map(describeRow),
    conditions: uniqueBy(rows, describeRow).map(conditionsOf),
    answer: describeAnswer(rule),
    destinations: destinations.map((destination) => ({
      ...listDestination(snapshot, table, destination),
      percent: total > 0 ? tidyPercent((100 * destination.weight) / total) : 0,
    })),
    effects: [...describeGuards(rows), ...describeEffects(rule)],
  };
}

function listDestination(
  snapshot: Snapshot,
  table: HostTable,
  destination: Destination,
): Omit<ListedDestination, 'percent'> {
  const { instead, origin } = destination;
  if (instead?.type === 'redirect') {
    return { label: describeRedirect(instead.redirect), object: undefined, fault: undefined, pods: undefined };
  }
  const resolution = resolveBackend(snapshot, destination, { port: table.port, viewpoint: table.viewpoint });
  const backend = resolution.state === 'backend' ? resolution.backend : asWritten(destination);
  const elsewhere = backend.namespace && backend.namespace !== origin.object.metadata.namespace;
  const fault = instead?.reason ?? (resolution.state === 'unusable' ? resolution.reason : undefined);
  return {
    label: `${elsewhere ? `${backend.namespace}/` : ''}${describeBackend(backend)}`,
    backend,
    object: backendObject(snapshot, backend),
    fault,
    pods: fault ? undefined : podsOf(snapshot, backend),
  };
}

function asWritten({ target, port, subset }: Destination): Backend {
  const name = target.type === 'host' ? (serviceBehind(target) ?? { namespace: '', name: target.host }) : target;
  return { namespace: name.namespace, service: name.name, port: typeof port === 'number' ? port : undefined, subset };
}

/** Their hosts and backends are shown, and nothing is said of their rules. */
function foreignTablesOf(snapshot: Snapshot, host: string): RuleTable[] {
  return (foreignRoutesByHost(snapshot).get(host) ?? []).map((route) => {
    const backends = describeBackendsOf(snapshot, route);
    const rule: ListedRule = {
      number: 1,
      name: undefined,
      origin: Field.of(route, 'spec'),
      matches: ['not known'],
      conditions: [],
      answer: backends ? `Among its backends: ${backends}` : 'Not known',
      destinations: [],
      effects: [],
      example: undefined,
      shadowed: false,
      undecided: false,
    };
    return {
      entries: [],
      ruleCount: 1,
      rules: (start, end) => [rule].slice(start, end),
      leftOut: [],
      unknown: `${describeObject(route)} is a kind of route that is not modelled.`,
    };
  });
}
