import { expect, test } from 'vitest';
import { patchYaml } from '@/common/yaml/patch';
import { yamlValueOf } from '@/common/yaml/read';
import { withoutLeftovers } from './form-values';

const TEXT = `# Nightly
spec:
  schedule: 0 2 * * * # quiet hours
  unknownToTheForm: {a: 1}
  namespaceSelector:
    matchLabels: {team: a}
`;

function withSpec(text: string, changes: object) {
  const before = yamlValueOf(text) as { spec: object };
  return patchYaml(text, withoutLeftovers({ spec: { ...before.spec, ...changes } }, before));
}

test('rewrites only what differs', () => {
  expect(withSpec(TEXT, { schedule: '0 3 * * *', data: 'on' })).toBe(`${TEXT.replace('0 2', '0 3')}  data: "on"\n`);
});

test('a selector that the form empties goes, as an empty one would select everything', () => {
  expect(withSpec(TEXT, { namespaceSelector: { matchLabels: {} } })).not.toContain('namespaceSelector');
  expect(withSpec('spec:\n  namespaceSelector: {}\n', { mode: 'Resource' })).toContain('namespaceSelector: {}');
});
