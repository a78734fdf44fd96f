import { uniqueBy } from '../../../../common/collections.ts';
import { Field, type Origin } from '../../../../common/field.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { canonicalPrefix, covers, type Prefix, parsePrefix } from '../address.ts';
import { daemonOf } from '../daemon.ts';
import { describeFilter, EVERYTHING, routeAround, routeWithin } from '../filter.ts';
import { distinctConfigurationsOf, validated } from '../groups.ts';
import { type Filter, familiesOf, type NeighborEntry } from '../validate/entries.ts';
import { neighborName, reportAt } from '../wording.ts';
import { neighborEntries } from './each.ts';

interface ClusterRange {
  readonly name: string;
  readonly prefix: Prefix;
  readonly origin: Origin;
}

/** One field that lets routes in. */
interface Opening {
  readonly field: Field;
  /** The start of a sentence. */
  readonly name: string;
  readonly filters: readonly Filter[];
}

const MAX_RELATED = 5;

function openingsOf(neighbor: NeighborEntry): Opening[] {
  const families = familiesOf(neighbor.family.value);
  const from = `for ${neighborName(neighbor)}`;
  const { receiveAll: field, filters } = neighbor;
  if (field) return [{ field, name: `"mode: all" ${from}`, filters: families.map((family) => EVERYTHING[family]) }];
  return filters
    .filter(({ prefix }) => families.includes(prefix.family))
    .map((filter) => ({
      field: filter.field,
      name: `The filter "${describeFilter(filter)}" ${from}`,
      filters: [filter],
    }));
}

function allOpenings(snapshot: Snapshot): Opening[] {
  return distinctConfigurationsOf(snapshot).flatMap((object) =>
    neighborEntries(validated(snapshot, object)).flatMap(openingsOf),
  );
}

function clusterRanges(snapshot: Snapshot): ClusterRange[] {
  const rangesAt = (kind: string, fields: readonly Field[]): ClusterRange[] =>
    fields.flatMap((origin) => {
      const prefix = parsePrefix(origin.text() ?? '');
      return prefix ? [{ name: `the ${kind} range ${prefix.text}`, prefix, origin }] : [];
    });
  const services = snapshot.list(Kind.ServiceCidr).flatMap((object) => Field.of(object, 'spec', 'cidrs').items());
  const pods = snapshot
    .list(Kind.Node)
    .flatMap((node) => [...Field.of(node, 'spec', 'podCIDRs').items(), Field.of(node, 'spec', 'podCIDR')]);
  return uniqueBy([...rangesAt('Service', services), ...rangesAt('pod', pods)], ({ name }) => name);
}

export const checkClusterRanges = derive((snapshot: Snapshot): readonly Finding[] => {
  const openings = allOpenings(snapshot);
  if (openings.length === 0) return [];
  const { alwaysBlock, gap } = daemonOf(snapshot);
  const exposed = clusterRanges(snapshot).filter(
    ({ prefix }) => !alwaysBlock.value.some((range) => covers(range, prefix)),
  );
  return openings.flatMap(({ field, name, filters }) => {
    const overlaps = exposed.filter(({ prefix }) =>
      filters.some((filter) => routeWithin(filter, prefix) ?? routeAround(filter, prefix)),
    );
    if (overlaps.length === 0) return [];
    const cure = gap ? 'Whether always-block stops them is not known.' : 'Narrow it, or always-block those ranges.';
    const message = `${name} accepts routes that overlap ${listed(
      overlaps.map((range) => range.name),
      'and',
      3,
    )}, so the peer could draw the cluster's own traffic. ${cure}`;
    const related = overlaps.slice(0, MAX_RELATED).map(({ origin }) => origin);
    return [reportAt('bgp/receives-cluster-range', field, message, { related })];
  });
});

export const checkAlwaysBlock = derive((snapshot: Snapshot): readonly Finding[] => {
  const { value: ranges, origins: related } = daemonOf(snapshot).alwaysBlock;
  return allOpenings(snapshot).flatMap(({ field, name, filters }) => {
    const [leak] = ranges.flatMap((range) =>
      filters
        .flatMap((filter) => routeAround(filter, range) ?? [])
        .filter((route) => !ranges.some((other) => covers(other, route)))
        .map((route) => ({ range, route })),
    );
    if (!leak) return [];
    const message = `${name} accepts ${leak.route.text}, which covers the always-blocked ${canonicalPrefix(leak.range)}. Always-block stops only that range and its subnets.`;
    return [reportAt('bgp/wider-than-always-block', field, message, { related })];
  });
});
