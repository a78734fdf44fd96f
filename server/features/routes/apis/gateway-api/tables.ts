// One table for each port of each Gateway that a host's routes ask for.

import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { describeObject, type KindId, type KubeObject, kindIdOf } from '../../../../../common/object.ts';
import { kindsOf } from '../../../../model/feature.ts';
import { bestPattern, breadth, covers, narrower } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { whyMayExist } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { isConnection, type Scheme } from '../../request.ts';
import type { RouteFinder, WrittenRule } from '../../table/extension-points.ts';
import { withInterceptors, withRows } from '../../table/rows.ts';
import type { EntryPoint, HostTable, LeftOut, Row } from '../../table/types.ts';
import { withMiddlewares } from '../traefik/extension-refs.ts';
import { admissionOf, hostnamesOf, protocolsFor, SCHEMES } from './attachment.ts';
import { influencesAt, interceptorsAt } from './filters.ts';
import {
  classOf,
  type GatewayListener,
  gatewayNamed,
  gatewayOf,
  listenersAt,
  type Parent,
  parentsOf,
  reaches,
} from './gateways.ts';
import { type Attached, type Implementation, runs } from './implementation.ts';
import { isGrpcRoute, isHttpRoute, type Lowered, rankedRows } from './ranked-rows.ts';
import { specification } from './specification.ts';

/** A route that covers the host, with its parents at one Gateway. */
interface Candidate {
  readonly route: KubeObject;
  readonly rules: readonly WrittenRule[];
  readonly parents: readonly Parent[];
}

/** One port of a Gateway, as the requests for one host meet it. */
interface Site {
  readonly snapshot: Snapshot;
  readonly implementation: Implementation;
  /** The filters and policies that are no interceptors here: those that it builds in, and other controllers' own. */
  readonly settled: readonly KindId[];
  readonly host: string;
  /** The listeners that cover the host, the most specific first. */
  readonly fitting: readonly [GatewayListener, ...GatewayListener[]];
}

export function gatewayApiTables(
  snapshot: Snapshot,
  host: string,
  finder: RouteFinder,
  implementations: readonly Implementation[],
): HostTable[] {
  const covering = finder
    .covering(host)
    .filter((route) => finder.kindOf(route)?.api === 'GATEWAY_API' && bestPattern(hostnamesOf(route), host));
  // A TCPRoute takes any name, so it is listed under `*` and not again under each host that has routes of its own.
  const isNamed = covering.some((route) => bestPattern(hostnamesOf(route), host) !== '*');
  const candidates = covering
    .filter((route) => !isNamed || kindIdOf(route) !== Kind.TcpRoute)
    .flatMap((route) =>
      [...groupBy(parentsOf(snapshot, route), ({ gateway }) => gateway)].map(([gateway, parents]) => {
        return { gateway, route, parents, rules: finder.kindOf(route)?.rulesOf?.(route) ?? [] };
      }),
    );
  return [...groupBy(candidates, ({ gateway }) => gateway)].flatMap(([gateway, own]) => {
    if (!gatewayNamed(snapshot, gateway)) return unreadGatewayTables(snapshot, gateway, host, own);
    const implementation: Implementation = implementations.find((it) => runs(snapshot, gateway, it)) ?? specification;
    const foreign = implementation === specification ? [] : implementations.filter((it) => it !== implementation);
    const settled = [...(implementation.understands ?? []), ...foreign.flatMap(kindsOf)];
    return fittingByPort(listenersAt(snapshot, gateway), host)
      .filter(([{ protocol }]) => protocol !== 'TCP' || !isNamed)
      .map((fitting) => tableAt({ snapshot, implementation, settled, host, fitting }, own))
      .flatMap((table) => implementation.asReached?.(snapshot, table) ?? table);
  });
}

export function gatewayEntry(gateway: string): EntryPoint {
  return { id: `gateway ${gateway}`, type: 'GATEWAY', gateway, label: `Gateway ${gateway}`, internal: false };
}

/** The SNI chooses among the HTTPS and TLS listeners of a port alike. */
function fittingByPort(listeners: readonly GatewayListener[], host: string): Site['fitting'][] {
  const fitting = listeners
    .filter(({ protocol, hostname, conflict }) => SCHEMES.has(protocol) && !conflict && covers(hostname, host))
    .sort((a, b) => breadth(a.hostname) - breadth(b.hostname));
  const goesBySni = ({ protocol }: GatewayListener): boolean => protocol === 'HTTPS' || protocol === 'TLS';
  const losesSni = (own: GatewayListener): boolean =>
    goesBySni(own) &&
    fitting.some((it) => goesBySni(it) && it.port === own.port && breadth(it.hostname) < breadth(own.hostname));
  return [...groupBy(fitting, ({ protocol, port }) => `${protocol} ${port}`).values()].flatMap(([best, ...others]) =>
    best && !losesSni(best) ? [[best, ...others] as const] : [],
  );
}

