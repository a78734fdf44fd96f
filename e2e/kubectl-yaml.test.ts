import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withValueAt } from '../common/field.ts';
import { patchYaml } from '../common/yaml/patch.ts';
import { parseEmbeddedYaml } from '../common/yaml/read.ts';
import { readManifests } from '../server/model/manifests/manifests.ts';
import { locate, provenanceOf } from '../server/model/provenance.ts';
import { lacks, program } from './support/programs.ts';

const margin = fc.constantFrom('', ' ', '  ', '    ', '      ', '         ');
const comment = fc.constantFrom('', '', ' # note', '#note');
const word = fc.constantFrom(
  'web',
  'on',
  'No',
  '0644',
  '1_000',
  '1_0.5',
  '1e3',
  '~',
  '1:30',
  '"a: b"',
  "'#1'",
  '!!binary aGk=',
);

/** The ways to write a value after a key that is indented by four. */
const value = fc.oneof(
  word.map((text) => ` ${text}`),
  fc
    .tuple(fc.array(fc.tuple(margin, word, comment), { maxLength: 3 }), margin, comment, fc.boolean())
    .map(([items, last, note, isList]) => {
      const lines = items.map(
        ([space, text, after], index) => `${space}${isList ? '' : `k${index}: `}${text},${after}\n`,
      );
      return ` ${isList ? '[' : '{'}\n${lines.join('')}${last}${isList ? ']' : '}'}${note}`;
    }),
  fc
    .tuple(fc.constantFrom('"', "'"), margin, margin, comment)
    .map(([quote, second, third, note]) => ` ${quote}one\n${second}two: 2\n\n${third}- three${quote}${note}`),
  fc
    .tuple(
      fc.constantFrom(' ', '\n    ', '\n     ', ' # note\n    ', '\n    -\n    '),
      fc.constantFrom('|', '>', '|-', '>-', '|2'),
      comment,
    )
    .map(([before, header, note]) => `${before}${header}${note}\n       a: [\n       "b`),
);

const document = fc
  .tuple(
    fc.constantFrom('---\n', '---#note\n', '--- # note\n', '---\n\uFEFF', '---#note\n\uFEFF# note\n'),
    fc.constantFrom('', '  labels:\n    unset:\n', '  labels:\n'),
    fc.array(value, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([separator, labels, values, eol]) => {
    const fields = values.map((text, index) => `    f${index}:${text}\n`).join('');
    const head = `${separator}apiVersion: example.com/v1\nkind: Sample\nmetadata:\n  name: a\n${labels}`;
    return `${head}spec:\n  fields:\n${fields}  last: 1\n`.replaceAll('\n', eol);
  });

const FIRST = 'apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: first}\nspec: {last: 1}\n';
const TEXT = FIRST + fc.sample(document, { seed: 15, numRuns: 400 }).join('');

function readByKubectl(input: string) {
  const args = ['label', '--local', '--kubeconfig=/dev/null', '-f', '-', 'added=yes', '-o', 'json'];
  const { stdout, stderr } = spawnSync(program('kubectl'), args, { input, encoding: 'utf8' });
  expect(stderr).toBe('');
  return stdout.split(/^(?=\{)/m).map((json) => JSON.parse(json));
}

const labelled = (object: unknown) => withValueAt(object, ['metadata', 'labels', 'added'], 'yes');

describe.skipIf(lacks("kubectl's YAML", 'kubectl'))('YAML as people write it', () => {
  const { objects, problems } = readManifests('all.yaml', TEXT);

  test('means what it means to kubectl', () => {
    expect(problems).toEqual([]);
    expect(objects.map(labelled)).toEqual(readByKubectl(TEXT));
  });

  test('has its fields on their lines', () => {
    const lines = TEXT.split('\n');
    for (const object of objects) {
      const { line = 0, column = 0 } = locate({ object, path: ['spec', 'last'] }) ?? {};
      expect(lines[line - 1]?.slice(column - 1)).toMatch(/^last: 1/);
    }
  });

  test('changes in nothing but the value that is edited', () => {
    for (const provenance of objects.map(provenanceOf)) {
      const text = provenance?.type === 'text' ? provenance.document.text : '';
      const edited = text.replace('last: 1', 'last: 2');
      expect(patchYaml(text, (parseEmbeddedYaml(edited) as { value: unknown }).value)).toBe(edited);
    }
  });
});
