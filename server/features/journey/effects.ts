import { groupBy } from '../../../common/collections.ts';
import { describeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import type { Comparison, Effect, Regression } from '../../model/effect.ts';
import type { Gap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { covers, parseAddress, parsePrefix } from '../bgp/address.ts';
import { advertisementsOf } from '../bgp/advertisements.ts';
import { groupChanges } from '../bgp/changes.ts';
import { usesOfService } from '../routes/lookup/backend-uses.ts';
import { podMoves } from '../workloads/pod-moves.ts';
import { reachOf } from '../workloads/services.ts';
import { desiredReplicas } from '../workloads/workload-kinds.ts';
import { type DarkHosts, darkHostsOf, describeDarkHosts, isAdvertised } from './dark-hosts.ts';
import { addressesOf, exposedServices } from './entrances.ts';

export const darkHostsEffect: Effect<DarkHosts> = {
  id: 'dark-hosts',
  title: 'Hosts that go dark',
  compare: darkHostsOf,
  headline: (darkHosts) => {
    const hosts = new Set(darkHosts.flatMap(({ hosts, partlyHosts }) => [...hosts, ...partlyHosts]));
    const verb = darkHosts.every(({ certain }) => certain) ? '' : 'may ';
    return `${counted(hosts.size, 'host')} ${verb}lose${hosts.size === 1 && !verb ? 's' : ''} requests`;
  },
  describe: (darkHosts) => darkHosts.map(describeDarkHosts),
  regressions: (darkHosts) => darkHosts.filter(({ certain }) => certain).flatMap(regressionsOf),
  gaps: (darkHosts, comparison) => [
    ...darkHosts
      .filter(({ certain }) => !certain)
      .map((dark): Gap => ({ cause: 'NOT_MODELLED', reason: describeDarkHosts(dark) })),
    ...possiblyEmptied(comparison),
  ],
};

/** Services that lose all the pods in view, where others may be out of view. */
function possiblyEmptied({ before, after }: Comparison): Gap[] {
  return podMoves(before, after)
    .filter(
      ({ incomplete, podsAfter, lost, templatesLost }) =>
        incomplete && podsAfter === 0 && lost.length + templatesLost.length > 0,
    )
    .flatMap(({ service }) => after.find(refOf(service)) ?? [])
    .filter((service) => reachOf(after, service).every(({ workload }) => desiredReplicas(workload) === 0))
    .map((service) => {
      const uses = usesOfService(after, { namespace: namespaceOf(service), name: service.metadata.name });
      const hosts = listed(sortedUnique(uses.flatMap(({ hosts }) => hosts)));
      const reason = `${describeObject(service)} is left with no pods in view${hosts && `, so ${hosts} may go dark`}.`;
      return { cause: 'NOT_READ', reason, remedy: 'Check that other pods answer for it.', object: refOf(service) };
    });
}

function regressionsOf(dark: DarkHosts): Regression[] {
  return [...dark.hosts, ...dark.partlyHosts].map((host) => {
    const only = (hosts: readonly string[]): string[] => hosts.filter((each) => each === host);
    const message = describeDarkHosts({
      ...dark,
      hosts: only(dark.hosts),
      partlyHosts: only(dark.partlyHosts),
    });
    return { concern: 'OUTAGE', subject: host, message };
  });
}

/** An address, or a prefix in which we know of none, that no node advertises any more. */
interface Withdrawal {
  readonly subject: string;
  readonly message: string;
  readonly certain: boolean;
}

/** Whether or not a host is served there: a database or a DNS server has an address too. */
export const withdrawalsEffect: Effect<Withdrawal> = {
  id: 'withdrawn-addresses',
  title: 'Addresses that are withdrawn',
  compare: withdrawalsOf,
  describe: (withdrawals) => withdrawals.filter(({ certain }) => certain).map(({ message }) => message),
  regressions: (withdrawals) =>
    withdrawals
      .filter(({ certain }) => certain)
      .map(({ subject, message }) => ({ concern: 'OUTAGE', subject, message })),
  gaps: (withdrawals) =>
    withdrawals.filter(({ certain }) => !certain).map(({ message }): Gap => ({ cause: 'NOT_READ', reason: message })),
};

function withdrawalsOf({ before, after }: Comparison): Withdrawal[] {
  const lost = groupChanges(before, after).flatMap((change) => change.lost);
  const prefixes = sortedUnique(lost.flatMap(({ kind, prefix }) => (kind === 'ADVERTISED' ? prefix : [])));
  if (prefixes.length === 0) return [];
  const isWithdrawn = (address: string): boolean => isAdvertised(before, address) && !isAdvertised(after, address);
  const uses = (snapshot: Snapshot): { address: string; user: string }[] =>
    exposedServices(snapshot).flatMap((it) =>
      addressesOf(it).map((address) => ({ address, user: describeObject(it) })),
    );
  const inUse = [...groupBy(uses(after), ({ address }) => address)]
    .filter(([address]) => isWithdrawn(address))
    .map(([address, users]) => {
      const { unknowns } = advertisementsOf(after, address);
      const claim = unknowns.length > 0 ? 'is known to advertise' : 'will advertise';
      const fact = `No node ${claim} ${address} any more, the address of ${listed(users.map(({ user }) => user))}.`;
      return { subject: address, message: [fact, ...unknowns].join(' '), certain: unknowns.length === 0 };
    });
  const known = [...uses(before), ...uses(after)].map(({ address }) => address);
  const unaccounted = prefixes
    .filter((prefix) => isWithdrawn(prefix.replace(/\/\d+$/, '')) && !known.some((address) => holds(prefix, address)))
    .map((prefix) => ({
      subject: prefix,
      message: `No node will advertise ${prefix} any more. No Service in view has an address there, so what uses it is not known.`,
      certain: false,
    }));
  return [...inUse, ...unaccounted];
}

function holds(prefixText: string, addressText: string): boolean {
  const [prefix, address] = [parsePrefix(prefixText), parseAddress(addressText)];
  return !!prefix && !!address && covers(prefix, address);
}
