import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseRange, prefixesOf, rangesOnlyIn, sizeOf } from './ranges.ts';

const range = fc
  .tuple(fc.bigInt(0n, 700n), fc.bigInt(0n, 700n))
  .map(([first, more]) => ({ family: 'ipv4' as const, first, last: first + more }));
const membersOf = ({ first, last }: { first: bigint; last: bigint }) =>
  Array.from({ length: Number(last - first) + 1 }, (_, index) => Number(first) + index);

it('cuts a range into CIDRs, counts it and subtracts from it, as a list of its addresses would', () => {
  const property = fc.property(range, range, (one, other) => {
    const [members, others] = [membersOf(one), new Set(membersOf(other))];
    expect(prefixesOf(one).flatMap(({ text }) => membersOf(parseRange(text) ?? other))).toEqual(members);
    expect(Number(sizeOf(one, true))).toBe(members.filter((it) => it % 256 !== 0 && it % 256 !== 255).length);
    expect(rangesOnlyIn([one], [other]).flatMap(membersOf)).toEqual(members.filter((it) => !others.has(it)));
  });
  fc.assert(property, { seed: 24, numRuns: 30 });
});

it.each(['10.0.0.1', '10.0.0.1-2001:db8::1', '10.0.0.1-10.0.0.2-10.0.0.3', '10.0.0.0/33', ''])(
  '%j is no range',
  (text) => {
    expect(parseRange(text)).toBeUndefined();
  },
);
