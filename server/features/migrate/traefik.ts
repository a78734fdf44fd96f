// What a move to Traefik needs, and a move to another proxy does not.
import { Field } from '../../../common/field.ts';
import { compact } from '../../../common/json.ts';
import { describeObject } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import { toYaml } from '../../../common/yaml/read.ts';
import { Budget } from '../../model/budget.ts';
import { covers, isWildcard } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { hostnamesOf } from '../routes/apis/gateway-api/attachment.ts';
import { isHttpRoute } from '../routes/apis/gateway-api/ranked-rows.ts';
import { lengthToOutrank } from '../routes/apis/gateway-api/traefik.ts';
import { gatewayProtocolOf, SPOKEN } from '../routes/apis/traefik/connections.ts';
import { gatewayTraefiksIn } from '../routes/apis/traefik/listeners.ts';
import type { Sides } from '../routes/compare/addresses.ts';
import { USUAL_PORT } from '../routes/request.ts';
import { type Place, RequestSpace } from '../routes/request-space/request-space.ts';
import { exampleHost } from '../routes/request-space/table-space.ts';
import { ordinaryRows } from '../routes/table/rows.ts';
import type { Row } from '../routes/table/types.ts';
import type { NginxHost } from './nginx/hosts.ts';
import { settingsAt } from './nginx/source.ts';
import type { Cors, Source } from './source.ts';
import { usualTablesAt } from './targets.ts';
import { type Task, taskAt } from './task.ts';

const STEPS_PER_TABLE = 1_000_000;

/** The rows that HTTPRoutes give to one of a host's tables. */
interface RouteRows {
  readonly place: Place;
  readonly rows: readonly Row[];
}

export function traefikTasks(snapshot: Snapshot, host: NginxHost, source: Source): Task[] {
  return forwardingRowsOf(host).flatMap((row) => {
    const { cors } = source.settingsOf(row);
    const protocol = settingsAt(snapshot, host.controller, row).get('backend-protocol')?.value ?? 'HTTP';
    return [...(cors ? [corsTask(row, cors)] : []), ...(/^http$/i.test(protocol) ? protocolTasks(snapshot, row) : [])];
  });
}

export function traefikAssumptions(snapshot: Snapshot): string[] {
  return gatewayTraefiksIn(snapshot).length > 0
    ? []
    : [
        'Traefik’s options are not in view. It is taken to have an entry point with each listener’s port. Under its chart those are 8000 and 8443, and a listener on 80 or 443 serves nothing.',
      ];
}

/**
 * Traefik lets a broader host's longer path win. Where that would take guarded paths, or their redirect to HTTPS, this
 * is the length that the host's own paths need.
 */
export function leastLengthFor(after: Snapshot, gateway: string, host: NginxHost, source: Source): number | undefined {
  const guarded = forwardingRowsOf(host).filter((row) => source.guardsOf(row).length > 0);
  if (guarded.length === 0) return undefined;
  const lengths = rowsOvertaking(routeRowsOf(after, gateway, host.host), host.host, guarded).map(lengthToOutrank);
  return lengths.length > 0 ? Math.max(...lengths) : undefined;
}

/** A host that has moved already is not written again, so a wildcard that follows it may take its guarded paths. */
export function overtakenGuards([before, after]: Sides<Snapshot>, gateway: string, { host }: NginxHost): Task[] {
  if (!isWildcard(host)) return [];
  const narrower = sortedUnique(before.list(Kind.HttpRoute).flatMap(hostnamesOf)).filter(
    (name) => name !== host && covers(host, name),
  );
  return narrower.flatMap((name) => {
    const tables = routeRowsOf(after, gateway, name);
    const guarded = tables.flatMap(({ rows }) => rows.filter((row) => isFor(name, row) && isGuardedOrShut(row)));
    const [own] = guarded;
    if (!own || !rowsOvertaking(tables, name, guarded).some((row) => isFor(host, row))) return [];
    return taskAt(
      Field.of(own.owner, 'spec', 'rules'),
      `Traefik lets a longer path of ${host} outrank the guarded or shut rules of ${name}, in ${describeObject(own.owner)}.`,
      `Migrate both hosts together, and leave the routes of ${name} out with \`--delete\`, so that they are written to rank first.`,
      true,
    );
  });
}

