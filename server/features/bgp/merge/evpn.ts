import { groupBy } from '../../../../common/collections.ts';
import type { Field } from '../../../../common/field.ts';
import { describeObject, isRecord } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { booleanSetting, numberSetting, type RouterEntry, textAt, textSetting } from '../validate/entries.ts';
import { reportAt, routerName } from '../wording.ts';
import { agreeOn, NO_FIX } from './agree.ts';
import { type Evpn, type Router, type Sourced, union, type Vni } from './merged.ts';

export function mergeEvpn(routers: readonly RouterEntry[], vrf: string, conflicts: Finding[]): Evpn | undefined {
  const entries = routers.filter(({ field }) => isRecord(field.record()?.evpn)).map(({ field }) => field.at('evpn'));
  if (entries.length === 0) return undefined;
  const agree = agreeOn(routerName(vrf), conflicts);
  const code = 'bgp/evpn-advertise-conflict';
  const l2vnis = entries.flatMap((evpn) => evpn.at('l2vnis').items());
  const l3vnis = entries.map((evpn) => evpn.at('l3vni'));
  agree(
    { code: 'bgp/evpn-l3vni-conflict', name: 'L3 VNI', copies: NO_FIX },
    l3vnis.map((l3vni) => numberSetting(l3vni.at('vni'))),
  );
  return {
    origins: entries,
    advertiseVnis: agree(
      { code, name: 'advertiseVNIs', implied: 'Disabled' },
      entries.map((evpn) => textSetting(evpn.at('advertiseVNIs'))),
    ),
    advertiseSvi: agree(
      { code, name: 'advertiseSVI', implied: false },
      entries.map((evpn) => booleanSetting(evpn.at('advertiseSVI'))),
    ),
    l2vnis: mergeVnis(l2vnis, conflicts),
    l3vni: mergeVnis(l3vnis, conflicts)[0],
  };
}

function mergeVnis(fields: readonly Field[], conflicts: Finding[]): Vni[] {
  return [...groupBy(fields, (field) => field.at('vni').number())]
    .flatMap(([value, entries]) => (value === undefined ? [] : [mergeVni(value, entries, conflicts)]))
    .sort((a, b) => a.value - b.value);
}

function mergeVni(value: number, entries: readonly Field[], conflicts: Finding[]): Vni {
  const agree = agreeOn(`VNI ${value}`, conflicts);

  function targets(name: string): Sourced<string>[] {
    const lists = entries.map((entry) => entry.at(name));
    const show = (isListed: boolean, list: Field): string =>
      isListed ? list.items().map(textAt).join(', ') : 'automatic targets';
    agree(
      { code: 'bgp/evpn-route-target-conflict', name, show },
      lists.map((field) => ({ field, value: field.items().length > 0 })),
    );
    const items = lists.flatMap((list) => list.items());
    return union(
      items.map((item) => ({ value: textAt(item) ?? '', origins: [item] })),
      (target) => target,
    );
  }

  return {
    value,
    origins: entries.map((entry) => entry.at('vni')),
    rd: agree(
      { code: 'bgp/evpn-rd-conflict', name: 'rd' },
      entries.map((entry) => textSetting(entry.at('rd'))),
    ),
    importTargets: targets('importRTs'),
    exportTargets: targets('exportRTs'),
  };
}

/** What can be judged only once all of a node's routers are merged. */
export function evpnFaults(routers: readonly Router[]): Finding[] {
  return [...routers.flatMap(missingNeighbor), ...routers.flatMap(neighborsBesideL3Vni), ...duplicateVnis(routers)];
}

function missingNeighbor({ vrf, evpn, neighbors }: Router): Finding[] {
  if (!evpn || neighbors.some((neighbor) => neighbor.evpn.length > 0)) return [];
  const [origin, ...related] = [evpn.advertiseVnis, evpn.advertiseSvi, ...evpn.l2vnis].flatMap(
    (part) => part?.origins ?? [],
  );
  if (!origin) return [];
  const message = `${capitalised(routerName(vrf))} advertises EVPN, but none of its neighbours has evpn in addressFamilies.`;
  return [reportAt('bgp/evpn-no-neighbor', origin, message, { related })];
}

function neighborsBesideL3Vni({ vrf, evpn, neighbors }: Router): Finding[] {
  const origin = evpn?.l3vni?.origins[0];
  const related = origin ? neighbors.flatMap(({ origins }) => origins) : [];
  if (!origin || !related[0]) return [];
  const message =
    `${capitalised(routerName(vrf))} has L3 VNI ${evpn?.l3vni?.value} and so may have no neighbours, ` +
    `but ${describeObject(related[0].object)} gives it ${neighbors[0]?.peer}.`;
  return [reportAt('bgp/evpn-l3vni-with-neighbors', origin, message, { related })];
}

function duplicateVnis(routers: readonly Router[]): Finding[] {
  const uses = routers.flatMap(({ vrf, evpn }) => [
    ...(evpn?.l2vnis ?? []).map((vni) => ({ vni, role: `an L2 VNI of ${routerName(vrf)}` })),
    ...(evpn?.l3vni ? [{ vni: evpn.l3vni, role: `the L3 VNI of ${routerName(vrf)}` }] : []),
  ]);
  return [...groupBy(uses, ({ vni }) => vni.value)].flatMap(([number, [first, ...others]]) =>
    others.flatMap(({ vni, role }) => {
      const [origin, rival] = [vni.origins[0], first?.vni.origins[0]];
      if (!origin || !rival) return [];
      const message = `VNI ${number} is ${role} in ${describeObject(origin.object)}, and ${first?.role} in ${describeObject(rival.object)}.`;
      return [reportAt('bgp/evpn-duplicate-vni', origin, message, { related: [rival] })];
    }),
  );
}
