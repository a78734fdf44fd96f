// What guards make of the caller's address, and what a proxy believes of the headers that another one sets before it.
import { covers, parseAddress, parsePrefix } from '../../bgp/address.ts';
import type { HttpRequest } from '../request.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { HostTable } from '../table/types.ts';

/** `connected` is the address that the proxy sees. Each trusted hop vouches for the one before it. */
export function sourceAddressAt(
  { forwardedHeaders }: HostTable,
  { headers }: HttpRequest,
  connected: string | undefined,
): string | undefined {
  if (!forwardedHeaders) return connected;
  const { address, trusted } = forwardedHeaders;
  const earlier = (headers.get(address) ?? '').split(',').map((it) => it.trim());
  if (connected === undefined && !trusted.includes('0.0.0.0/0')) return undefined;
  const chain = [...earlier.filter(parseAddress), ...(connected ? [connected] : [])];
  return chain.findLast((it) => !isIn(trusted, it)) ?? chain[0];
}

/** The Host that a proxy before this one was asked for, where this one believes it. */
export function forwardedAuthorityAt({ forwardedHeaders }: HostTable, { headers, authority }: HttpRequest): string {
  return (forwardedHeaders && headers.get('x-forwarded-host')?.split(',')[0]?.trim()) || authority;
}

/** A guard that lets this address in is no guard for it. */
export function asMetFrom(address: string | undefined, interceptor: Interceptor): Interceptor {
  const verdict = address && interceptor.byAddress?.find(({ ranges }) => isIn(ranges, address))?.verdict;
  if (verdict === 'ADMITS') return { ...interceptor, guard: undefined };
  return verdict === 'REFUSES' ? { ...interceptor, refuses: address } : interceptor;
}

function isIn(ranges: readonly string[], text: string): boolean {
  const address = parseAddress(text);
  return ranges.some((range) => {
    const prefix = parsePrefix(range) ?? parseAddress(range);
    return prefix && address && covers(prefix, address);
  });
}
