import { concatenated, perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { byBytes } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { booleanSetting, type Configuration, numberSetting, type RouterEntry, textAt } from '../validate/entries.ts';
import { routerName } from '../wording.ts';
import { agreeOn } from './agree.ts';
import { evpnFaults, mergeEvpn } from './evpn.ts';
import { type BfdProfile, type Merged, type Router, type Several, sortedGroups, union } from './merged.ts';
import { mergeNeighbor, neighborId, sourcedPrefixes, unitePrefixes } from './neighbor.ts';

const BFD_NUMBERS = ['receiveInterval', 'transmitInterval', 'detectMultiplier', 'echoInterval', 'minimumTtl'];
const BFD_SWITCHES = ['echoMode', 'passiveMode'];

/** Merges as the daemon does, but carries on past a conflict. The order given decides only graceful restart. */
export function merge(configurations: readonly Configuration[]): Merged {
  const conflicts: Finding[] = [];
  const routerEntries = concatenated(configurations.map(({ routers }) => routers));
  const profileEntries = configurations.flatMap(({ bfdProfiles }) => bfdProfiles);
  const routers = sortedGroups(routerEntries, ({ vrf }) => vrf).map((entries) => mergeRouter(entries, conflicts));
  const bfdProfiles = sortedGroups(profileEntries, profileName).map((entries) => mergeBfdProfile(entries, conflicts));
  return { routers, bfdProfiles, raw: rawTexts(configurations), faults: [...conflicts, ...evpnFaults(routers)] };
}

function mergeRouter(entries: Several<RouterEntry>, conflicts: Finding[]): Router {
  const [{ vrf }] = entries;
  const agree = agreeOn(routerName(vrf), conflicts);
  const imports = entries.flatMap((entry) => entry.imports);
  const neighbors = concatenated(entries.map((entry) => entry.neighbors));
  return {
    vrf,
    entries,
    asn: agree(
      { code: 'bgp/router-asn-conflict', name: 'AS number' },
      entries.map(({ asn }) => asn),
    ),
    id: agree(
      { code: 'bgp/router-id-conflict', name: 'id' },
      entries.map(({ id }) => id),
    ),
    prefixes: unitePrefixes(concatenated(entries.map(prefixesOf))),
    imports: union(
      imports.map((item) => ({ value: item.vrf, origins: [item.field] })),
      (name) => name,
    ),
    neighbors: sortedGroups(neighbors, neighborId).map((group) => mergeNeighbor(group, conflicts)),
    evpn: mergeEvpn(entries, vrf, conflicts),
  };
}

const prefixesOf = perObject(({ prefixes }: RouterEntry) => sourcedPrefixes(prefixes));

function profileName(profile: Field): string {
  return textAt(profile.at('name')) ?? '';
}

function mergeBfdProfile(entries: Several<Field>, conflicts: Finding[]): BfdProfile {
  const value = profileName(entries[0]);
  const agree = agreeOn(`BFD profile ${value}`, conflicts);
  const code = 'bgp/bfd-profile-conflict';
  const fieldsOf = (name: string): Field[] => entries.map((entry) => entry.at(name));
  const show = (number: number): string => `${number || 'no value'}`;
  const settings = Object.fromEntries([
    ...BFD_NUMBERS.map((name) => [name, agree({ code, name, implied: 0, show }, fieldsOf(name).map(numberSetting))]),
    ...BFD_SWITCHES.map((name) => [name, agree({ code, name, implied: false }, fieldsOf(name).map(booleanSetting))]),
  ]);
  return { value, origins: fieldsOf('name'), settings };
}

function rawTexts(configurations: readonly Configuration[]): Field[] {
  const priorityOf = (raw: Field): number => raw.at('priority').number() ?? 0;
  return configurations
    .map(({ object }) => Field.of(object, 'spec', 'raw'))
    .filter((raw) => raw.at('rawConfig').text())
    .sort((a, b) => priorityOf(a) - priorityOf(b) || byBytes(a.object.metadata.name, b.object.metadata.name))
    .map((raw) => raw.at('rawConfig'));
}