function tableAt(site: Site, candidates: readonly Candidate[]): HostTable {
  const { snapshot, implementation, host, fitting } = site;
  const outcomes = candidates
    .filter(({ route }) => protocolsFor(route).includes(fitting[0].protocol))
    .map((candidate) => attach(site, candidate));
  const attached = outcomes.flatMap((it) => it.attached ?? []);
  const lowered = attached.map((it) => ({ ...it, rows: implementation.rowsOf(snapshot, it, attached) }));
  const serving = lowered.filter(({ rows }) => rows.length > 0);
  const virtualHost = bestPattern(
    serving.map((it) => it.virtualHost),
    host,
  );
  const isKept = (it: Lowered): boolean =>
    it.rows.length > 0 && (implementation.hostnames !== 'BEST' || it.virtualHost === virtualHost);
  const kept = lowered.filter(isKept);
  const listener = kept.find((it) => it.virtualHost === virtualHost)?.listener ?? fitting[0];
  const scheme = SCHEMES.get(listener.protocol) ?? 'http';
  const settings = implementation.settingsAt?.(snapshot, listener) ?? {};
  const order = rankedRows(kept, implementation);
  const table: HostTable = {
    entry: gatewayEntry(gatewayOf(listener.gateway)),
    listener: listener.origin,
    scheme,
    port: listener.port,
    servicePorts: [],
    virtualHost: virtualHost ?? listener.hostname,
    ...order,
    ...(isConnection(scheme) ? {} : settings),
    unusableBackend: (order.unusableBackend?.status && settings.unusableBackend) || order.unusableBackend,
    leftOut: [
      ...outcomes.flatMap((it) => it.leftOut ?? []),
      ...lowered.flatMap((it) => {
        const rules = implementation.leftOutOf?.(snapshot, it) ?? [];
        return isKept(it) || rules.length > 0 ? rules : droppedBy(implementation, it, virtualHost);
      }),
    ],
    assumptions: [...assumptionsAt(site), ...(settings.assumptions ?? [])],
    unknown:
      settings.unknown ??
      implementation.doubtAbout?.(order.rows) ??
      listener.doubt ??
      outcomes.find((it) => it.doubt)?.doubt ??
      (implementation === specification ? whyKindsClash(kept) : undefined),
  };
  const listeners = new Map(kept.map((it) => [it.route, it.listener]));
  return withAttachments(snapshot, table, (row) => listeners.get(row.owner), site.settled);
}

function attach(
  { snapshot, implementation, host, fitting }: Site,
  { route, rules, parents }: Candidate,
): { attached?: Attached; leftOut?: LeftOut; doubt?: string | undefined } {
  const [best] = fitting;
  const { serves = (listener) => listener === best } = implementation;
  const hostnames = hostnamesOf(route).filter((hostname) => covers(hostname, host));
  const ways = fitting
    .flatMap((listener) =>
      hostnames.map((hostname) => ({ listener, hostname, virtualHost: narrower(hostname, listener.hostname) })),
    )
    .filter(
      ({ listener, virtualHost }) =>
        serves(listener, virtualHost, fitting) && parents.some((it) => reaches(it, listener)),
    )
    .sort((a, b) => breadth(a.virtualHost) - breadth(b.virtualHost) || breadth(a.hostname) - breadth(b.hostname))
    .map((way) => ({ way, admission: admissionOf(snapshot, way.listener, route) }));
  const chosen = ways.find(({ admission }) => admission.state !== 'refused') ?? ways[0];
  const { origin } = parents.find((it) => chosen && reaches(it, chosen.way.listener)) ?? (parents[0] as Parent);
  if (!chosen)
    return {
      leftOut: { origin, reason: `It does not name the listener ${best.name}, which takes this host and port.` },
    };
  const { way, admission } = chosen;
  const unserved = implementation.whyUnserved?.(snapshot, way.listener);
  if (unserved) return { leftOut: { origin, reason: `The listener ${way.listener.name} serves nothing. ${unserved}` } };
  if (admission.state === 'refused')
    return { leftOut: { origin, reason: `The listener ${way.listener.name} ${admission.reason}.` } };
  const doubt =
    admission.state === 'unknown'
      ? `Whether the listener ${way.listener.name} admits ${describeObject(route)} is not known: ${admission.reason}.`
      : undefined;
  return { attached: { route, rules, ...way }, doubt };
}

