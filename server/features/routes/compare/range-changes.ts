// Adding an address to an allow list is an everyday edit, so a plan says who gets in and who no longer does.
import { uniqueBy } from '../../../../common/collections.ts';
import { keyOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { ADDRESS_BITS, canonicalPrefix, covers, type Prefix, parseRange } from '../../bgp/address.ts';
import { type AddressRule, type Interceptor, plainAddressRulesOf } from '../table/interceptor.ts';

/** A guard that goes by the caller's address alone, before and after. */
export interface RangeChange {
  readonly was: Interceptor;
  readonly is: Interceptor;
  readonly words: string;
}

/** To admit more than such a range comes close to having no guard, and is left to a person. */
const WIDEST = { ipv4: 8, ipv6: 16 } as const;
const MAX_LISTED = 20;

export function rangeChangesOf(lost: readonly Interceptor[], gained: readonly Interceptor[]): RangeChange[] {
  const onlyOneOf = (side: readonly Interceptor[], { origin }: Interceptor): Interceptor | undefined => {
    const [one, another] = side.filter((it) => it.byAddress && keyOf(it.origin.object) === keyOf(origin.object));
    return another ? undefined : one;
  };
  return gained.flatMap((is) => {
    const was = onlyOneOf(gained, is) === is ? onlyOneOf(lost, is) : undefined;
    const [before, after] = [was, is].map((it) => (it?.guard === 'SOURCE_RANGE' ? plainAddressRulesOf(it) : undefined));
    const change = before && after && describeChange(before, after);
    return was && change ? { was, is, words: `${is.name} ${change}` } : [];
  });
}

function describeChange(before: readonly AddressRule[], after: readonly AddressRule[]): string | undefined {
  const [admittedBefore, admitsAfter] = [admitterOf(before), admitterOf(after)];
  const all = uniqueBy([...before, ...after].flatMap(prefixesOf), canonicalPrefix);
  const within = (outer: Prefix): Prefix[] => all.filter((it) => it !== outer && covers(outer, it));
  // Each range stands for its addresses that are in no narrower one, and every rule treats those alike.
  const changed = all.filter((it) => admittedBefore(it) !== admitsAfter(it) && !isFilledBy(it, within(it)));
  const [opened, closed] = [changed.filter(admitsAfter), changed.filter(admittedBefore)];
  if (opened.some(({ family, length }) => length < WIDEST[family])) return undefined;
  const namesOf = (some: readonly Prefix[]): string =>
    listed(
      outermost(some).map((it) =>
        within(it).every((inner) => some.includes(inner)) ? it.text : `the rest of ${it.text}`,
      ),
      'and',
      MAX_LISTED,
    );
  const parts = [
    opened.length > 0 && `now admits ${namesOf(opened)}`,
    closed.length > 0 && `no longer admits ${namesOf(closed)}`,
  ];
  return parts.filter(Boolean).join(', and ') || 'admits the same addresses as before';
}

function prefixesOf({ ranges }: AddressRule): Prefix[] {
  return ranges.flatMap((range) => parseRange(range) ?? []);
}

function admitterOf(rules: readonly AddressRule[]): (range: Prefix) => boolean {
  const read = rules.map((rule) => ({ ...rule, prefixes: prefixesOf(rule) }));
  return (range) => read.find(({ prefixes }) => prefixes.some((it) => covers(it, range)))?.verdict === 'ADMITS';
}

function outermost(ranges: readonly Prefix[]): Prefix[] {
  return ranges.filter((inner) => !ranges.some((it) => it !== inner && covers(it, inner)));
}

function isFilledBy(outer: Prefix, inner: readonly Prefix[]): boolean {
  const sizeOf = ({ family, length }: Prefix): bigint => 1n << BigInt(ADDRESS_BITS[family] - length);
  return outermost(inner).reduce((sum, it) => sum + sizeOf(it), 0n) === sizeOf(outer);
}
