// What guards make of the caller's address, and what a proxy believes of the headers that another one sets before it.
import { covers, parseAddress, parseRange } from '../../bgp/address.ts';
import type { HttpRequest } from '../request.ts';
import { failedCondition } from '../table/conditions.ts';
import { type AddressRule, ANY_CALLER, type Interceptor } from '../table/interceptor.ts';
import type { HostTable } from '../table/types.ts';

/** A caller is given, but the proxy does not go by the address that connects. */
const UNKNOWN_ADDRESS = 'unknown';

/** `connected` is the address that the proxy sees. Each trusted hop vouches for the one before it. */
export function sourceAddressAt(
  { forwardedHeaders, trustedHops }: HostTable,
  { headers }: HttpRequest,
  connected: string | undefined,
): string | undefined {
  if (trustedHops === 'UNKNOWN') return connected && UNKNOWN_ADDRESS;
  if (trustedHops) {
    const told = headers.get('x-forwarded-for')?.split(',').at(-trustedHops)?.trim();
    return told && parseAddress(told) ? told : connected;
  }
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

/** A guard that lets this request in is no guard for it. With no address, that takes a verdict that holds for any. */
export function asMetFrom(address: string | undefined, interceptor: Interceptor, request: HttpRequest): Interceptor {
  const rules = interceptor.byAddress?.filter(({ when = [] }) => !failedCondition({ conditions: when }, request));
  if (!rules) return interceptor;
  const known = address === UNKNOWN_ADDRESS ? undefined : address;
  const deciding = known ? rules.filter(({ ranges }) => isIn(ranges, known)).slice(0, 1) : reachable(rules);
  const verdicts = new Set(deciding.map(({ verdict }) => verdict));
  if (verdicts.has('UNKNOWN') || (verdicts.size > 1 && address === UNKNOWN_ADDRESS))
    return { ...interceptor, isUndecided: true };
  if (verdicts.size !== 1 || verdicts.has('ASKS')) return interceptor;
  return verdicts.has('ADMITS')
    ? { ...interceptor, guard: undefined }
    : { ...interceptor, refuses: known ?? ANY_CALLER };
}

/** Those with a range that no earlier one holds. Whoever writes 0.0.0.0/0 means everyone, so ::/0 after it is none. */
function reachable(rules: readonly AddressRule[]): AddressRule[] {
  const earlier: string[] = [];
  return rules.filter(({ ranges }) => {
    const isReached = ranges.some(
      (range) => !isIn(earlier, range) && !(range === '::/0' && earlier.includes('0.0.0.0/0')),
    );
    earlier.push(...ranges);
    return isReached;
  });
}

function isIn(ranges: readonly string[], text: string): boolean {
  const address = parseRange(text);
  return ranges.some((range) => {
    const prefix = parseRange(range);
    return prefix && address && covers(prefix, address);
  });
}
