// A route of a kind that no design can hold, as HTTPRoutes, with the requests that would end differently.

import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../common/object.ts';
import { serviceHost } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { gatewayNamed } from '../routes/apis/gateway-api/gateways.ts';
import { ROUTE, ROUTER_DOMAIN } from '../routes/apis/openshift/route.ts';
import { INGRESS_ROUTE_KINDS } from '../routes/apis/traefik/names.ts';
import { type Move, movedRequests } from '../routes/compare/moved-requests.ts';
import { type BackendUse, backendUsesOf } from '../routes/lookup/backend-uses.ts';
import { objectsNaming } from '../routes/lookup/route-index.ts';
import { hostsNamedBy } from '../routes/lookup/route-objects.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { USUAL_PORT } from '../routes/request.ts';
import type { HostTable, Row } from '../routes/table/types.ts';
import { convertFromTables, type TableConversion, type TableLoss } from './convert.ts';
import { GATEWAY_API } from './write/output.ts';

const KINDS = [...INGRESS_ROUTE_KINDS, ROUTE];

export function isReplaceable(object: KubeObject): boolean {
  return KINDS.includes(kindIdOf(object));
}

export function replacementOf(stored: Snapshot, object: KubeObject, gateways: readonly string[]): TableConversion {
  // Routes that share a host move together, or each would seem to take the others' requests.
  const sharing = [...new Set(hostsNamedBy(object).flatMap((host) => objectsNaming(stored, host)))].filter(
    isReplaceable,
  );
  const unseen = gateways
    .map((it) => (/^[^./][^/]*\//.test(it) ? it : `${namespaceOf(object)}/${it.replace('./', '')}`))
    .filter((it) => !gatewayNamed(stored, it));
  const snapshot = stored.edit([...unseen.map(standInGateway), ...standInServices(stored, sharing)]);
  const own = written(snapshot, object, gateways);
  if (own.objects.length === 0) return { ...own, losses: [...own.losses, ...portsUnknown(snapshot, object)] };

  const replaced = sharing.flatMap((original) => {
    const { objects } = original === object ? own : written(snapshot, original, gateways);
    return objects.length > 0 ? { original, objects } : [];
  });
  const { moves, undecided } = movedRequests(
    snapshot,
    snapshot.edit(
      replaced.flatMap(({ objects }) => objects),
      replaced.map(({ original }) => refOf(original)),
    ),
  );
  const spec = Field.of(object, 'spec');
  const losses = [
    ...unseen.map((it) => ({
      field: spec,
      reason: `Gateway ${it} is not in view. It is taken to have the listeners http and https, open to all namespaces.`,
    })),
    ...own.losses,
    ...portsUnknown(snapshot, object),
    ...own.objects.flatMap((it) => cautionsFor(stored, it)).map((reason) => ({ field: spec, reason })),
    ...moves.flatMap((move) => lossOf(move, object, own.objects)),
    ...undecided.map(({ reason }) => ({ field: spec, reason })),
  ];
  return { ...own, losses: uniqueBy(losses, ({ field, reason }) => `${field.path} ${reason}`) };
}

/** What to see to before a written object is applied. */
function cautionsFor(stored: Snapshot, written: KubeObject): string[] {
  const namesake = stored.find(refOf(written));
  const hosts = Field.of(written, 'spec', 'hostnames').texts();
  return [
    ...(namesake && !sameJson(namesake.spec, written.spec)
      ? [`${describeObject(written)} exists already, and this would replace it. Rename one of the two.`]
      : []),
    ...hosts
      .filter((host) => host.endsWith(ROUTER_DOMAIN))
      .map((host) => `The router’s domain is not in view. Write it into the hostname \`${host}\`.`),
  ];
}

function portsUnknown(snapshot: Snapshot, route: KubeObject): TableLoss[] {
  return backendUsesOf(route)
    .filter(({ namespace, name }) => !snapshot.get(Kind.Service, namespace, name))
    .map(({ origin, namespace, name }) => ({
      field: Field.of(route, ...origin.path),
      reason: `No backend is written for Service ${namespace}/${name}, since an HTTPRoute needs the number of its port. Bring that Service into view.`,
    }));
}

function standInGateway(gateway: string): KubeObject {
  const [namespace, name = ''] = gateway.split('/');
  const listeners = (['http', 'https'] as const).map((scheme) => ({
    name: scheme,
    port: USUAL_PORT[scheme],
    protocol: scheme.toUpperCase(),
    allowedRoutes: { namespaces: { from: 'All' } },
  }));
  return { apiVersion: GATEWAY_API, kind: 'Gateway', metadata: { name, namespace }, spec: { listeners } };
}

/** A file is often converted without its Services, and Traefik drops a rule that lacks one. */
function standInServices(snapshot: Snapshot, routes: readonly KubeObject[]): KubeObject[] {
  const missing = routes
    .flatMap(backendUsesOf)
    .filter(({ namespace, name, port }) => typeof port === 'number' && !snapshot.get(Kind.Service, namespace, name));
  return [...groupBy(missing, serviceHost).values()].map((uses) => {
    const { namespace, name } = uses[0] as BackendUse;
    const ports = [...new Set(uses.map(({ port }) => port))].map((port) => ({ port }));
    return { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace }, spec: { ports } };
  });
}

function written(snapshot: Snapshot, object: KubeObject, gateways: readonly string[]): TableConversion {
  const tables = hostsNamedBy(object).flatMap((host) => tablesFor(snapshot, host));
  const rowsIn = ({ rows }: HostTable): Row[] => rows.filter(({ owner }) => owner === object);
  const unserved = uniqueBy(
    [
      ...tables.flatMap(({ leftOut }) => leftOut.filter(({ origin }) => origin.object === object)),
      ...tables
        .flatMap(rowsIn)
        .flatMap(({ rule: { action, origin } }) =>
          action.type === 'respond' && action.reason && !action.isNoRoute ? { origin, reason: action.reason } : [],
        ),
    ],
    ({ origin, reason }) => `${origin.path} ${reason}`,
  ).map(({ origin, reason }) => ({ field: Field.of(object, ...origin.path), reason }));
  const nothing = (reason: string): TableConversion => ({
    objects: [],
    losses: [...unserved, { field: Field.of(object, 'spec'), reason }],
    isPlain: false,
  });
  const serving = tables.filter((it) => rowsIn(it).length > 0);
  if (serving.some(({ scheme }) => scheme === 'tls'))
    return nothing('It passes TLS through, which takes a TLSRoute and a listener in that mode.');
  const conversion = serving.length > 0 && convertFromTables(snapshot, object, gateways);
  return conversion
    ? { ...conversion, losses: [...unserved, ...conversion.losses] }
    : nothing('Its proxy serves none of its rules at a host that is known.');
}

/** None for the requests of another route, and for those that only enter elsewhere. */
function lossOf(move: Move, original: KubeObject, objects: readonly KubeObject[]): TableLoss[] {
  const [before, after] = [move.before, move.after].map(({ steps }) => steps[0]?.winner);
  if (move.kind === 'ENTRY_POINT' && move.details.length === 0 && move.to.startsWith(`${move.from} through `))
    return [];
  if (before?.owner === original)
    return [{ field: Field.of(original, ...before.rule.origin.path), reason: move.summary }];
  return after && objects.includes(after.owner) ? [{ field: Field.of(original, 'spec'), reason: move.summary }] : [];
}
