import { describe, expect, it } from 'vitest';
import { describeProblem } from '../../../common/errors.ts';
import type { KubeObject } from '../../../common/object.ts';
import { locate, withProvenance } from '../provenance.ts';
import { readManifests } from './manifests.ts';

const pod = (name: string) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name } });
const yaml = (name: string) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n`;
const [A, B] = [pod('a'), pod('b}"é')];
const BOTH = `${yaml('a')}---\n${yaml('b}"é')}`;

describe('readManifests', () => {
  it.each([
    ['CRLF', BOTH.replaceAll('\n', '\r\n')],
    ['CR', BOTH.replaceAll('\n', '\r')],
    ['byte order marks of joined files', `\uFEFF${BOTH.replace('---', '\uFEFF---')}`],
    ['empty documents', `---\n# none\n---\n${BOTH}---\n---\nnull\n`],
    ['document ends', `${BOTH.replace('---', '...')}...\n`],
    ['directives', `%YAML 1.1\n---\n${BOTH.replace('---', '...\n%YAML 1.1\n---')}`],
    ['null metadata', BOTH.replaceAll('metadata:\n', 'metadata:\n  labels:\n  creationTimestamp: null\n')],
    ['a JSON stream', `${JSON.stringify(A, null, '\t')}\n${JSON.stringify(B)}`],
    ['JSON documents', `${JSON.stringify(A)}\n---\n${JSON.stringify(B)}`],
    ['Lists in Lists', JSON.stringify({ kind: 'List', items: [A, { kind: 'List', items: [B] }] })],
    ['a PodList', JSON.stringify({ apiVersion: 'v1', kind: 'PodList', items: [{ metadata: A.metadata }, B] })],
  ])('reads %s', (_, text) => {
    expect(readManifests('f', text)).toEqual({ objects: [A, B], problems: [], unread: [] });
  });

  it.each([
    [yaml('b') + yaml('c'), 'f:10:1: A second object starts here'],
    [yaml('b').replace('  ', '\u00A0\u00A0'), 'f:9:1: This line is indented with a no-break space'],
    [yaml('no'), 'f:9:3: metadata.name must be text, but YAML reads it as the boolean false'],
    [yaml('b').replace('metadata', 'metdata'), 'f:8:1: metadata is missing. "metdata" looks like a misspelling'],
    [`${yaml('b')}  labels: {version: 1.0}\n`, 'f:10:12: metadata.labels.version must be text'],
    ['apiVersion: v1\nkind: List\nitems: {}\n', 'f:8:1: A List needs a list'],
    ['apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n', 'Render its folder with -k'],
    ['just text\n', 'Expected a Kubernetes object'],
  ])('keeps the other documents beside %j', (text, message) => {
    const { objects, problems } = readManifests('f', `${yaml('a')}---\n${text}`);
    expect(objects).toEqual([A]);
    expect(problems.map(describeProblem)).toEqual([expect.stringContaining(message)]);
  });
});

describe('locate', () => {
  const text = `${yaml('a')}---\nkind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata: {name: b}\n`;
  const object = readManifests('f', text).objects[1] as KubeObject;

  it('finds a field of an item of a later document', () => {
    expect(locate({ object, path: ['metadata', 'name'] })).toEqual({ file: 'f', line: 10, column: 14 });
  });

  it('falls back on the nearest parent that is written', () => {
    expect(locate({ object, path: ['metadata', 'labels', 'app'] })).toMatchObject({ line: 10, column: 3 });
  });

  it('follows a generated object back to its author', () => {
    const generated = withProvenance(pod('c'), {
      type: 'generated',
      from: object,
      originOf: () => ({ object, path: ['kind'] }),
    });
    expect(locate({ object: generated, path: ['spec'] })).toMatchObject({ line: 9 });
  });
});

it.each(['\n', '\r\n', '\r'])('finds the line of a field where lines end in %j', (end) => {
  const [, object] = readManifests('pods.yaml', BOTH.replaceAll('\n', end)).objects;
  expect(locate({ object, path: ['metadata', 'name'] })).toEqual({ file: 'pods.yaml', line: 9, column: 3 });
});
