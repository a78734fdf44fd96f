import type { Field } from '../../../../common/field.ts';
import { capitalised, didYouMean } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { parseAddress } from '../address.ts';
import { neighborName, quoted } from '../wording.ts';
import { readAdvertising } from './advertise.ts';
import {
  booleanSetting,
  type Complain,
  familiesOf,
  type NeighborEntry,
  type NeighborFamily,
  numberSetting,
  type PrefixEntry,
  type Setting,
  textAt,
  textSetting,
} from './entries.ts';
import { readPassword } from './password.ts';
import { readReceiving } from './prefixes.ts';
import { readTimers } from './timers.ts';

export interface RouterContext {
  readonly snapshot: Snapshot;
  readonly complain: Complain;
  readonly vrf: string;
  readonly routerAsn: number | undefined;
  readonly available: readonly PrefixEntry[];
  readonly bfdProfiles: readonly string[];
}

/** A neighbour with neither address nor interface is checked all the same, but has nothing to be merged by. */
export function readNeighbor(field: Field, context: RouterContext): NeighborEntry | undefined {
  if (!field.record()) return undefined;
  const { complain, vrf, available } = context;
  const isInterface = !isGiven(field.at('address')) && isGiven(field.at('interface'));
  const peerField = field.at(isInterface ? 'interface' : 'address');
  const peer = textAt(peerField) ?? '';
  const name = neighborName({ peer, vrf });
  const family = readFamily(field, isInterface, complain);
  const entry: NeighborEntry = {
    field,
    vrf,
    peer,
    peerField,
    isInterface,
    family,
    remoteAs: readRemoteAs(field, name, complain),
    localAsn: numberSetting(field.at('localASN')),
    port: numberSetting(field.at('port')),
    source: textSetting(field.at('sourceaddress')),
    multihop: booleanSetting(field.at('ebgpMultiHop')),
    gracefulRestart: booleanSetting(field.at('enableGracefulRestart')),
    bfdProfile: textSetting(field.at('bfdProfile')),
    password: readPassword(field, name, context.snapshot, complain),
    addressFamilies: readAddressFamilies(field.at('addressFamilies')),
    ...readTimers(field, name, complain),
    ...readAdvertising(field, { complain, name, available, families: familiesOf(family.value) }),
    ...readReceiving(field, complain),
  };
  checkAgainstRouter(entry, name, context);
  return peer ? entry : undefined;
}

function isGiven(field: Field): boolean {
  return field.exists && field.value !== '' && field.value !== 0;
}

function readFamily(neighbor: Field, isInterface: boolean, complain: Complain): Setting<NeighborFamily> {
  const address = neighbor.at('address');
  if (isGiven(address) === isGiven(neighbor.at('interface'))) {
    const fault = isGiven(address) ? 'both an address and an interface' : 'neither an address nor an interface';
    complain('bgp/address-or-interface', neighbor, `This neighbour has ${fault}. Give exactly one.`);
  }
  const text = address.text();
  const parsed = text ? parseAddress(text) : undefined;
  if (text && !parsed) complain('bgp/invalid-neighbor-address', address, `${quoted(text)} is not an IP address.`);
  const field = neighbor.at('dualStackAddressFamily');
  const value = isInterface || field.boolean() ? 'dual' : parsed?.family;
  return { field, value, isUnknown: value === undefined };
}

function readRemoteAs(neighbor: Field, name: string, complain: Complain): Setting<string> {
  const [fixed, dynamic] = [neighbor.at('asn'), neighbor.at('dynamicASN')];
  if (isGiven(fixed) === isGiven(dynamic)) {
    const fault = isGiven(fixed) ? 'both asn and dynamicASN' : 'neither asn nor dynamicASN';
    complain('bgp/asn-or-dynamic-asn', neighbor, `${capitalised(name)} has ${fault}. Give exactly one.`);
    return { field: fixed, value: undefined, isUnknown: true };
  }
  if (isGiven(dynamic)) return textSetting(dynamic);
  const asn = numberSetting(fixed);
  return { ...asn, value: asn.value?.toString() };
}

/** The CRD's default applies to a list that is left out, but not to an empty one. */
function readAddressFamilies(field: Field): NeighborEntry['addressFamilies'] {
  if (!field.exists) return [{ field, name: 'unicast' }];
  return field.items().map((item) => ({ field: item, name: item.text() ?? '' }));
}

function checkAgainstRouter(entry: NeighborEntry, name: string, context: RouterContext): void {
  const { localAsn, remoteAs, bfdProfile } = entry;
  const { complain, routerAsn, bfdProfiles } = context;
  if (localAsn.value && remoteAs.value === `${routerAsn}`) {
    const message = `${capitalised(name)} is in the router's own AS ${routerAsn}, so it cannot have a localASN.`;
    complain('bgp/local-asn-on-ibgp', localAsn.field, message);
  }
  if (bfdProfile.value && !bfdProfiles.includes(bfdProfile.value)) {
    const message = `${capitalised(name)} uses BFD profile ${quoted(bfdProfile.value)}, which this configuration does not define.`;
    complain('bgp/bfd-profile-not-found', bfdProfile.field, message + didYouMean(bfdProfile.value, bfdProfiles));
  }
}
