// The order of matches is that of the specification:
// https://github.com/kubernetes-sigs/gateway-api/blob/4564255ac2c3/apis/v1/httproute_types.go#L186

import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { describeObject, type KubeObject, namespacedName } from '../../../../../common/object.ts';
import { bestPattern, breadth, covers, narrower, type ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { whyMayExist } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import type { Scheme } from '../../request.ts';
import { pathTestOf } from '../../table/conditions.ts';
import type { RouteFinder, WrittenRule } from '../../table/extension-points.ts';
import { FIRST_BY_NAME, LISTED_FIRST, OLDER, ranked, withHostFallback } from '../../table/ranking.ts';
import { withInterceptors } from '../../table/rows.ts';
import type { Criterion, EntryPoint, HostTable, LeftOut, Row } from '../../table/types.ts';
import { withMiddlewares } from '../traefik/extension-refs.ts';
import type { ParentRef } from './attachment.ts';
import { admissionOf, hostnamesOf, type Listener, listenersOf, namesListener, parentRefsOf } from './attachment.ts';
import { interceptorsAt } from './filters.ts';

const SCHEMES = new Map<string, Scheme>([
  ['HTTP', 'http'],
  ['HTTPS', 'https'],
  ['TLS', 'https'],
]);

const HOSTNAME: Criterion = { reason: 'is in a route with a more specific hostname' };
const NARROWED_HOSTNAME: Criterion = {
  ...HOSTNAME,
  assumption: 'Routes rank by their own hostnames, even where the listener narrows them to the same one.',
};
const CRITERIA: readonly Criterion[] = [
  { reason: 'matches the exact path' },
  { reason: 'has a longer path prefix' },
  { reason: 'names a method' },
  { reason: 'has more header conditions' },
  { reason: 'has more query conditions' },
  OLDER,
  FIRST_BY_NAME,
  LISTED_FIRST,
];
export const HTTP_ROUTE_CRITERIA: readonly Criterion[] = [HOSTNAME, ...CRITERIA];
const DIALECT = 'Regular expressions are RE2 and match the whole value; Gateway API leaves that to the implementation.';

interface Attachment {
  readonly route: KubeObject;
  /** Undefined for a kind whose rules are not modelled. */
  readonly rules: readonly WrittenRule[] | undefined;
  readonly parent: ParentRef;
}

export function gatewayApiTables(snapshot: Snapshot, host: string, routes: RouteFinder): HostTable[] {
  const attachments = routes
    .covering(host)
    .filter((route) => routes.kindOf(route)?.api === 'GATEWAY_API' && bestPattern(hostnamesOf(route), host))
    .flatMap((route) =>
      parentRefsOf(route).map((parent) => ({ route, rules: routes.kindOf(route)?.rulesOf?.(route), parent })),
    )
    .filter(({ parent }) => parent.kind === Kind.Gateway);
  const tables = [...groupBy(attachments, ({ parent }) => `${parent.namespace}/${parent.name}`).values()].flatMap(
    (group) => {
      const { namespace, name } = (group[0] as Attachment).parent;
      const gateway = snapshot.get(Kind.Gateway, namespace, name);
      if (!gateway) return unreadGatewayTables(snapshot, { namespace, name }, host, group);
      return chosenListeners(gateway, host).map((listener) => listenerTable(snapshot, listener, host, group));
    },
  );
  return tables.map((table) =>
    withMiddlewares(
      snapshot,
      withInterceptors(table, (row) => interceptorsAt(snapshot, table, row)),
    ),
  );
}

/** On each port, only the listener whose hostname fits best gets the request. */
function chosenListeners(gateway: KubeObject, host: string): Listener[] {
  const fitting = listenersOf(gateway)
    .filter(({ protocol, hostname }) => SCHEMES.has(protocol) && covers(hostname, host))
    .sort((a, b) => breadth(a.hostname) - breadth(b.hostname));
  const byPort = groupBy(fitting, ({ protocol, port }) => `${SCHEMES.get(protocol)} ${port}`);
  return [...byPort.values()].map((listeners) => listeners[0] as Listener);
}

function listenerTable(snapshot: Snapshot, listener: Listener, host: string, all: readonly Attachment[]): HostTable {
  const attached: Attachment[] = [];
  const leftOut: LeftOut[] = [];
  let unknown: string | undefined;
  for (const [route, attachments] of groupBy(all, ({ route }) => route)) {
    const attachment = attachments.find((it) => namesListener(it.parent, listener));
    const admission = admissionOf(snapshot, listener, route);
    if (!attachment) {
      const reason = `It does not name the listener ${listener.name}, which takes this host and port.`;
      leftOut.push({ origin: (attachments[0] as Attachment).parent.origin, reason });
    } else if (admission.state === 'refused') {
      leftOut.push({ origin: attachment.parent.origin, reason: `The listener ${listener.name} ${admission.reason}.` });
    } else if (!attachment.rules) {
      unknown = `${describeObject(route)} serves this host, and its rules are not modelled.`;
    } else {
      attached.push(attachment);
      if (admission.state === 'unknown') {
        unknown = `Whether the listener ${listener.name} admits ${describeObject(route)} is not known: ${admission.reason}.`;
      }
    }
  }
  const hostnames = attached.map(({ route }) => bestPattern(hostnamesOf(route), host) ?? '*');
  const narrowed = hostnames.map((hostname) => narrower(hostname, listener.hostname));
  return {
    entry: gatewayEntry(namespacedName(listener.origin.object)),
    listener: listener.origin,
    scheme: SCHEMES.get(listener.protocol) ?? 'http',
    port: listener.port,
    servicePorts: [],
    virtualHost: bestPattern(narrowed, host) ?? listener.hostname,
    rows: rankedRowsOf(attached, host),
    criteria: [new Set(narrowed).size < new Set(hostnames).size ? NARROWED_HOSTNAME : HOSTNAME, ...CRITERIA],
    unusableBackend: { status: 500 },
    leftOut,
    assumptions: [],
    unknown,
  };
}

/** The routes can be shown, but not the listeners that they would attach to. */
function unreadGatewayTables(
  snapshot: Snapshot,
  { namespace, name }: ServiceName,
  host: string,
  attachments: readonly Attachment[],
): HostTable[] {
  const why = whyMayExist(snapshot, Kind.Gateway, namespace, name);
  if (!why) return [];
  const routes = uniqueBy(attachments, ({ route }) => route).filter(({ rules }) => rules);
  return (['http', 'https'] as const).map((scheme) => ({
    entry: gatewayEntry(`${namespace}/${name}`),
    scheme,
    port: undefined,
    servicePorts: [],
    virtualHost:
      bestPattern(
        routes.flatMap(({ route }) => hostnamesOf(route)),
        host,
      ) ?? '*',
    rows: rankedRowsOf(routes, host).filter((row) => scheme === 'http' || !isRedirectToHttps(row)),
    criteria: HTTP_ROUTE_CRITERIA,
    unusableBackend: { status: 500 },
    leftOut: [],
    assumptions: [],
    unknown: `The listeners of Gateway ${namespace}/${name} are not known: ${why}.`,
  }));
}

/** Such a rule is meant for a plain listener, whichever that is. */
function isRedirectToHttps({ rule: { action } }: Row): boolean {
  return (
    action.type === 'redirect' && action.redirect.scheme === 'https' && !action.redirect.host && !action.redirect.path
  );
}

export function gatewayEntry(gateway: string): EntryPoint {
  return { id: `gateway ${gateway}`, type: 'GATEWAY', gateway, label: `Gateway ${gateway}`, internal: false };
}

export function rankedRowsOf(routes: readonly Attachment[], host: string): Row[] {
  const rows = routes.flatMap(({ route, rules = [] }) =>
    rules.flatMap(({ rule, matches }, position) =>
      matches.map((match): Row => {
        const path = pathTestOf(match);
        const count = (...parts: string[]): number => match.conditions.filter((it) => parts.includes(it.part)).length;
        const unranked = path === undefined || path.type === 'regex';
        const rank = [
          breadth(bestPattern(hostnamesOf(route), host) ?? '*'),
          unranked ? 0 : Number(path.type === 'segments') + 1,
          path?.type === 'segments' ? -path.value.length : 0,
          -count('method'),
          -count('header', 'authority'),
          -count('query'),
          ageRank(route),
          namespacedName(route),
          position,
        ];
        const assumptions = match.conditions.some(({ test }) => test.type === 'regex') ? [DIALECT] : [];
        return { rule, match, owner: route, rank, unranked, assumptions };
      }),
    ),
  );
  return withHostFallback(ranked(rows));
}
