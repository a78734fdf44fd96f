import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type FieldPath, withValueAt } from '../field.ts';
import { patchYaml } from './patch.ts';
import { parseEmbeddedYaml, toYaml } from './read.ts';

const meaningOf = (text: string) => (parseEmbeddedYaml(text) as { value: unknown }).value;
const set = (text: string, path: FieldPath, value: unknown) =>
  patchYaml(text, withValueAt(meaningOf(text), path, value));

const RULES = `# The shop.
hosts: [a.example, "b.example"]   # both
rules:
# Search first.
- name: search
  to:
  - {host: v1, weight: 90}  # stable

# Everything else.
- name: 'rest'
  # timeout: 1s
  retries: 0x3
  note: |
    Two
    lines.

last: on
`;

describe('patchYaml', () => {
  it.each<[string, FieldPath, unknown, string, string]>([
    ['a number in flow', ['rules', 0, 'to', 0, 'weight'], 80, '90', '80'],
    ['quoted text', ['rules', 1, 'name'], "it's", "'rest'", "'it''s'"],
    ['text that needs quotes', ['rules', 0, 'name'], 'no', 'name: search', 'name: "no"'],
    ['an item added in flow', ['hosts', 2], '*.example', '"b.example"', '"b.example", "*.example"'],
    ['an item removed in flow', ['hosts', 0], undefined, 'a.example, ', ''],
    ['a new key', ['rules', 0, 'when'], { any: [1] }, '# stable\n', '# stable\n  when:\n    any:\n    - 1\n'],
    ['a first key removed', ['rules', 0, 'name'], undefined, 'name: search\n  ', ''],
    ['a key removed under a comment', ['rules', 1, 'retries'], undefined, '  retries: 0x3\n', ''],
    ['a block scalar', ['rules', 1, 'note'], 'One.', '|\n    Two\n    lines.', 'One.'],
    ['a list emptied', ['rules', 0, 'to'], [], 'to:\n  - {host: v1, weight: 90}  # stable', 'to: []'],
  ])('changes only %s', (_, path, value, before, after) => {
    expect(set(RULES, path, value)).toBe(RULES.replace(before, after));
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    expect(set(crlf(RULES), path, value)).toBe(crlf(RULES.replace(before, after)));
  });

  it('moves comments with their items, even where those also change', () => {
    const text = 'rules:\n  # A\n  - {name: a, port: 1}\n  # B\n  - name: b # bee\n    port: 2\n';
    expect(patchYaml(text, { rules: [{ name: 'new' }, { name: 'b', port: 3 }, { name: 'a', port: 1 }] })).toBe(
      'rules:\n  - name: new\n  # B\n  - name: b # bee\n    port: 3\n  # A\n  - {name: a, port: 1}\n',
    );
  });

  it('keeps the comments of rules that change or swap places', () => {
    const first = '  - path: {prefix: /a} # first\n    to: x\n';
    const second = '  # the catch-all\n  - to: web # keep me\n';
    const text = `rules:\n${first}${second}`;
    expect(set(text, ['rules', 1], { to: 'next' })).toBe(text.replace('to: web', 'to: next'));
    expect(set(text, ['rules'], [{ to: 'web' }, { path: { prefix: '/a' }, to: 'x' }])).toBe(
      `rules:\n${second}${first}`,
    );
  });

  it('quotes text that kubectl would read as another type', () => {
    expect(patchYaml('a: x\nb: x\n', { a: 'on', b: '1' })).toBe('a: "on"\nb: "1"\n');
  });

  it('keeps the quotes that were chosen, and drops those that are no longer needed', () => {
    expect(patchYaml('a: "web"\nb: "10"\n', { a: 'next', b: '10.0.0.1' })).toBe('a: "next"\nb: 10.0.0.1\n');
  });

  it('keeps the comments beside an anchor in flow, and what its alias meant', () => {
    expect(set('a: &to {service: web} # mine\nb: *to # too\n', ['a', 'service'], 'next')).toBe(
      'a: &to {service: next} # mine\nb: # too\n  service: web\n',
    );
  });

  it('fills a key that had no value, and keeps its comment', () => {
    expect(set('a: # soon\nb: 1\n', ['a'], { c: 1 })).toBe('a: # soon\n  c: 1\nb: 1\n');
  });

  it('leaves the meaning of aliases alone when their anchor changes or goes', () => {
    const text = 'a: &x\n  port: 1 # one\nb: *x\nc:\n  <<: *x\n  name: c\n';
    expect(set(text, ['c', 'port'], 2)).toBe('a: &x\n  port: 1 # one\nb: *x\nc:\n  <<: *x\n  name: c\n  port: 2\n');
    expect(set(text, ['a', 'port'], 2)).toBe(
      'a: &x\n  port: 2 # one\nb:\n  port: 1\nc:\n  <<: *x\n  name: c\n  port: 1\n',
    );
    expect(set(text, ['a'], undefined)).toBe('b: {port: 1}\nc:\n  <<: {port: 1}\n  name: c\n');
  });

  it('keeps JSON JSON', () => {
    const json = (value: unknown) => `${JSON.stringify(value, null, 4)}\n`;
    const wanted = { a: { b: [1, { c: 'on' }] }, d: { e: null } };
    expect(patchYaml(json({ a: { b: [1], gone: 1 }, d: {} }), wanted)).toBe(json(wanted));
  });

  it('refuses text that it cannot read', () => {
    expect(() => patchYaml('a: [', {})).toThrow('Not valid YAML');
  });

  it('reaches any value from any other, in any layout', () => {
    const words = [
      'a',
      'on',
      '089',
      '1_0',
      '',
      ' x',
      'a: b',
      '#',
      '*',
      'x\ny\n',
      'x\n\n',
      ' x\ny',
      '{',
      'é',
      '<<',
      '---',
    ];
    const key = fc.constantFrom('a', 'b', 'c', 'y', '1', 'x y', 'a.b/c');
    const { map } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...words, 1, 0.5, true, null), tie('list'), tie('map')),
      list: fc.array(tie('value'), { maxLength: 3 }),
      map: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    }));
    const layout = fc.constantFrom<(value: unknown) => string>(
      (value) => toYaml(value),
      (value) => toYaml(value, { hasFlushLists: true }).replaceAll('\n', '\r\n'),
      (value) => `--- # top\n${toYaml(value, { isQuoted: true }).replaceAll('\n', ' # c\n\n')}`,
      (value) => JSON.stringify(value, null, 2),
    );
    const property = fc.property(map, map, layout, (before, after, write) => {
      expect(meaningOf(patchYaml(write(before), after))).toEqual(after);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
