import ipaddr from 'ipaddr.js';
import { perObject } from '../../../common/collections.ts';

export type IpFamily = 'ipv4' | 'ipv6';

export const IP_FAMILIES: readonly IpFamily[] = ['ipv4', 'ipv6'];
export const ADDRESS_BITS: Readonly<Record<IpFamily, number>> = { ipv4: 32, ipv6: 128 };
export const FAMILY_NAMES: Readonly<Record<IpFamily, string>> = { ipv4: 'IPv4', ipv6: 'IPv6' };

/** A range of addresses. A single address is a prefix of full length. */
export interface Prefix {
  /** As written, which is how frr-k8s compares and prints it. */
  readonly text: string;
  readonly family: IpFamily;
  /** The first address, so without host bits. */
  readonly network: bigint;
  readonly length: number;
}

const IPV4_MAPPED = 0xffffn;

/** Accepts what Go does, and like Go reads `::ffff:192.0.2.9` as IPv4. */
export function parseAddress(text: string): Prefix | undefined {
  return text.includes('/') ? undefined : parsePrefix(`${text}/${text.includes(':') ? 128 : 32}`, text);
}

/** An entry of an allow list: a prefix, or one address. */
export function parseRange(text: string): Prefix | undefined {
  return parsePrefix(text) ?? parseAddress(text);
}

export function parsePrefix(cidr: string, text = cidr): Prefix | undefined {
  const [, address, digits] = /^([\da-fA-F:.]+)\/(\d+)$/.exec(cidr) ?? [];
  // Most of what is asked about are names, and ipaddr.js tells those by throwing, which is slow.
  if (address === undefined) return undefined;
  const value = numberOf(address);
  const family = address.includes(':') ? 'ipv6' : 'ipv4';
  const length = Number(digits);
  if (value === undefined || length > ADDRESS_BITS[family]) return undefined;
  if (value >> 32n === IPV4_MAPPED && length >= 96) return prefixOf(text, 'ipv4', value & 0xffffffffn, length - 96);
  return prefixOf(text, family, value, length);
}

function prefixOf(text: string, family: IpFamily, address: bigint, length: number): Prefix {
  const hostBits = BigInt(ADDRESS_BITS[family] - length);
  return { text, family, length, network: (address >> hostBits) << hostBits };
}

/** ipaddr.js alone also takes octal, hexadecimal and short IPv4 forms, and reads `::1.2.3.4` as a mapped address. */
function numberOf(address: string): bigint | undefined {
  const join = (bytes: number[]): bigint => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  if (!address.includes(':')) {
    return ipaddr.IPv4.isValidFourPartDecimal(address) ? join(ipaddr.IPv4.parse(address).toByteArray()) : undefined;
  }
  const [, head, dotted] = /^(.*:)([^:]*\.[^:]*)$/.exec(address) ?? [];
  const tail = dotted === undefined ? 0n : numberOf(dotted);
  const groups = head === undefined ? address : `${head}0:0`;
  if (tail === undefined || /\.|[^:]{5}|:::/.test(groups) || !ipaddr.IPv6.isValid(groups)) return undefined;
  return join(ipaddr.IPv6.parse(groups).toByteArray()) | tail;
}

/** Equal for all spellings of one address: short, and in lower case. */
export function canonicalAddress({ family, network }: Prefix): string {
  const size = ADDRESS_BITS[family] / 8;
  const bytes = Array.from({ length: size }, (_, index) => Number((network >> BigInt(8 * (size - 1 - index))) & 0xffn));
  const address = ipaddr.fromByteArray(bytes);
  return address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();
}

export const canonicalPrefix = perObject((prefix: Prefix): string => `${canonicalAddress(prefix)}/${prefix.length}`);

/** A peer's address in its canonical spelling, or an interface's name as it is. */
export function canonicalPeer(peer: string): string {
  const address = parseAddress(peer);
  return address ? canonicalAddress(address) : peer;
}

/** Also true of a prefix and itself. */
export function covers(outer: Prefix, inner: Prefix): boolean {
  if (outer.family !== inner.family || outer.length > inner.length) return false;
  const hostBits = BigInt(ADDRESS_BITS[outer.family] - outer.length);
  return outer.network >> hostBits === inner.network >> hostBits;
}

export function samePrefix(a: Prefix, b: Prefix): boolean {
  return a.family === b.family && a.length === b.length && a.network === b.network;
}

/** The prefix of another length that starts at, or contains, this one. */
export function withLength(prefix: Prefix, length: number): Prefix {
  const resized = prefixOf('', prefix.family, prefix.network, length);
  return { ...resized, text: canonicalPrefix(resized) };
}
