import { expect, test } from 'vitest';
import { readManifests } from '../../model/manifests/manifests.ts';
import { writtenText } from './manifest-text.ts';

const written = (text: string) => readManifests('a.yaml', text).objects.map(writtenText);
const MAP = '# why\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';

test('a document keeps its comments, and knows its line', () => {
  expect(written(`${MAP}---\n${MAP}`)).toEqual([
    { text: MAP, line: 1 },
    { text: MAP, line: 6 },
  ]);
});

test('an item of a List and a dump with a status have no text of their own', () => {
  const list = '{kind: List, apiVersion: v1, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}';
  expect(written(`${list}\n---\n${MAP}status: {a: b}\n`)).toEqual([undefined, undefined]);
});

test('neither the value of a Secret nor a comment beside it is shown', () => {
  const [secret] = written(
    'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: hunter2 # was hunter1\n',
  );
  expect(secret?.text).toContain('stringData');
  expect(secret?.text).not.toContain('hunter');
});
