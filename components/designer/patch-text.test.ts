import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseYamlDocument, toYaml } from '@/client/yaml';
import { patchText } from './patch-text';

const read = (text: string) => parseYamlDocument(text).toJS();

const TEXT = `rules:
  - path: {prefix: /a} # first
    to: x
  # the catch-all
  - to: web # keep me
`;

test('a changed value leaves comments and style alone', () => {
  const before = read(TEXT);
  const after = { rules: before.rules.with(1, { to: 'next' }) };

  expect(patchText(TEXT, before, after)).toBe(TEXT.replace('to: web', 'to: next'));
});

test('a moved rule takes its comments along', () => {
  const before = read(TEXT);

  expect(patchText(TEXT, before, { rules: before.rules.toReversed() })).toMatch(
    /# the catch-all\n {2}- to: .* # keep me\n {2}- path: \{prefix: \/a\} # first/,
  );
});

test('text that kubectl would read as another type is quoted', () => {
  expect(patchText('a: x\nb: x\n', { a: 'x', b: 'x' }, { a: 'on', b: '1' })).toBe('a: "on"\nb: "1"\n');
});

test('editing an anchored value does not change its aliases', () => {
  const text = 'a: &to {service: web}\nb: *to\n';
  const before = read(text);

  expect(read(patchText(text, before, { ...before, a: { service: 'next' } }))).toEqual({
    a: { service: 'next' },
    b: { service: 'web' },
  });
});

test('the result always reads as the wanted value', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('', 'x', '1', 'a: b', 1, true),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (first, after) => {
      const text = toYaml({ spec: first });
      expect(read(patchText(text, read(text), { spec: after }))).toEqual({ spec: after });
    }),
    { seed: 1, numRuns: 500 },
  );
});
