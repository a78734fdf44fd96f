// One route object as HTTPRoutes, written from the tables that its proxy makes of it. It is for any kind with tables.
import { uniqueBy } from '../../../common/collections.ts';
import { Field, type Origin } from '../../../common/field.ts';
import { compact, sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../common/object.ts';
import { capitalised } from '../../../common/text.ts';
import { overlap } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { listenersAt } from '../routes/apis/gateway-api/gateways.ts';
import { assignmentOf } from '../routes/apis/ingress/nginx/controllers.ts';
import { hostsNamedBy } from '../routes/lookup/route-objects.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { describeMatch, pathTestOf } from '../routes/table/conditions.ts';
import type { HostTable, Row } from '../routes/table/types.ts';
import { type Dialect, dialectOfGateway } from './dialect.ts';
import { nginxSource } from './nginx/source.ts';
import { restatingSource } from './restated.ts';
import type { Source } from './source.ts';
import { corsTask } from './traefik.ts';
import { redirectStatusFor } from './write/actions.ts';
import { inApplyOrder, Output } from './write/output.ts';
import { type Parent, writeRoutes } from './write/routes.ts';
import { contentOf, type DraftRule, rulesOf } from './write/rules.ts';

/** Something that the result lacks, or does differently. */
export interface TableLoss {
  readonly field: Field;
  readonly reason: string;
}

export interface TableConversion {
  readonly objects: readonly KubeObject[];
  readonly losses: readonly TableLoss[];
  /** Each rule only sends a prefix or a path to one backend, which the object itself says as well as its tables. */
  readonly isPlain: boolean;
}

const WRITTEN_ANNOTATIONS =
  /^(use-regex|rewrite-target|x-forwarded-prefix|upstream-vhost|app-root|(permanent|temporal)-redirect.*|enable-cors|cors-.*|canary.*|auth-(url|response-headers)|.*-source-range)$/;

/** `gateways` are `namespace/name`. Undefined if no table has a row of the object. */
export function convertFromTables(
  snapshot: Snapshot,
  object: KubeObject,
  gateways: readonly string[],
): TableConversion | undefined {
  const source = sourceOf(snapshot, object);
  const dialect = dialectOfGateway(snapshot, gateways[0] ?? '');
  const parents = gateways.map((gateway) => {
    const [name = '', namespace = namespaceOf(object)] = gateway.replace(/^\.\//, '').split('/').reverse();
    return { namespace, name };
  });
  const hosts = hostsNamedBy(object).flatMap((host) => {
    const tables = tablesWith(snapshot, host, object);
    const table = tables.find(({ scheme }) => scheme === 'https') ?? tables[0];
    if (!table) return [];
    const on = (scheme: string): Parent[] => parents.flatMap((it) => listenersFor(snapshot, it, host, scheme));
    const main = { host, scheme: 'https', ...ownRulesOf(table, host, object, source, dialect) };
    if (kindIdOf(object) === Kind.Ingress)
      return { ...main, parents, losses: [...main.losses, ...onPlainHttp(tables, object)] };

    const plainTable = tables.find((it) => it !== table && it.scheme === 'http');
    const plain = plainTable && ownRulesOf(plainTable, host, object, source, dialect);
    if (plain && sameJson(plain.rules.map(contentOf), main.rules.map(contentOf))) return { ...main, parents };
    const listening = on('http').filter((it) => isPlainListener(snapshot, it));
    return [
      { ...main, parents: on(table.scheme) },
      ...(plain && listening.length > 0 ? [{ host, scheme: 'http', parents: listening, ...plain }] : []),
    ];
  });
  if (hosts.length === 0) return asPartOfAnother(snapshot, object);

  // The names are the object's own, whatever is stored, so that converting again gives the same.
  const output = new Output(Snapshot.empty);
  writeRoutes(output, hosts);
  const labelled = (it: KubeObject): KubeObject =>
    kindIdOf(it) === Kind.HttpRoute
      ? { ...it, metadata: { ...it.metadata, ...compact({ labels: object.metadata.labels }) } }
      : it;
  return {
    objects: inApplyOrder(output.written).map((it) => labelled(it.object)),
    losses: uniqueBy(
      hosts.flatMap(({ losses }) => losses),
      ({ field, reason }) => `${field.path} ${reason}`,
    ),
    isPlain: hosts.every(({ rules }) => rules.every(isPlainRule)),
  };
}

/** What the proxy does with an object's requests that the object does not say, and so no copy of its rules would. */
export function unsaidBy(snapshot: Snapshot, object: KubeObject): TableLoss[] {
  const losses = hostsNamedBy(object).flatMap((host) => {
    const tables = tablesWith(snapshot, host, object);
    const rows = tables.flatMap((table) => table.rows).filter(({ owner }) => owner === object);
    const isLoose = (row: Row): boolean => {
      const test = pathTestOf(row.match);
      return test?.type === 'prefix' && test.ignoreCase === true;
    };
    return [
      ...rows.filter(isLoose).map(asPlainPath),
      ...rows.filter(addsSlash).map(asLostRedirect),
      ...onPlainHttp(tables, object),
    ];
  });
  return uniqueBy(losses, ({ field, reason }) => `${field.path} ${reason}`);
}

/** The guards that an object has in fields of its own, for a target that cannot shut a rule. */
export function guardsLostFrom(snapshot: Snapshot, object: KubeObject, lost: readonly Field[]): TableLoss[] {
  const source = sourceOf(snapshot, object);
  const origins = hostsNamedBy(object)
    .flatMap((host) => tablesWith(snapshot, host, object).flatMap(({ rows }) => rows))
    .flatMap((row) => source.guardsOf(row))
    .flatMap(({ interceptor: { origin } }) => (origin.object === object ? origin : []));
  const reason =
    'It may keep callers out today, and is not written. The new route is open to all until it has a guard of its own.';
  return lost
    .filter((field) => origins.some(({ path }) => sameJson(path, field.path)))
    .map((field) => ({ field, reason }));
}

/** By the text of each path that the proxy reads as a regex, one that matches the whole of the same paths. */
export function regexesIn(snapshot: Snapshot, object: KubeObject): Map<string, string> {
  const rows = hostsNamedBy(object).flatMap((host) =>
    tablesWith(snapshot, host, object).flatMap((table) => table.rows),
  );
  return new Map(
    rows.flatMap(({ owner, match }): [string, string][] => {
      const [test, text] = [pathTestOf(match), fieldAt(match.origin).at('path').text()];
      return owner === object && text && test?.type === 'regex' ? [[text, test.value.replace('(?s:.*)', '.*')]] : [];
    }),
  );
}

/** Whether a field of an Ingress is in the routes, unless a loss says that its rule could not be written. */
export function isWrittenFromTables({ path }: Field): boolean {
  const name = path[0] === 'metadata' ? `${path.at(-1)}`.replace(/^.*\//, '') : undefined;
  return name === undefined ? path.at(-1) === 'pathType' : WRITTEN_ANNOTATIONS.test(name);
}

function sourceOf(snapshot: Snapshot, object: KubeObject): Source {
  const controller = kindIdOf(object) === Kind.Ingress ? assignmentOf(snapshot, object)?.controller : undefined;
  return controller ? nginxSource(snapshot, controller) : restatingSource(snapshot);
}

function tablesWith(snapshot: Snapshot, host: string, object: KubeObject): HostTable[] {
  return tablesFor(snapshot, host).filter(
    ({ isIncidental, rows }) => !isIncidental && rows.some(({ owner }) => owner === object),
  );
}

function ownRulesOf(
  table: HostTable,
  host: string,
  object: KubeObject,
  source: Source,
  dialect: Dialect,
): { rules: DraftRule[]; losses: TableLoss[] } {
  const [exact = [], plain = []] = (['exact', 'plain'] as const).map((style) =>
    rulesOf(table, host, { source, dialect, style }).filter(({ owner }) => owner === object),
  );
  const shutIn = (rules: readonly DraftRule[]): number => rules.filter(({ task }) => task).length;
  const isExact = dialect.id !== 'STANDARD' && shutIn(exact) <= shutIn(plain);
  const rules = (isExact ? exact : plain).map(withoutUnguardedBackends);
  const loosened = isExact
    ? []
    : plain.filter((rule) => !exact.some((it) => sameJson(contentOf(it).match, rule.match)));
  return {
    rules,
    losses: [...loosened.map(({ row }) => asPlainPath(row)), ...rules.flatMap((it) => lossesOf(it, source, dialect))],
  };
}

function isPlainListener(snapshot: Snapshot, { namespace, name, sectionName }: Parent): boolean {
  return listenersAt(snapshot, `${namespace}/${name}`).some((it) => it.name === sectionName && it.protocol === 'HTTP');
}

/** With none in view, one that is named after the scheme. On all listeners, a route for HTTPS would serve plain HTTP. */
function listenersFor(snapshot: Snapshot, gateway: Parent, host: string, scheme: string): Parent[] {
  const names = listenersAt(snapshot, `${gateway.namespace}/${gateway.name}`)
    .filter(
      (it) => it.origin.object === it.gateway && it.protocol === scheme.toUpperCase() && overlap(it.hostname, host),
    )
    .map(({ name }) => name);
  return (names.length > 0 ? names : [scheme]).map((sectionName) => ({ ...gateway, sectionName }));
}

/** A canary has no rule of its own. As a route, it would take all of the path's requests. */
function asPartOfAnother(snapshot: Snapshot, object: KubeObject): TableConversion | undefined {
  const main = hostsNamedBy(object)
    .flatMap((host) => tablesFor(snapshot, host).flatMap(({ rows }) => rows))
    .find(({ rule }) => rule.backendRefs.some(({ origin }) => origin.object === object));
  const reason = main && `It shares the rules of ${describeObject(main.owner)}, and is written as part of that.`;
  return reason ? { objects: [], losses: [{ field: Field.of(object, 'spec'), reason }], isPlain: false } : undefined;
}

/** A client certificate is asked for by a listener, and none is written here. A design would lose a weight of 0. */
function withoutUnguardedBackends(rule: DraftRule): DraftRule {
  const isShut =
    rule.guards.some(({ type }) => type === 'CLIENT_CERTIFICATE') || rule.backends.every(({ weight }) => weight === 0);
  return isShut ? { ...rule, backends: [], guards: [] } : rule;
}

function lossesOf({ row, task, backends }: DraftRule, source: Source, dialect: Dialect): TableLoss[] {
  const { action } = row.rule;
  const { cors } = dialect.id === 'TRAEFIK' && action.type === 'forward' ? source.settingsOf(row) : {};
  const corsLoss = cors && corsTask(row, cors);
  const [status, written] =
    action.type === 'redirect' ? [action.redirect.status, redirectStatusFor(action.redirect.status, dialect)] : [];
  const lostGuards = action.type === 'forward' && backends.length === 0 && !task ? source.guardsOf(row) : [];
  const dropsQuery = action.type === 'redirect' && /^(?!.*\{(uri|query))./.test(action.redirect.url ?? '');
  const at = (origin: Origin): Field => fieldAt(origin.object === row.owner ? origin : row.match.origin);
  return [
    ...(task ? [{ field: at(row.match.origin), reason: `${task.reason} ${task.remedy}` }] : []),
    ...lostGuards.map(({ interceptor: { name, origin } }) => ({
      field: at(origin),
      reason: `${capitalised(name)} is not written, so the rules that it guards have no backend.`,
    })),
    ...(corsLoss ? [{ field: at(row.match.origin), reason: `${corsLoss.reason} ${corsLoss.remedy}` }] : []),
    ...(status === written
      ? []
      : [{ field: at(row.match.origin), reason: `The redirect now has the status ${written}, not ${status}.` }]),
    ...(dropsQuery ? [{ field: at(row.match.origin), reason: 'The redirect now keeps the request’s query.' }] : []),
  ];
}

function onPlainHttp(tables: readonly HostTable[], object: KubeObject): TableLoss[] {
  const isRedirected = tables.some(({ rows }) =>
    rows.some(({ owner, rule }) => owner === object && rule.name === 'HTTPS redirect'),
  );
  const reason = 'Plain HTTP is no longer redirected to HTTPS. `signalbox migrate` writes that too.';
  return isRedirected ? [{ field: Field.of(object, 'spec', 'rules'), reason }] : [];
}

function asPlainPath({ match }: Row): TableLoss {
  const test = pathTestOf(match);
  const isAnyCase = test?.type === 'regex' || (test?.type === 'prefix' && test.ignoreCase === true);
  return {
    field: fieldAt(match.origin),
    reason: `It takes the requests where ${describeMatch(match)}, and now only whole segments${isAnyCase ? ' in the case that is written' : ''}.`,
  };
}

function addsSlash({ rule }: Row): boolean {
  return rule.name === 'adds the slash';
}

function asLostRedirect({ match }: Row): TableLoss {
  return {
    field: fieldAt(match.origin),
    reason: `Where ${describeMatch(match)}, nginx answers 301 and adds the slash. That redirect is lost.`,
  };
}

function isPlainRule({ match, filters, extension, backends, guards, timeout }: DraftRule): boolean {
  const isBare = filters.length + guards.length === 0 && !extension && !timeout;
  return isBare && backends.length === 1 && Object.keys(match).length === 1 && match.path.type !== 'RegularExpression';
}

function fieldAt({ object, path }: Origin): Field {
  return Field.of(object, ...path);
}
