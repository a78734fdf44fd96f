import { uniqueBy } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { breadth, serviceHost } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { istioGatewayNamed } from '../apis/istio/gateways.ts';
import { MESH } from '../apis/istio/names.ts';
import { tablesFor } from '../lookup/tables.ts';
import { type HttpRequest, hostIn } from '../request.ts';
import { failedCondition } from '../table/conditions.ts';
import { compareRanks } from '../table/ranking.ts';
import { ordinaryRows } from '../table/rows.ts';
import { isClusterName, serviceEntryFor } from '../table/services.ts';
import type { EntryPoint, HostTable } from '../table/types.ts';
import type { Hop } from './backends.ts';

/** What chooses a table, before any rule is looked at. */
export type Address = Pick<HttpRequest, 'scheme' | 'port' | 'authority'>;

export interface EntryChoice {
  readonly table: HostTable | undefined;
  /** Other entry points that serve the same host and port. */
  readonly alternatives: readonly EntryPoint[];
  readonly assumptions: readonly string[];
}

const GATEWAY_FORMS = /^(mesh|(ingress|knative):\S*|[^\s/]+\/[^\s/]+)$/;

export function chooseEntry(snapshot: Snapshot, request: HttpRequest, gateway: string | undefined): EntryChoice {
  if (gateway && !GATEWAY_FORMS.test(gateway)) {
    const forms = 'namespace/name of a Gateway, mesh, ingress:CLASS or knative:CLASS';
    throw new UserError('BAD_INPUT', `"${gateway}" is not an entry point. Give ${forms}.`);
  }
  const { host, assumption } = hostToLookUp(snapshot, hostIn(request.authority), gateway);
  const takesIt = (table: HostTable): boolean => table.rows.some(({ match }) => !failedCondition(match, request));
  const candidates = candidateTables(snapshot, { ...request, authority: host }, gateway);
  const [best] = candidates;
  const table = candidates.find((it) => best && isAsSpecific(it, best) && takesIt(it)) ?? best;
  const alternatives = candidates.filter((it) => it !== table && isServing(it)).map(({ entry }) => entry);
  return { table, alternatives, assumptions: assumption ? [assumption] : [] };
}

/** One table for each entry point that the request could mean, the likeliest first. */
export function candidateTables(snapshot: Snapshot, address: Address, gateway: string | undefined): HostTable[] {
  const host = hostIn(address.authority);
  const isMeant = gateway ? namedEntry(snapshot, gateway) : reachableEntry(snapshot, host);
  const likelihood = (table: HostTable): number[] => [
    Number(ordinaryRows(table).length === 0 && !table.unknown),
    breadth(table.virtualHost),
    Number(table.entry.type === 'MESH'),
    Number(table.entry.internal),
    Number(table.port !== address.port),
  ];
  const tables = tablesFor(snapshot, host)
    .filter((table) => isMeant(table.entry) && isReachedAt(table, address))
    .sort((a, b) => compareRanks(likelihood(a), likelihood(b)));
  // In the mesh, a port's own table holds even if it is less specific than the one for all other ports.
  const ownMesh = tables.find(({ entry, port }) => entry.type === 'MESH' && port === address.port);
  const eligible = tables.filter((table) => !ownMesh || table.entry.type !== 'MESH' || table === ownMesh);
  return uniqueBy(eligible, ({ entry }) => entry.id);
}

export function tableAfterHop(snapshot: Snapshot, hop: Hop, host: string): HostTable | undefined {
  const tables = tablesFor(snapshot, host);
  if (hop.type === 'knative') {
    return tables.find(({ entry, scheme }) => entry.internal && entry.type !== 'MESH' && scheme === 'http');
  }
  const id = istioGatewayNamed(snapshot, hop.gateway)?.entry.id;
  return tables.find(({ entry, port }) => entry.id === id && port === hop.port);
}

function isReachedAt(table: HostTable, { scheme, port }: Address): boolean {
  return table.scheme === scheme && ((table.port ?? port) === port || table.servicePorts.includes(port));
}

function namedEntry(snapshot: Snapshot, gateway: string): (entry: EntryPoint) => boolean {
  const pool = gateway.includes('/') ? istioGatewayNamed(snapshot, gateway) : undefined;
  return (entry) => entry.gateway === gateway || entry.id === pool?.entry.id;
}

/** A public name is asked for from outside, so what serves it only inside the cluster does not count. */
function reachableEntry(snapshot: Snapshot, host: string): (entry: EntryPoint) => boolean {
  const fromInside = isClusterName(snapshot, host) || serviceEntryFor(snapshot, host) !== undefined;
  return (entry) => fromInside || !entry.internal;
}

/** Whether something there was written for the host. */
export function isServing(table: HostTable): boolean {
  return ordinaryRows(table).some(({ rule }) => !rule.implicit || table.entry.type !== 'MESH');
}

function isAsSpecific(table: HostTable, best: HostTable): boolean {
  return table.virtualHost === best.virtualHost && table.entry.internal === best.entry.internal && isServing(table);
}

/** In the mesh, a bare name is a Service of the caller's namespace, which only one may be. */
function hostToLookUp(
  snapshot: Snapshot,
  host: string,
  gateway: string | undefined,
): { host: string; assumption?: string } {
  const isBare = !host.includes('.') && (gateway === MESH || (!gateway && tablesFor(snapshot, host).length === 0));
  const services = isBare ? snapshot.list(Kind.Service).filter(({ metadata }) => metadata.name === host) : [];
  const [service, another] = services;
  if (!service) return { host };
  const namespace = namespaceOf(service);
  if (another) {
    const names = `${host}.${namespace} or ${host}.${namespaceOf(another)}`;
    throw new UserError('BAD_INPUT', `Several namespaces have a Service ${host}. Say which one, as in ${names}.`);
  }
  return { host: serviceHost({ namespace, name: host }), assumption: `The caller is in the namespace ${namespace}.` };
}
