import { expect, test } from 'vitest';
import { Field, formatPath, withValueAt } from './field.ts';

const object = { apiVersion: 'v1', kind: 'X', metadata: { name: 'x' }, spec: { hosts: ['a', 5], port: '80' } };

test('a value of another type, or an inherited one, reads as absent', () => {
  const spec = Field.of(object, 'spec');

  expect(spec.at('hosts').texts()).toEqual(['a']);
  expect(spec.at('port').number()).toBeUndefined();
  expect(spec.at('port').items()).toEqual([]);
  expect(spec.at('constructor').exists).toBe(false);
  expect(spec.at('hosts').items()[1]?.path).toEqual(['spec', 'hosts', 1]);
});

test('withValueAt copies the way to the value and shares the rest', () => {
  const changed = withValueAt(object, ['spec', 'tls', 0, 'secret'], 's');

  expect(changed.spec).toEqual({ ...object.spec, tls: [{ secret: 's' }] });
  expect(changed.metadata).toBe(object.metadata);
  expect(withValueAt(object, ['spec', 'hosts', 0], undefined).spec.hosts).toEqual([5]);
  expect(withValueAt(object, ['status', 'x'], undefined)).toBe(object);
});

test('keys that are no plain words are quoted', () => {
  expect(formatPath(['metadata', 'labels', 'app.kubernetes.io/name'])).toBe(
    'metadata.labels["app.kubernetes.io/name"]',
  );
  expect(formatPath(['spec', 'rules', 0, 'to'])).toBe('spec.rules[0].to');
});
