import { expect, test } from 'vitest';
import { patchManifest, readManifest } from './patch';

const TEXT = `# Nightly
spec:
  schedule: 0 2 * * * # quiet hours
  unknownToTheForm: {a: 1}
  namespaceSelector:
    matchLabels: {team: a}
`;
const withSpec = (text: string, changes: object) =>
  patchManifest(text, { spec: { ...(readManifest(text)?.spec as object), ...changes } });

test('rewrites only what differs', () => {
  expect(withSpec(TEXT, { schedule: '0 3 * * *', data: 'on' })).toBe(`${TEXT.replace('0 2', '0 3')}  data: "on"\n`);
});

test('a selector that the form empties goes, as an empty one would select everything', () => {
  expect(withSpec(TEXT, { namespaceSelector: { matchLabels: {} } })).not.toContain('namespaceSelector');
  expect(withSpec('spec:\n  namespaceSelector: {}\n', { mode: 'Resource' })).toContain('namespaceSelector: {}');
});

test('text that is not a map has no form', () => {
  expect(['a: [', '- a', 'a: *missing'].map(readManifest)).toEqual([undefined, undefined, undefined]);
});