function droppedBy({ name }: Implementation, { route, rows, virtualHost }: Lowered, best: string | undefined): LeftOut {
  if (rows.length === 0)
    return { origin: { object: route, path: ['spec', 'rules'] }, reason: `${name} builds none of its rules.` };
  return {
    origin: { object: route, path: ['spec', 'hostnames'] },
    reason: `It serves ${virtualHost}, but ${name} takes the more specific ${best}, and never falls back.`,
    hiddenRows: rows,
  };
}

function assumptionsAt({ snapshot, implementation, fitting: [{ gateway, port }] }: Site): string[] {
  const name = gatewayOf(gateway);
  const isGuessed = implementation !== specification && !classOf(snapshot, name);
  const conflicted = listenersAt(snapshot, name).find(
    (it) => it.conflict && it.port === port && it.origin.object === gateway,
  );
  return [
    ...(isGuessed
      ? [`The controller is ${implementation.name}. The GatewayClass is not in view, so that goes by its name.`]
      : []),
    ...(conflicted ? [`The Gateway serves its other listeners, although ${conflicted.name} has a conflict.`] : []),
  ];
}

/** The specification lets an implementation refuse one of them. */
function whyKindsClash(routes: readonly Attached[]): string | undefined {
  const rivalOf = ({ virtualHost }: Attached): Attached | undefined =>
    routes.find((it) => isHttpRoute(it.route) && it.virtualHost === virtualHost);
  const grpc = routes.find((it) => isGrpcRoute(it.route) && rivalOf(it));
  const http = grpc && rivalOf(grpc);
  return (
    http &&
    `${describeObject(grpc.route)} and ${describeObject(http.route)} share a hostname, and an implementation may refuse the newer.`
  );
}

function withAttachments(
  snapshot: Snapshot,
  table: HostTable,
  listenerOf: (row: Row) => GatewayListener | undefined,
  settled: readonly KindId[],
): HostTable {
  const named = withRows(table, (row) => ({
    influences: [...(row.influences ?? []), ...influencesAt(snapshot, listenerOf(row), row, settled)],
  }));
  return withMiddlewares(
    snapshot,
    withInterceptors(named, (row) => interceptorsAt(snapshot, listenerOf(row), row, settled)),
  );
}

/** The routes can be shown, but not the listeners that they would attach to. */
function unreadGatewayTables(
  snapshot: Snapshot,
  gateway: string,
  host: string,
  candidates: readonly Candidate[],
): HostTable[] {
  const [namespace = '', name = ''] = gateway.split('/');
  const direct = candidates
    .flatMap(({ parents }) => parents)
    .find((it) => it.name === name && it.namespace === namespace);
  const kind = direct?.kind ?? Kind.Gateway;
  const why = whyMayExist(snapshot, kind, namespace, name);
  if (!why) return [];
  const routes = candidates.map(({ route, rules }): Lowered => {
    const hostname = bestPattern(hostnamesOf(route), host) ?? '*';
    const attached = { route, rules, listener: undefined, hostname, virtualHost: hostname };
    return { ...attached, rows: specification.rowsOf(snapshot, attached) };
  });
  const protocols = uniqueBy(
    routes.flatMap(({ route }) => protocolsFor(route)),
    (it) => it,
  );
  return protocols.map((protocol) => {
    const scheme: Scheme = SCHEMES.get(protocol) ?? 'http';
    const own = routes.filter(({ route }) => protocolsFor(route).includes(protocol));
    const { rows, ...order } = rankedRows(own, specification);
    const table = {
      entry: gatewayEntry(gateway),
      scheme,
      port: undefined,
      servicePorts: [],
      virtualHost:
        bestPattern(
          own.map(({ hostname }) => hostname),
          host,
        ) ?? '*',
      ...order,
      rows: rows.filter((row) => scheme === 'http' || !isRedirectToHttps(row)),
      leftOut: [],
      assumptions: [],
      unknown: `The listeners of ${kind.split('.')[0]} ${gateway} are not known: ${why}.`,
    };
    return withAttachments(snapshot, table, () => undefined, []);
  });
}

/** Such a rule is meant for a plain listener, whichever that is. */
export function isRedirectToHttps({ rule: { action } }: Pick<Row, 'rule'>): boolean {
  return (
    action.type === 'redirect' && action.redirect.scheme === 'https' && !action.redirect.host && !action.redirect.path
  );
}
