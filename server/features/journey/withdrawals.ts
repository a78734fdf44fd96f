import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { describeObject, type KubeObject, keyOf, namespacedName } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import type { Comparison, Effect } from '../../model/effect.ts';
import type { Gap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { covers, type Prefix, parseAddress, parsePrefix } from '../bgp/address.ts';
import { groupChanges } from '../bgp/changes.ts';
import { allocationsByAddress } from '../metallb/allocation.ts';
import { lossesOf } from '../metallb/changes/services.ts';
import { portsOf, type Request } from '../metallb/request.ts';
import { isAnnounced, whyMayBeAnnounced } from './announced.ts';
import { addressesOf, exposedServices } from './entrances.ts';

/** An address, a Service whose address is not known, or a prefix in which we know of none, that nothing announces any more. */
interface Withdrawal {
  readonly subject: string;
  readonly message: string;
  readonly certain: boolean;
}

/** Whether or not a host is served there: a database or a DNS server has an address too. */
export const withdrawalsEffect: Effect<Withdrawal> = {
  id: 'withdrawn-addresses',
  title: 'Addresses that are withdrawn',
  compare: (comparison) => uniqueBy([...byMetalLb(comparison), ...byFrrK8s(comparison)], ({ subject }) => subject),
  describe: (withdrawals) => withdrawals.filter(({ certain }) => certain).map(({ message }) => message),
  regressions: (withdrawals) =>
    withdrawals
      .filter(({ certain }) => certain)
      .map(({ subject, message }) => ({ concern: 'OUTAGE', subject, message })),
  gaps: (withdrawals) =>
    withdrawals.filter(({ certain }) => !certain).map(({ message }): Gap => ({ cause: 'NOT_READ', reason: message })),
};

function byMetalLb(comparison: Comparison): Withdrawal[] {
  const { after } = comparison;
  return lossesOf(comparison).flatMap(({ service, address, reason, certain }) => {
    const user = describeObject(service);
    if (!address) {
      const message = `The address of ${user} ${certain ? 'is' : 'may be'} withdrawn. ${reason}`;
      return { subject: namespacedName(service), message, certain };
    }
    if (isAnnounced(after, address)) {
      const others = sharersLeftAt(comparison, address, service);
      const message = `${user} no longer answers at ${address}, which stays with ${listed(others.map(describeObject))}. ${reason}`;
      return others.length > 0 ? { subject: namespacedName(service), message, certain } : [];
    }
    const unknowns = whyMayBeAnnounced(after, address);
    const isKnown = certain && unknowns.length === 0;
    const why = unknowns.length > 0 ? unknowns : [reason.replace(/^Nothing announces \S+ /, '')];
    return { subject: address, message: [noNode(address, isKnown, [user]), ...why].join(' '), certain: isKnown };
  });
}

/** The Services that keep an address which one of them leaves. None if they take over all its ports. */
function sharersLeftAt({ before, after }: Comparison, address: string, leaving: KubeObject): KubeObject[] {
  const holdersIn = (snapshot: Snapshot): Request[] =>
    (allocationsByAddress(snapshot).get(address) ?? []).map(({ request }) => request);
  const had = holdersIn(before).filter(({ service }) => keyOf(service) === keyOf(leaving));
  const served = holdersIn(after).flatMap(portsOf);
  const others = holdersIn(after).map(({ service }) => service);
  const isLeft =
    !others.some((it) => keyOf(it) === keyOf(leaving)) && had.flatMap(portsOf).some((it) => !served.includes(it));
  return isLeft ? others : [];
}

function byFrrK8s({ before, after }: Comparison): Withdrawal[] {
  const lost = groupChanges(before, after).flatMap((change) => change.lost);
  const texts = sortedUnique(lost.flatMap(({ kind, prefix }) => (kind === 'ADVERTISED' ? prefix : [])));
  const prefixes = texts.flatMap((text) => parsePrefix(text) ?? []);
  if (prefixes.length === 0) return [];
  const isWithdrawn = (address: string): boolean => !isAnnounced(after, address) && isAnnounced(before, address);
  const [had, has] = [usesIn(before), usesIn(after)];
  const inUse = [...groupBy(has, ({ text }) => text)]
    .filter(([text, [use]]) => prefixes.some((prefix) => use && covers(prefix, use.address)) && isWithdrawn(text))
    .map(([address, users]) => {
      const unknowns = whyMayBeAnnounced(after, address);
      const fact = noNode(
        address,
        unknowns.length === 0,
        users.map(({ user }) => user),
      );
      return { subject: address, message: [fact, ...unknowns].join(' '), certain: unknowns.length === 0 };
    });
  const known = [...had, ...has];
  const unaccounted = prefixes
    .filter(
      (prefix) =>
        !known.some(({ address }) => covers(prefix, address)) && isWithdrawn(prefix.text.replace(/\/\d+$/, '')),
    )
    .map(({ text }) => ({
      subject: text,
      message: `No node will advertise ${text} any more. No Service in view has an address there, so what uses it is not known.`,
      certain: false,
    }));
  return [...inUse, ...unaccounted];
}

function noNode(address: string, isKnown: boolean, users: readonly string[]): string {
  return `No node ${isKnown ? 'will advertise' : 'is known to advertise'} ${address} any more, the address of ${listed(users)}.`;
}

function usesIn(snapshot: Snapshot): { text: string; address: Prefix; user: string }[] {
  return exposedServices(snapshot).flatMap((service) =>
    addressesOf(snapshot, service).flatMap((text) => {
      const address = parseAddress(text);
      return address ? { text, address, user: describeObject(service) } : [];
    }),
  );
}
