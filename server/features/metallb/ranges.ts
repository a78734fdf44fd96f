import {
  ADDRESS_BITS,
  canonicalPrefix,
  type IpFamily,
  type Prefix,
  parseAddress,
  parsePrefix,
} from '../bgp/address.ts';

/** Addresses from `first` to `last`, both included. */
export interface Range {
  readonly family: IpFamily;
  readonly first: bigint;
  readonly last: bigint;
}

/** A CIDR, which may have host bits, or `FIRST-LAST`. The result runs backwards if the text does. */
export function parseRange(text: string): Range | undefined {
  const [from = '', to, ...more] = text.split('-');
  if (to === undefined) {
    const prefix = parsePrefix(from);
    if (!prefix) return undefined;
    const { family, network, length } = prefix;
    return { family, first: network, last: network + (1n << BigInt(ADDRESS_BITS[family] - length)) - 1n };
  }
  const [first, last] = [parseAddress(from.trim()), parseAddress(to.trim())];
  if (!first || first.family !== last?.family || more.length > 0) return undefined;
  return { family: first.family, first: first.network, last: last.network };
}

export function holds({ family, first, last }: Range, address: Prefix): boolean {
  return family === address.family && first <= address.network && address.network <= last;
}

/** The fewest CIDRs that make up the range. */
export function prefixesOf({ family, first, last }: Range): Prefix[] {
  const prefixes: Prefix[] = [];
  for (let network = first; network <= last; ) {
    let [size, length] = [1n, ADDRESS_BITS[family]];
    while (length > 0 && network % (size * 2n) === 0n && network + size * 2n - 1n <= last)
      [size, length] = [size * 2n, length - 1];
    const prefix = { text: '', family, network, length };
    prefixes.push({ ...prefix, text: canonicalPrefix(prefix) });
    network += size;
  }
  return prefixes;
}

/** What `avoidBuggyIPs` bars: IPv4 addresses that end in .0 or .255. */
export function isBuggy({ family, network }: Prefix): boolean {
  return family === 'ipv4' && (network % 256n === 0n || network % 256n === 255n);
}

export function sizeOf({ family, first, last }: Range, withoutBuggy = false): bigint {
  const buggyBelow = (end: bigint): bigint => (end + 255n) / 256n + end / 256n;
  return last - first + 1n - (withoutBuggy && family === 'ipv4' ? buggyBelow(last + 1n) - buggyBelow(first) : 0n);
}

/** The parts of `ranges` that none of `others` holds. */
export function rangesOnlyIn(ranges: readonly Range[], others: readonly Range[]): Range[] {
  const cut = (range: Range, other: Range): Range[] => {
    const { family, first, last } = range;
    if (family !== other.family || other.last < first || other.first > last) return [range];
    const parts = [
      { family, first, last: other.first - 1n },
      { family, first: other.last + 1n, last },
    ];
    return parts.filter((part) => part.first <= part.last);
  };
  return others.reduce((left: Range[], other) => left.flatMap((range) => cut(range, other)), [...ranges]);
}
