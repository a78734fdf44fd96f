import { describe, expect, it } from 'vitest';
import { describeProblem } from '../errors.ts';
import { parseEmbeddedYaml, parseSingleYaml, toYaml, yamlValueOf } from './read.ts';

const SCALARS: [string, unknown][] = [
  ['on', true],
  ['y', true],
  ['No', false],
  ['0644', 420],
  ['0o644', 420],
  ['089', 89],
  ['0b11', 3],
  ['0X1f', 31],
  ['1_000', 1000],
  ['1e3', 1000],
  ['~', null],
  ['1:30', '1:30'],
  ['2001-01-01', '2001-01-01'],
];

function problemIn(text: string) {
  const parsed = parseEmbeddedYaml(text);
  return 'problem' in parsed ? describeProblem(parsed.problem) : undefined;
}

describe('scalars', () => {
  it.each(SCALARS)('reads %s as kubectl does', (text, value) => {
    expect(parseEmbeddedYaml(`a: ${text}`)).toEqual({ value: { a: value } });
  });

  it.each(SCALARS)('writes the text "%s" so that it stays text', (text) => {
    expect(toYaml({ a: text })).toBe(`a: "${text}"\n`);
  });
});

it('merges, and keeps the last of two equal keys', () => {
  expect(parseEmbeddedYaml('a: &a {b: 1, c: 1}\nd: {<<: *a, c: 2, c: 3}')).toMatchObject({
    value: { d: { b: 1, c: 3 } },
  });
});

it('reads __proto__ as a key like any other', () => {
  expect(JSON.stringify(parseEmbeddedYaml('__proto__: {a: 1}'))).toBe('{"value":{"__proto__":{"a":1}}}');
});

describe('problems', () => {
  it.each([
    ['a:\n  b: 1\n\tc: 2', ':3:1: This line is indented with a tab.'],
    ['a: 1\n<<<<<<< HEAD\nb: 1\n=======\n', ':2:1: This is an unresolved merge conflict.'],
    ['a: {{ .Values.a }}', ':1:4: This is a template'],
    ['{{- if .Values.a }}\na: 1\n{{- end }}', ':1:1: This is a template'],
    ['a: |\n  {{ x }}\n  \ty\nb: [', 'Not valid YAML'],
    ['hosts:\n- *.example.com', 'Put text that starts with "*" in quotes'],
    ['```yaml\na: 1\n```', ':1:1: This is a Markdown code fence.'],
    ['// Web\n{"a": 1,\n"b": 2}', ':1:1: Neither JSON nor YAML has "//" comments.'],
    ['a:\u00A0b\nc: 1', ':1:1: A no-break space follows this key.'],
    ['a:\n  b: [1,\n  c: 2\n  d: 3\n', ':3:3: Not valid YAML: deficient indentation. A bracket'],
    ['a: [\n1\n]\nb:\n  c: 1\n d: 2\n', ':6:2: Not valid YAML: bad indentation'],
    ['a: 1\n|\n  text\n', 'Not valid YAML'],
    ['a: .inf', 'no .inf or .nan'],
  ])('names the cause in %j', (text, cause) => {
    expect(problemIn(text)).toContain(cause);
  });

  it.each(['*hunter2', '!hunter2', '!hunter2!x y', '"hunter2'])('does not repeat the password %s', (password) => {
    expect(problemIn(`password: ${password}`)).not.toContain('hunter2');
  });

  it('refuses alias bombs, cycles and bottomless nesting', () => {
    const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
    expect(problemIn(['a0: &a0 x', ...levels].join('\n'))).toContain('Aliases expand this');
    expect(problemIn('a: &a [*a]')).toMatch(/nested|alias/);
    expect(problemIn(`{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`)).toContain('nested more than 100');
  });
});

describe("an editor's text", () => {
  it.each([
    ['a: [', 1, 'Not valid YAML'],
    ['a: *missing', 1, 'no anchor has this name'],
    ['a: !!binary "%"', 1, 'this tag cannot be read'],
    ['a: 1\n---\nb: 2\n', 2, 'This editor holds one object.'],
    ['apiVersion: v1\nkind: A\napiVersion: v1\nkind: B\n', 3, 'A second object starts here'],
  ])('%j is refused at line %i', (text, line, message) => {
    expect(parseSingleYaml(text)).toMatchObject({
      problem: { message: expect.stringContaining(message), location: { line } },
    });
    expect(yamlValueOf(text)).toBeUndefined();
  });

  it('is read as kubectl reads it, whatever markers surround it', () => {
    expect(yamlValueOf('# Mine\n---\na:\n  b: [\n  on, 010\n  ]\nc: !!binary w6k=\n---\n')).toEqual({
      a: { b: [true, 8] },
      c: 'é',
    });
  });
});
