import type { Field } from '../../../../common/field.ts';
import { capitalised } from '../../../../common/text.ts';
import { covers, FAMILY_NAMES, type IpFamily, type Prefix, parseAddress, samePrefix } from '../address.ts';
import type { BgpCode } from '../catalogue.ts';
import { notACommunity, parseCommunity } from '../community.ts';
import { quoted } from '../wording.ts';
import { type Advertising, type Attribute, type Complain, type PrefixEntry, type Setting, setting } from './entries.ts';
import { readPrefixes } from './prefixes.ts';

export interface AdvertiseContext {
  readonly complain: Complain;
  /** The neighbour, in words. */
  readonly name: string;
  readonly families: readonly IpFamily[];
  /** The prefixes of the router entry and of its imports. */
  readonly available: readonly PrefixEntry[];
}

interface AttributeKind {
  readonly list: string;
  readonly key: string;
  readonly duplicateCode: BgpCode;
  readonly read: (field: Field, complain: Complain) => string | undefined;
}

const COMMUNITY: AttributeKind = {
  list: 'withCommunity',
  key: 'community',
  duplicateCode: 'bgp/duplicate-community',
  read: readCommunity,
};

const LOCAL_PREF: AttributeKind = {
  list: 'withLocalPref',
  key: 'localPref',
  duplicateCode: 'bgp/duplicate-local-pref',
  read: (field) => (field.exists ? field.number()?.toString() : '0'),
};

export function readAdvertising(neighbor: Field, context: AdvertiseContext): Advertising {
  const field = neighbor.at('toAdvertise');
  const mode = field.at('allowed', 'mode');
  const advertiseAll = mode.text() === 'all' ? mode : undefined;
  const advertised = advertiseAll
    ? context.available.filter(({ prefix }) => context.families.includes(prefix.family))
    : readAllowed(field.at('allowed', 'prefixes'), context);
  const advertisedTexts = new Set(advertised.map(({ prefix }) => prefix.text));
  return {
    advertiseAll,
    advertised,
    communities: readAttributes(field, COMMUNITY, advertisedTexts, context),
    localPrefs: readAttributes(field, LOCAL_PREF, advertisedTexts, context),
    nextHops: { ipv4: readNextHop(field, 'ipv4', context), ipv6: readNextHop(field, 'ipv6', context) },
  };
}

function readAllowed(list: Field, context: AdvertiseContext): PrefixEntry[] {
  const { available, complain, name } = context;
  const availableTexts = new Set(available.map(({ prefix }) => prefix.text));
  const allowed = readPrefixesOfFamily(list, context);
  for (const { field, prefix } of allowed.filter((entry) => !availableTexts.has(entry.prefix.text))) {
    const message = `${prefix.text} is to be advertised to ${name}, but is not among its router's prefixes.`;
    complain('bgp/prefix-not-in-router', field, `${message} ${howToMakeAvailable(prefix, available)}`);
  }
  return allowed;
}

function howToMakeAvailable(prefix: Prefix, available: readonly PrefixEntry[]): string {
  const respelt = available.find((entry) => samePrefix(entry.prefix, prefix));
  if (respelt) return `Spell it as the router does: ${respelt.prefix.text}.`;
  const wider = available.find((entry) => covers(entry.prefix, prefix));
  return wider ? `Lying inside ${wider.prefix.text} is not enough: add it there.` : 'Add it there.';
}

function readPrefixesOfFamily(list: Field, { complain, families, name }: AdvertiseContext): PrefixEntry[] {
  return readPrefixes(list.items(), complain).filter(({ field, prefix }) => {
    if (families.includes(prefix.family)) return true;
    const message = `${prefix.text} is ${FAMILY_NAMES[prefix.family]}, which ${name} does not carry.`;
    complain('bgp/prefix-family-mismatch', field, `${message} Remove it, or set dualStackAddressFamily.`);
    return false;
  });
}

function readAttributes(
  toAdvertise: Field,
  { list, key, duplicateCode, read }: AttributeKind,
  advertised: ReadonlySet<string>,
  context: AdvertiseContext,
): Attribute[] {
  const { complain, name } = context;
  const values = new Set<string>();
  const items = toAdvertise.at(list).items();
  return items.flatMap((item) => {
    const valueField = item.at(key);
    const value = item.record() && read(valueField, complain);
    const prefixes = readPrefixesOfFamily(item.at('prefixes'), context);
    if (value === undefined) return [];
    if (values.has(value)) {
      complain(
        duplicateCode,
        valueField,
        `${capitalised(name)} has two items for ${key} ${value}. Join their prefixes.`,
      );
    }
    values.add(value);
    const seen = new Set<string>();
    for (const { field, prefix } of prefixes) {
      if (seen.has(prefix.text)) complain(duplicateCode, field, `${prefix.text} is listed twice for ${key} ${value}.`);
      seen.add(prefix.text);
      if (advertised.has(prefix.text)) continue;
      const message = `${prefix.text} is given ${key} ${value}, but this entry does not advertise it to ${name}.`;
      complain('bgp/prefix-not-advertised', field, message);
    }
    return prefixes.map((entry) => ({ ...entry, value, valueField }));
  });
}

function readCommunity(field: Field, complain: Complain): string | undefined {
  const text = field.exists ? field.text() : '';
  if (text === undefined) return undefined;
  const community = parseCommunity(text);
  if (!community) complain('bgp/invalid-community', field, notACommunity(text));
  return community;
}

function readNextHop(toAdvertise: Field, family: IpFamily, context: AdvertiseContext): Setting<string> {
  const field = toAdvertise.at('nextHop', family);
  const text = field.text();
  if (!text) return setting<string>(field, undefined);
  const isCarried = context.families.includes(family);
  if (isCarried && parseAddress(text)?.family === family) return setting(field, text);
  const fault = isCarried
    ? `The next hop ${quoted(text)} is not an ${FAMILY_NAMES[family]} address.`
    : `${capitalised(context.name)} has an ${FAMILY_NAMES[family]} next hop, but does not carry that family.`;
  context.complain('bgp/invalid-next-hop', field, fault);
  return setting<string>(field, undefined);
}
