import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { describeObject, type KubeObject, keyOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import type { Comparison } from '../../model/effect.ts';
import { isWildcard } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { changedObjects } from '../../model/snapshot/changed-objects.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { nodeGroupsOf } from '../bgp/groups.ts';
import { lossesOf } from '../metallb/changes/services.ts';
import { backendUsesOf, usesOfService } from '../routes/lookup/backend-uses.ts';
import { ROUTE_KINDS } from '../routes/lookup/route-objects.ts';
import { allHosts } from '../routes/lookup/served-hosts.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { backingOf } from '../routes/table/backing.ts';
import { ordinaryRows } from '../routes/table/rows.ts';
import { serviceBehind } from '../routes/table/targets.ts';
import type { Destination, HostTable } from '../routes/table/types.ts';
import { isServing } from '../routes/trace/entry.ts';
import { destinationsInForce } from '../routes/trace/fallback.ts';
import { podMoves } from '../workloads/pod-moves.ts';
import { isAnnounced, whyMayBeAnnounced } from './announced.ts';
import { entranceOf, exposedServices } from './entrances.ts';

export const DARK_CAUSES = ['ADDRESS_WITHDRAWN', 'GATEWAY_UNREACHABLE', 'SERVICE_EMPTY'] as const;

/** Hosts whose routes stay as they are, and whose requests will not be answered all the same. */
export interface DarkHosts {
  readonly cause: (typeof DARK_CAUSES)[number];
  /** A sentence. */
  readonly reason: string;
  /** The hosts that lose all of their requests. */
  readonly hosts: readonly string[];
  /** Those that lose some: other rules, backends, addresses or gateways still work. */
  readonly partlyHosts: readonly string[];
  /** False where something that could not be read or modelled may yet keep them reachable. */
  readonly certain: boolean;
}

interface HostLoss extends Pick<DarkHosts, 'cause' | 'reason' | 'certain'> {
  readonly host: string;
  readonly isWhole: boolean;
}

/** The hosts that a change leaves with no way in, or with no pods to answer. */
export function darkHostsOf({ before, after }: Comparison): DarkHosts[] {
  const emptied = podMoves(before, after).flatMap(({ service, leftEmpty }) => (leftEmpty ? service : []));
  const losses = [...lostAtEntrances(before, after, emptied), ...lostAtBackends(before, after, emptied)];
  return [...groupBy(losses, ({ reason }) => reason).values()].map((group) => {
    const { cause, reason, certain } = group[0] as HostLoss;
    const hosts = sortedUnique(group.flatMap(({ host, isWhole }) => (isWhole ? host : [])));
    const partlyHosts = sortedUnique(group.map(({ host }) => host)).filter((host) => !hosts.includes(host));
    return { cause, reason, certain, hosts, partlyHosts };
  });
}

export function describeDarkHosts({ reason, hosts, partlyHosts, certain }: DarkHosts): string {
  const verb = (names: readonly string[], one: string, many: string): string =>
    `${listed(names)} ${certain ? (names.length === 1 && one) || many : `may ${many}`}`;
  return [
    reason,
    ...(hosts.length > 0 ? [`${verb(hosts, 'goes', 'go')} dark.`] : []),
    ...(partlyHosts.length > 0 ? [`${verb(partlyHosts, 'loses', 'lose')} some requests.`] : []),
  ].join(' ');
}

function servingTables(snapshot: Snapshot, host: string): HostTable[] {
  // A TCP listener takes every name, but is no part of a site that has another way in.
  return tablesFor(snapshot, host).filter((it) => isServing(it) && (it.scheme !== 'tcp' || it.virtualHost === host));
}

function lostAtEntrances(before: Snapshot, after: Snapshot, emptied: readonly KubeObject[]): HostLoss[] {
  const stillExposed = new Set(exposedServices(after).map(keyOf));
  const emptiedKeys = new Set(emptied.map(keyOf));
  const isLost = (service: KubeObject): boolean => !stillExposed.has(keyOf(service)) || emptiedKeys.has(keyOf(service));
  const losses = lossesOf({ before, after });
  const mayBeWithdrawn = nodeGroupsOf(before) !== nodeGroupsOf(after) || losses.length > 0;
  // Most drafts touch neither, and are spared a look at every host.
  if (!mayBeWithdrawn && !exposedServices(before).some(isLost)) return [];

  const lossAt = (table: HostTable): Omit<HostLoss, 'host'> | undefined => {
    const { services, addresses } = entranceOf(before, table);
    const remaining = entranceOf(after, table).services;
    if (services.length > 0 && remaining.every(isLost) && services.every(isLost)) {
      const fate = remaining.length > 0 ? 'is left with no pods' : 'is no longer a way in';
      const reason = `${listed(services.map(describeObject))}, in front of the gateway, ${fate}.`;
      return { cause: 'GATEWAY_UNREACHABLE', reason, certain: true, isWhole: true };
    }
    const own = losses.filter(({ service }) => services.some((it) => keyOf(it) === keyOf(service)));
    const unassigned = own.filter(({ address }) => !address);
    if (unassigned.length > 0) {
      const certain = unassigned.every((loss) => loss.certain);
      const names = listed(unassigned.map(({ service }) => describeObject(service)));
      const reason = `The address of ${names}, in front of the gateway, ${certain ? 'is' : 'may be'} withdrawn.`;
      return { cause: 'ADDRESS_WITHDRAWN', reason, certain, isWhole: unassigned.length === services.length };
    }
    const advertised = mayBeWithdrawn ? addresses.filter((address) => isAnnounced(before, address)) : [];
    const withdrawn = advertised.filter((address) => !isAnnounced(after, address));
    if (withdrawn.length === 0) return undefined;
    const doubts = sortedUnique(withdrawn.flatMap((address) => whyMayBeAnnounced(after, address)));
    const unknowns =
      doubts.length > 0 ? doubts : sortedUnique(own.flatMap((loss) => (loss.certain ? [] : loss.reason)));
    const claim = unknowns.length > 0 ? 'is known to advertise' : 'will advertise';
    const reason = [`No node ${claim} ${listed(withdrawn, 'or')} any more.`, ...unknowns].join(' ');
    return {
      cause: 'ADDRESS_WITHDRAWN',
      reason,
      certain: unknowns.length === 0,
      isWhole: withdrawn.length === addresses.length,
    };
  };
  return allHosts(after).flatMap((host) => {
    const outside = servingTables(after, host).filter(({ entry }) => !entry.internal && entry.type !== 'MESH');
    const atEntries = uniqueBy(outside, ({ entry }) => entry.id).map(lossAt);
    const isWhole = atEntries.every((loss) => loss?.isWhole);
    return atEntries.flatMap((loss) => (loss ? { ...loss, host, isWhole } : []));
  });
}

/** Services that the change empties, and empty ones that it routes to. */
function lostAtBackends(before: Snapshot, after: Snapshot, emptied: readonly KubeObject[]): HostLoss[] {
  const emptiedKeys = new Set(emptied.map(keyOf));
  const uses = [
    ...emptied.flatMap(({ metadata: { namespace = '', name } }) => usesOfService(after, { namespace, name })),
    ...changedObjects(before, after, ROUTE_KINDS).come.flatMap(backendUsesOf),
  ];
  const isDark = (snapshot: Snapshot, { service, subset }: Target): boolean =>
    !!service &&
    ((snapshot === after && emptiedKeys.has(keyOf(service))) || backingOf(snapshot, service, subset).state === 'EMPTY');
  const hosts = uses.flatMap(({ namespace, name, hosts: named }) => {
    // A route with no host of its own serves those of its gateway or its root, so every host must be looked at.
    const isVague = named.length === 0 || named.some(isWildcard);
    const service = after.get(Kind.Service, namespace, name);
    return isVague && isDark(after, { service, subset: undefined }) ? allHosts(after) : named;
  });
  return sortedUnique(hosts).flatMap((host) => {
    const targets = targetsOf(after, host);
    const dark = targets.filter((target) => isDark(after, target));
    const earlier = dark.length > 0 ? targetsOf(before, host) : [];
    const wasDark = new Set(earlier.filter((target) => isDark(before, target)).map(describeTarget));
    return dark
      .filter((target) => earlier.length > 0 && !wasDark.has(describeTarget(target)))
      .map((target) => {
        const fate = target.service && emptiedKeys.has(keyOf(target.service)) ? 'is left with no pods' : 'has no pods';
        const reason = `${describeTarget(target)} ${fate}.`;
        return { cause: 'SERVICE_EMPTY', reason, certain: true, host, isWhole: dark.length === targets.length };
      });
  });
}

/** Where a rule forwards to. The Service is absent for any other backend. */
interface Target {
  readonly service: KubeObject | undefined;
  readonly subset: string | undefined;
}

function describeTarget({ service, subset }: Target): string {
  return `${subset ? `Subset ${subset} of ` : ''}${service && describeObject(service)}`;
}

function targetsOf(snapshot: Snapshot, host: string): Target[] {
  const targetOf = ({ target, subset }: Destination): Target => {
    const name = serviceBehind(target);
    return {
      service: name && snapshot.get(Kind.Service, name.namespace, name.name),
      subset,
    };
  };
  const destinations = servingTables(snapshot, host)
    .flatMap(ordinaryRows)
    .flatMap(({ rule }) => destinationsInForce(snapshot, rule.action));
  return uniqueBy(destinations.filter(({ weight, instead }) => weight > 0 && !instead).map(targetOf), describeTarget);
}
