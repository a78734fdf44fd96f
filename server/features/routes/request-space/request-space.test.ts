import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Budget } from '../../../model/budget.ts';
import { parseRequest } from '../request.ts';
import { holdsFor, pathCondition, valueIn } from '../table/conditions.ts';
import type { Condition, ValueTest } from '../table/types.ts';
import { type RequestSet, RequestSpace } from './request-space.ts';

const PLACE = { scheme: 'http', port: 80, host: 'a.test' } as const;
const path = (type: 'exact' | 'prefix' | 'regex' | 'segments', value: string, ignoreCase?: boolean) => ({
  conditions: [pathCondition({ type, value, ignoreCase })],
});
const header = (name: string, test: ValueTest, negated?: boolean): Condition => ({
  part: 'header',
  name,
  test,
  negated,
});
const find = (within: RequestSet[], outside: RequestSet[] = [], steps = 1_000_000) =>
  new RequestSpace(PLACE, new Budget(steps)).find(within, outside);
const isIn = (set: RequestSet, request: Parameters<typeof parseRequest>[0]) =>
  set.conditions.every((it) => holdsFor(it, valueIn(parseRequest(request), it)));

describe('RequestSpace', () => {
  it('finds a path that two regexes share', () => {
    const found = find([path('regex', '/api/v[0-9]+/.*'), path('regex', '/api/.*/users')]);
    expect(found).toMatchObject({ request: { url: 'http://a.test/api/v0/users' } });
  });

  it.each([
    ['^/a/[[:digit:]]+$', '/a/.*'],
    ['/(?P<n>ab|AB)\\z', '(?i)/ab'],
    ['/a\\b.+', '/a\\W.*'],
  ])('proves that %s is within %s', (inner, outer) => {
    expect(find([path('regex', inner)], [path('regex', outer)]).state).toBe('none');
  });

  it('knows that spellings can add up to any case', () => {
    const spellings = ['/a', '/Ab', '/AB'].map((value) => path('prefix', value));
    expect(find([path('prefix', '/ab', true)], spellings).state).toBe('none');
    expect(find([path('prefix', '/ab', true)], spellings.slice(0, 2))).toMatchObject({
      request: { url: 'http://a.test/AB' },
    });
  });

  it('gives no header value that a proxy would trim', () => {
    const bearer = { conditions: [header('authorization', { type: 'prefix', value: 'Bearer ' })] };
    expect(find([bearer])).toMatchObject({ request: { headers: { authorization: 'Bearer x' } } });
  });

  it('is undecided, not wrong, when the budget runs out', () => {
    const [inner, outer] = [path('regex', '/(a|b)*a(a|b){14}'), path('regex', '/(a|b)*a[ab]{14}')];
    expect(find([inner], [outer], 2000).state).toBe('undecided');
    expect(find([inner], [path('prefix', '/')], 2000).state).toBe('none');
  });

  it('looks only at the regexes that a request meets', () => {
    const agent = (word: string) => ({ conditions: [header('user-agent', { type: 'regex', value: `.*${word}.*` })] });
    const bots = Array.from({ length: 200 }, (_, index) => agent(`crawler${index}bot`));
    expect(find([agent('bot')], bots, 2000)).toMatchObject({ request: { headers: { 'user-agent': 'bot' } } });
    expect(find([agent('crawler7bot/2')], bots, 5000).state).toBe('none');
  });

  it('agrees with brute force', () => {
    const words = (letters: string, length: number): string[] =>
      length === 0 ? [''] : ['', ...words(letters, length - 1).flatMap((rest) => [...letters].map((it) => it + rest))];
    const test = (start: string) =>
      fc.oneof(
        fc.record({
          type: fc.constantFrom('exact', 'prefix', 'segments'),
          value: fc.constantFrom(...words('a/', 2).map((word) => start + word)),
          ignoreCase: fc.boolean(),
        }),
        fc
          .constantFrom('a*', '.a?', '(a|A).*', '[^a]+', '.*a.*', '.*A', '(?i:a)/.*$', '.*\\ba')
          .map((it) => ({ type: 'regex', value: start + it })),
      ) as fc.Arbitrary<ValueTest>;
    const condition = fc.oneof(
      test('/').map(pathCondition),
      fc
        .tuple(fc.oneof(test(''), fc.constant({ type: 'present' } as const)), fc.boolean())
        .map(([it, not]) => header('h', it, not)),
    );
    const set = fc.record({ conditions: fc.array(condition, { minLength: 1, maxLength: 2 }) });
    const requests = words('aA/z', 3).flatMap((word) =>
      [undefined, ...words('aA/z', 2)].map((h) =>
        parseRequest({ url: `a.test/${word}`, headers: h === undefined ? {} : { h } }),
      ),
    );
    fc.assert(
      fc.property(set, fc.array(set, { maxLength: 4 }), (within, outside) => {
        const result = find([within], outside);
        if (result.state === 'found') {
          expect(isIn(within, result.request) && !outside.some((it) => isIn(it, result.request))).toBe(true);
          return;
        }
        expect(result.state).toBe('none');
        const escapes = requests.find((request) => {
          const holds = ({ conditions }: RequestSet) => conditions.every((it) => holdsFor(it, valueIn(request, it)));
          return holds(within) && !outside.some(holds);
        });
        expect(escapes).toBeUndefined();
      }),
      { seed: 5, numRuns: 400 },
    );
  });
});
