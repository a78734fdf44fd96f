import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatSelector } from '../../../model/kube/selector.ts';
import { parseSelector, requireSelector } from './parse.ts';

describe('parseSelector', () => {
  it.each([
    ['', ''],
    [' app == web ,tier!=db', 'app=web,tier!=db'],
    ['app in (web, cart),tier notin(db)', 'app in (web,cart),tier!=db'],
    ['example.com/owner,!canary', 'example.com/owner,!canary'],
    ['app=,tier', 'app=,tier'],
    ['app in ()', 'app='],
    ['app in (a,,b)', 'app in (a,,b)'],
    ['in in (in)', 'in=in'],
    ['rank>3,rank<10', 'rank>3,rank<10'],
  ])('reads %j', (text, formatted) => {
    expect(formatSelector(requireSelector(text))).toBe(formatted);
  });

  it.each([
    ['app=web,', 8, 'Expected a label key, but the selector ends.'],
    ['app=web tier=db', 8, 'Expected a comma before the next term, but found "tier".'],
    ['app in web', 7, 'Expected "(" and a list of values'],
    ['app in (a b)', 10, 'Expected "," or ")"'],
    ['app in (a,,)', 11, 'Expected a value after ",,"'],
    ['app: web', 0, 'Write key=value'],
    ['app="web"', 4, 'Values take no quotes.'],
    ['app===web', 5, 'Expected a value'],
    ['!app=web', 4, 'Expected a comma'],
    ['app IN (a)', 4, 'Expected =, !=, in, notin, > or <'],
    ['rank>-1', 5, 'a whole number'],
    ['rank>9223372036854775808', 5, 'a whole number'],
    ['a,'.repeat(3000), 4096, 'at most 4096'],
  ])('refuses case %#', (text, start, message) => {
    expect(parseSelector(text)).toMatchObject({ fault: { start, message: expect.stringContaining(message) } });
  });

  it('reads back what it formats, and places every fault within the text', () => {
    const piece = fc.constantFrom('a', 'b/c', '1', 'in', 'notin', ' ', ',', '(', ')', '=', '!', '>', 'é');
    const property = fc.property(fc.string({ unit: piece, maxLength: 8 }), (text) => {
      const parsed = parseSelector(text);
      if ('fault' in parsed) expect(parsed.fault.end).toBeLessThanOrEqual(text.length);
      else expect(requireSelector(formatSelector(parsed.selector))).toEqual(parsed.selector);
    });
    fc.assert(property, { seed: 4, numRuns: 2_000 });
  });
});
