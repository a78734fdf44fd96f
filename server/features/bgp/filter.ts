import { ADDRESS_BITS, covers, type IpFamily, type Prefix, withLength } from './address.ts';
import type { Filter } from './validate/entries.ts';

/** What `mode: all` amounts to. */
export const EVERYTHING: Readonly<Record<IpFamily, Filter>> = {
  ipv4: { prefix: { text: '0.0.0.0/0', family: 'ipv4', network: 0n, length: 0 }, le: 32, ge: undefined },
  ipv6: { prefix: { text: '::/0', family: 'ipv6', network: 0n, length: 0 }, le: 128, ge: undefined },
};

/** As in frr.conf. */
export function describeFilter({ prefix, le, ge }: Filter): string {
  return `${prefix.text}${le ? ` le ${le}` : ''}${ge ? ` ge ${ge}` : ''}`;
}

/** With neither `le` nor `ge`, a filter matches its own length only. */
export function lengthsOf({ prefix, le, ge }: Filter): { readonly min: number; readonly max: number } {
  const longest = ADDRESS_BITS[prefix.family];
  return { min: ge ?? prefix.length, max: Math.min(le ?? (ge ? longest : prefix.length), longest) };
}

export function describeLengths(filter: Filter): string {
  const { min, max } = lengthsOf(filter);
  return min === max ? `only /${min}` : `/${min} to /${max}`;
}

export function matches(filter: Filter, route: Prefix): boolean {
  const { min, max } = lengthsOf(filter);
  return covers(filter.prefix, route) && route.length >= min && route.length <= max;
}

/** The widest route that the filter accepts inside `range`, or equal to it. */
export function routeWithin(filter: Filter, range: Prefix): Prefix | undefined {
  const inner = covers(range, filter.prefix) ? filter.prefix : range;
  const route = withLength(inner, Math.min(Math.max(inner.length, lengthsOf(filter).min), ADDRESS_BITS[inner.family]));
  return matches(filter, route) ? route : undefined;
}

/** The narrowest route that the filter accepts around `range`. The default route does not count. */
export function routeAround(filter: Filter, range: Prefix): Prefix | undefined {
  const length = Math.min(range.length - 1, lengthsOf(filter).max);
  const route = length > 0 ? withLength(range, length) : undefined;
  return route && matches(filter, route) ? route : undefined;
}

/** Whether `outer` accepts every route that `inner` does. */
export function includes(outer: Filter, inner: Filter): boolean {
  const [wide, narrow] = [lengthsOf(outer), lengthsOf(inner)];
  return covers(outer.prefix, inner.prefix) && wide.min <= narrow.min && wide.max >= narrow.max;
}