/** The rows of broader hosts that take some of the `guarded` requests before the host's own rows can. */
function rowsOvertaking(tables: readonly RouteRows[], host: string, guarded: readonly Row[]): Row[] {
  return tables.flatMap(({ place, rows }) => {
    const space = new RequestSpace(place, new Budget(STEPS_PER_TABLE));
    const isOwn = (row: Row): boolean => isFor(host, row);
    const meets = (row: Row, others: readonly Row[]): boolean =>
      others.some(({ match }) => space.mayOverlap(match, row.match));
    return rows.filter(
      (row, at) =>
        !isOwn(row) &&
        row.rule.action.type === 'forward' &&
        meets(row, guarded) &&
        meets(row, rows.slice(at).filter(isOwn)),
    );
  });
}

function routeRowsOf(state: Snapshot, gateway: string, host: string): RouteRows[] {
  const authority = exampleHost([state], host);
  return usualTablesAt(state, gateway, authority).flatMap((table) => {
    if (!table) return [];
    const { scheme, rows } = table;
    return {
      place: { scheme, host: authority, port: USUAL_PORT[scheme] },
      rows: rows.filter(({ owner }) => isHttpRoute(owner)),
    };
  });
}

function isFor(host: string, { owner }: Row): boolean {
  return hostnamesOf(owner).includes(host);
}

function isGuardedOrShut({ rule: { action }, interceptors = [] }: Row): boolean {
  const isShut = action.type === 'forward' && action.destinations.every(({ weight }) => weight === 0);
  return isShut || interceptors.some(({ guard }) => guard !== undefined);
}

function forwardingRowsOf({ tables }: NginxHost): Row[] {
  return tables.flatMap(ordinaryRows).filter(({ rule }) => rule.action.type === 'forward');
}

export function corsTask({ owner }: Row, cors: Cors): Task {
  const isPattern = (origin: string): boolean => origin !== '*' && origin.includes('*');
  const headers = compact({
    accessControlAllowOriginList: cors.allowOrigins.filter((it) => !isPattern(it)),
    accessControlAllowOriginListRegex: cors.allowOrigins
      .filter(isPattern)
      .map((it) => `^${it.replaceAll('.', '[.]').replace('*', '[A-Za-z0-9-]+')}$`),
    accessControlAllowCredentials: cors.allowCredentials,
    accessControlAllowMethods: cors.allowMethods,
    accessControlAllowHeaders: cors.allowHeaders,
    accessControlExposeHeaders: cors.exposeHeaders,
    accessControlMaxAge: cors.maxAge,
  });
  const settings = Object.entries(headers ?? {}).map(([key, value]) => `\`${key}: ${inlineYaml(value)}\``);
  return taskAt(
    Field.of(owner, 'metadata', 'annotations', 'nginx.ingress.kubernetes.io/enable-cors'),
    `${describeObject(owner)} has CORS, for which Traefik has no filter. A Middleware in its place is neither written nor compared.`,
    `Name a Middleware in an ExtensionRef filter. Under its \`headers\`, set ${listed(settings, 'and', settings.length)}.`,
  );
}

function inlineYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineYaml).join(', ')}]`;
  // Inside brackets, these characters would end a plain text.
  return /[,[\]{}]/.test(`${value}`) ? JSON.stringify(value) : toYaml(value).trim();
}

function protocolTasks(snapshot: Snapshot, { rule }: Row): Task[] {
  return rule.backendRefs.flatMap((backend) => {
    const { scheme, origin } = gatewayProtocolOf(snapshot, backend);
    if (scheme === 'http') return [];
    const does = scheme ? `speaks ${SPOKEN[scheme]} to` : 'answers 500 for the appProtocol of';
    return taskAt(
      origin,
      `Traefik ${does} port ${backend.port} of ${describeObject(origin.object)}, where nginx speaks plain HTTP.`,
      'Give the Service’s port `appProtocol: http`.',
    );
  });
}
