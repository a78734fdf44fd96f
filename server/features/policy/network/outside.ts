import {
  ADDRESS_BITS,
  canonicalAddress,
  canonicalPrefix,
  IP_FAMILIES,
  type IpFamily,
  type Prefix,
} from '../../bgp/address.ts';
import { type AddressParty, addressParty } from '../../network-policy/parties.ts';
import type { Selecting } from '../../network-policy/policies.ts';
import type { Direction } from '../../network-policy/policy.ts';

/** Addresses that the blocks in some policies cannot tell apart. */
export interface OutsideRange {
  readonly family: IpFamily;
  readonly first: bigint;
  readonly last: bigint;
}

/** All IPv4 addresses, and all IPv6 ones where a block names any, cut at the edges of these policies' blocks. */
export function outsideRanges(
  all: readonly Selecting[],
  direction: Direction,
  more: readonly Prefix[] = [],
): OutsideRange[] {
  const blocks = all
    .flatMap(({ policies }) => policies.flatMap(({ policy }) => policy.rules[direction]))
    .flatMap(({ peers }) => peers.flatMap((peer) => ('cidr' in peer ? [peer.cidr, ...peer.except] : [])));
  return IP_FAMILIES.flatMap((family) => {
    const own = [...blocks, ...more].filter((it) => it.family === family);
    if (family === 'ipv6' && !blocks.some((it) => it.family === family)) return [];
    const end = 1n << BigInt(ADDRESS_BITS[family]);
    const edges = own.flatMap(({ network, length }) => [network, network + (end >> BigInt(length))]);
    const starts = [...new Set([0n, ...edges])].filter((it) => it < end).sort((a, b) => (a < b ? -1 : 1));
    return starts.map((first, index) => ({ family, first, last: (starts[index + 1] ?? end) - 1n }));
  });
}

/** Joins neighbours that are alike by `keyOf`. */
export function joinedRanges<Item extends { readonly range: OutsideRange }>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Item[] {
  const joined: Item[] = [];
  for (const item of items) {
    const index = joined.findLastIndex(
      (it) =>
        it.range.family === item.range.family && it.range.last + 1n === item.range.first && keyOf(it) === keyOf(item),
    );
    const earlier = joined[index];
    if (earlier) joined[index] = { ...earlier, range: { ...earlier.range, last: item.range.last } };
    else joined.push(item);
  }
  return joined;
}

/** One address from its middle stands for it, as the first is often a network's own. */
export function partyOfRange(range: OutsideRange): AddressParty {
  const { family, first, last } = range;
  return addressParty(addressAt(family, first + (last - first + 1n) / 2n), describeRange(range));
}

function describeRange({ family, first, last }: OutsideRange): string {
  const size = last - first + 1n;
  const hostBits = size.toString(2).length - 1;
  if (hostBits === ADDRESS_BITS[family]) return family === 'ipv4' ? 'outside addresses' : 'outside IPv6 addresses';
  const isPrefix = size === 1n << BigInt(hostBits) && first % size === 0n;
  return isPrefix
    ? canonicalPrefix({ ...addressAt(family, first), length: ADDRESS_BITS[family] - hostBits })
    : `${addressAt(family, first).text} to ${addressAt(family, last).text}`;
}

function addressAt(family: IpFamily, network: bigint): Prefix {
  const address = { text: '', family, network, length: ADDRESS_BITS[family] };
  return { ...address, text: canonicalAddress(address) };
}
