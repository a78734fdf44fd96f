import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { counted, listed, sortedUnique } from '../../../../common/text.ts';
import type { Party } from '../../network-policy/parties.ts';
import { describePorts } from '../../network-policy/ports.ts';
import type { ConnectionChange } from './connection-changes.ts';

/** Every one of the sources changes in this way towards every one of the destinations. */
export interface ChangeGroup extends Omit<ConnectionChange, 'from' | 'to'> {
  readonly sources: readonly Party[];
  readonly destinations: readonly Party[];
}

const MAX_NAMED = 3;

/** Cuts first. A default-deny comes to a few groups, however many pairs it has. */
export function groupsOf(changes: readonly ConnectionChange[]): ChangeGroup[] {
  const howOf = ({ ports, before, after }: Omit<ConnectionChange, 'from' | 'to'>): string =>
    JSON.stringify([ports, before, after]);
  const byDestination = [...groupBy(changes, (it) => `${howOf(it)} ${it.to.key}`).values()];
  const sourcesOf = (alike: readonly ConnectionChange[]): string =>
    sortedUnique(alike.map(({ from }) => from.key)).join();
  const groups = [
    ...groupBy(byDestination, (alike) => `${howOf(alike[0] as ConnectionChange)} ${sourcesOf(alike)}`).values(),
  ].map((lists) => {
    const all = lists.flat();
    const { from, to, ...how } = all[0] as ConnectionChange;
    const ends = (end: 'from' | 'to'): Party[] =>
      uniqueBy(
        all.map((it) => it[end]),
        ({ name }) => name,
      );
    return { ...how, sources: ends('from'), destinations: ends('to'), guardsUnseen: all.some((it) => it.guardsUnseen) };
  });
  return groups.sort((a, b) => Number(mayCut(b)) - Number(mayCut(a)));
}

export function mayCut({ before, after }: Pick<ConnectionChange, 'before' | 'after'>): boolean {
  return before !== 'DENIED' && after !== 'ALLOWED';
}

export function describeGroup(group: ChangeGroup): string {
  const { sources, destinations, ports, before, after, doubt } = group;
  const isSure = before !== 'UNKNOWN' && after !== 'UNKNOWN';
  const verb = mayCut(group) ? (isSure && 'Cut') || 'May be cut' : (isSure && 'Opened') || 'May be opened';
  return `${verb}: from ${describeParties(sources)} to ${describeParties(destinations)}, on ${describePorts(ports)}.${doubt ? ` ${doubt}` : ''}`;
}

export function describeParties(parties: readonly Party[]): string {
  const inView = parties.filter((it) => it.type === 'pod' && it.owner);
  const others = parties.filter((it) => !inView.includes(it)).map(({ name }) => name);
  const namespaces = sortedUnique(inView.flatMap((it) => (it.type === 'pod' ? it.namespace : [])));
  const where = namespaces.length > MAX_NAMED ? counted(namespaces.length, 'namespace') : listed(namespaces);
  const pods =
    inView.length > MAX_NAMED ? [`${counted(inView.length, 'workload')} in ${where}`] : inView.map(({ name }) => name);
  return listed([...pods, ...others], 'and', MAX_NAMED + 2);
}
